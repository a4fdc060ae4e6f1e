"""`dragonbowl serve` with no servers: its memory over 1,000 matches."""

from concurrent.futures import ThreadPoolExecutor

from bot.practice.server import running
from bot.practice.telegram import Limits, Telegram
from tests.benchmarks.figures import Figure, at_most, megabytes
from tests.benchmarks.releases import serving
from tests.journeys.chat import turn_buttons

MATCHES = 1000
# By then the bounded caches of sprites and lettering have filled.
WARM_UP = 250
# One match in so many is a duel with the computer, resigned after so many taps.
DUELS, DUEL_TAPS = 10, 8
AT_ONCE = 4


def measure():
    # With a token, since the practice chat has only one group.
    telegram = Telegram(limits=Limits.lifted(), log_size=0, keep_photos=False)
    with (
        running(telegram) as url,
        serving(
            TELEGRAM_BOT_TOKEN=telegram.token, TELEGRAM_API_URL=url, TELEGRAM_PACING="off"
        ) as serve,
        ThreadPoolExecutor(AT_ONCE) as groups,
    ):
        sizes = {}
        for played in range(0, MATCHES, WARM_UP):
            list(groups.map(lambda n: _play(telegram, n), range(played, played + WARM_UP)))
            sizes[played + WARM_UP] = megabytes(serve)
    yield Figure("memory, by matches", ", ".join(f"{n:,}: {mb:.0f} MB" for n, mb in sizes.items()))
    growth = 100 * (sizes[MATCHES] / sizes[WARM_UP] - 1)
    yield at_most(f"growth from match {WARM_UP} to {MATCHES:,}", growth, 5, "%", 1)


def _play(telegram, number):
    """A whole match by its buttons, in a new group with new players."""
    fox, crane = (telegram.add_user(f"{name} {number}") for name in ("Fox", "Crane"))
    group = telegram.add_group(f"Table {number}", [fox, crane])

    def shown(wanted):
        """The bot's message that has such a button, with the button."""
        found = (
            (message, button)
            for message in telegram.bot_messages(group, fox)
            for button in message.buttons
            if button.data and button.data not in tapped and wanted(message, button)
        )
        return next(found, None)

    def tap(player, *verbs, wanted=None):
        wanted = wanted or (lambda _, button: button.data.startswith(verbs))
        message, button = telegram.wait_for(lambda: shown(wanted), 60)
        if button.data.startswith("rematch"):
            return False
        player = player or (fox if "👉 Fox" in message.text else crane)
        tapped.add(button.data)
        return telegram.answer(telegram.tap(player, message, button), 60)

    def first_of_turn(message, button):
        return message.receiver and [button] == turn_buttons(message)[:1]

    tapped = set()
    if number % DUELS:
        telegram.say(fox, group, "/dice")
        tap(crane, "join")
        tap(fox, "go")
        while tap(None, "throw", "rematch"):
            pass
    else:
        telegram.say(fox, group, "/dragon easy")
        tap(fox, "panel")
        for _ in range(DUEL_TAPS):
            tap(fox, wanted=first_of_turn)
        for verb in ("resign", "yield", "rematch"):
            tap(fox, verb)
