"""The players of one group. They know only what the stand-in shows them."""

import re
from collections import Counter
from dataclasses import dataclass, field

from bot.practice.telegram import Message, Tap, User

DICE_CLOCK, DUEL_CLOCK = 5, 30
# How long a player looks at an unchanged screen before tapping it again.
PATIENCE_UNANSWERED, PATIENCE = 16, 45
# Short of a duel's clock, since a panel can vanish.
PANEL_PATIENCE = 20
BOARD_VERBS = ("join", "throw", "panel", "rematch")
TURN_VERBS = ("throw", "move", "pick")
# How often a throw is made in each way. The rest are plain taps.
DICE_WAYS = {"double": 0.15, "typed": 0.2, "racing": 0.12, "asleep": 0.08, "plain": 0.45}
# How often a player taps before the banker has thrown.
AHEAD = 0.3


@dataclass
class Prompt:
    """One decision, as its player met it. Times are the stand-in's."""

    player: User
    shown_at: float
    way: str
    act_at: float
    acted_at: float | None = None
    # The buttons on show at the last tap.
    keyboard: tuple = ()
    tap: Tap | None = None


@dataclass
class Diary:
    """What players did that the stand-in's log of taps does not tell."""

    prompts: dict = field(default_factory=dict)  # by match and decision
    rounds: dict = field(default_factory=dict)  # of each Throw button, by match and decision
    ahead: dict = field(default_factory=dict)  # whether they tapped early, by match, round, player
    rolls: list = field(default_factory=list)  # player, time and update of each typed /roll


def buttons(message: Message, *verbs):
    """Each button with one of these verbs, and the words of its data."""
    split = ((button, (button.data or "").split(":")) for button in message.buttons)
    return [(button, words[1:]) for button, words in split if words[0] in verbs]


def match_of(message):
    found = buttons(message, *BOARD_VERBS, *TURN_VERBS, "resign", "yield")
    return int(found[0][1][0]) if found else None


def came_to_nothing(tap, now):
    return now > tap.tapped_at + (PATIENCE if tap.answer else PATIENCE_UNANSWERED)


class Table:
    """Opens a match, plays it, and asks for a rematch until `closing`."""

    command = ""

    def __init__(self, telegram, diary, rng, seats):
        self.telegram, self.diary, self.rng = telegram, diary, rng
        names = ("Fox", "Crane", "Tiger")[:seats]
        self.players = [telegram.add_user(name, started=True) for name in names]
        self.chat = telegram.add_group("Table", self.players)
        self.may_start = self.closing = self.ready = False
        self.opened = 1
        self._errands = {}
        telegram.say(self.players[0], self.chat, self.command)

    def look(self, now):
        boards = [m for m in self.telegram.bot_messages(self.chat) if buttons(m, *BOARD_VERBS)]
        if not boards:
            return
        board = max(boards, key=lambda message: (match_of(message), message.id))
        match = match_of(board)
        if buttons(board, "rematch"):
            if not self.closing and self.errand(now, self.players[0], board, "rematch"):
                self.opened += 1
        elif buttons(board, "throw", "panel"):
            self.play(now, match, board)
        else:
            self.gather(now, board)

    def gather(self, now, lobby):
        raise NotImplementedError

    def play(self, now, match, board):
        raise NotImplementedError

    def errand(self, now, player, message, verb):
        """Taps the button once, and again only if that came to nothing."""
        key, found = (player, match_of(message), verb), buttons(message, verb)
        if not found or (key in self._errands and not came_to_nothing(self._errands[key], now)):
            return None
        self._errands[key] = self.telegram.tap(player, message, found[0][0])
        return self._errands[key]

    def mover(self, board):
        named = re.search(r"👉\W*(\w+)", board.text)
        return next((each for each in self.players if named and each.name == named[1]), None)

    def prompt(self, now, key, player, message, choose_way):
        """The prompt, if its player is to act on this message now."""
        if key not in self.diary.prompts:
            shown, way = message.edited_at or message.date, choose_way()
            wait = self.rng.uniform(0.1, 1.2)
            if way == "racing":
                wait = DICE_CLOCK + self.rng.uniform(-0.5, 2)
            self.diary.prompts[key] = Prompt(player, shown, way, shown + wait)
        prompt = self.diary.prompts[key]
        if prompt.way == "asleep" or now < prompt.act_at:
            return None
        # A typed command leaves no tap, and is never repeated: that could make a second move.
        again = prompt.tap and came_to_nothing(prompt.tap, now)
        if prompt.keyboard == self.choices(message) and not again:
            return None
        prompt.keyboard = self.choices(message)
        return prompt

    def choices(self, message):
        return message.keyboard

    def act(self, prompt, message, button):
        taps = [
            self.telegram.tap(prompt.player, message, button)
            for _ in range(2 if prompt.way == "double" else 1)
        ]
        prompt.tap, prompt.acted_at = taps[0], prompt.acted_at or taps[0].tapped_at


class DiceTable(Table):
    command = f"/dice {DICE_CLOCK}s"

    def gather(self, now, lobby):
        missing = [player for player in self.players if f". {player.name}" not in lobby.text]
        for player in missing:
            self.errand(now, player, lobby, "join")
        self.ready = self.ready or not missing
        if not missing and self.may_start:
            self.errand(now, self.players[0], lobby, "go")

    def play(self, now, match, board):
        [(throw, (_, decision))] = buttons(board, "throw")
        if not (named := re.search(r"Round (\d+): 👉", board.text)):
            return
        number = self.diary.rounds[match, int(decision)] = int(named[1])
        for player in self.players:
            key, awaited = (match, (number, player.id)), f"⏳ {player.name}" in board.text
            if player is self.mover(board) or (awaited and "against point" in board.text):
                self._throw(now, key, player, board, throw)
            elif awaited and key not in self.diary.ahead:
                self.diary.ahead[key] = self.rng.random() < AHEAD
                if self.diary.ahead[key]:
                    self.telegram.tap(player, board, throw)

    def choices(self, message):
        """Another player's throw brings a new button, but nothing new to decide."""
        return ("throw",)

    def _throw(self, now, key, mover, board, throw):
        if not (prompt := self.prompt(now, key, mover, board, self._way)):
            return
        if prompt.way == "typed":
            with self.telegram.lock:
                prompt.acted_at = self.telegram.say(mover, self.chat, "/roll").date
                update = self.telegram.updates.waiting[-1].body
            self.diary.rolls.append((mover, prompt.acted_at, update))
        else:
            self.act(prompt, board, throw)
        if self.closing:
            # Only beside a throw, so that leaving cannot free a match whose clock is stuck.
            for player in self.players[1:]:
                self.errand(now, player, board, "leave")

    def _way(self):
        if self.closing:
            return "plain"
        return self.rng.choices(list(DICE_WAYS), list(DICE_WAYS.values()))[0]


class DuelTable(Table):
    """Fox plays in private chat. So does Crane at every other table; else in the group."""

    command = f"/dragon quick {DUEL_CLOCK}s"

    def __init__(self, telegram, diary, rng, seats):
        super().__init__(telegram, diary, rng, seats)
        self.in_private = self.players[: rng.choice((1, 2))]
        self._to_invite = list(self.in_private)
        self._last = (0, 0, None)  # match, decision and player of the newest prompt
        self._turns = Counter()  # by match: how many have been finished
        self._last_decision = rng.randint(6, 30)
        self._open_again_at, self._opened_in = 0, None

    def gather(self, now, lobby):
        self.ready = True
        if self.may_start:
            self.errand(now, self.players[1], lobby, "join")

    def play(self, now, match, board):
        panels = {player: self._panel(player, match) for player in self.players}
        offers = [
            (int(words[1]), player)
            for player, panel in panels.items()
            for _, words in (buttons(panel, "move", "pick")[:1] if panel else ())
        ]
        self._open_panels(now, match, board, panels)
        for player, panel in panels.items():
            if panel:
                self.errand(now, player, panel, "yield")
        if not offers:
            return
        decision, player = max(offers, key=lambda offer: offer[0])
        if (match, decision) < self._last[:2]:
            return
        panel, new_turn = panels[player], self._last[0] == match and self._last[2] is not player
        self._last = match, decision, player
        self._turns[match] += new_turn
        prompt = self.prompt(
            now, (match, decision), player, panel, lambda: self._way(player, new_turn)
        )
        if not prompt:
            return
        self._open_again_at = now + PANEL_PATIENCE
        options = [b for b, words in buttons(panel, "move", "pick") if words[-1]]
        summons = [button for button in options if button.text.startswith("🐉")]
        singles = [button for button in options if "×" not in button.text]
        self.act(prompt, panel, self.rng.choice(summons or singles or options))
        # Only beside a move, so that resigning cannot free a match that is stuck.
        if self.closing or decision >= self._last_decision:
            other = next(each for each in self.players if each is not player)
            screen = panels[other] if other in self.in_private and panels[other] else board
            self.errand(now, other, screen, "resign")

    def _way(self, player, new_turn):
        # First turns have two minutes more, which is too long to wait out.
        may_sleep = new_turn and player in self.in_private and self._turns[self._last[0]] > 1
        if may_sleep and not self.closing and self.rng.random() < 0.1:
            return "asleep"
        return "double" if self.rng.random() < 0.15 else "plain"

    def _panel(self, player, match):
        seen = self.telegram.bot_messages(player)
        seen += [m for m in self.telegram.bot_messages(self.chat, player) if m.receiver]
        own = [message for message in seen if match_of(message) == match]
        return max(own, key=lambda message: message.edited_at or message.date, default=None)

    def _open_panels(self, now, match, board, panels):
        while self._to_invite:
            self.telegram.follow(self._to_invite.pop(), board.button("Private chat"))
        mover = self.mover(board)
        if mover is None or mover in self.in_private:
            return
        if now > self._open_again_at or (not panels[mover] and self._opened_in != match):
            self._open_again_at, self._opened_in = now + PANEL_PATIENCE, match
            self.telegram.tap(mover, board, "My turn")
