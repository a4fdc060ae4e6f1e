"""Live matches, each in a group of its own, and the taps that would play them on."""

import random
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db import transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from bot.delivery.match_screen import screen_of
from bot.games.dragon.chat.buttons import movable
from bot.models import Place
from bot.practice.api import content
from bot.practice.api.params import Params
from bot.practice.chats import Chat, Message, User
from bot.practice.files import File
from core.demo import play
from core.games.dragon.computer import Level, choose
from core.games.dragon.rules.moves import MARCH, PASS
from core.games.policy import Terms
from core.games.registry import chance_of, engine_of, position_of
from core.models import GameName, Group, Match, Player, Seat, Status
from tests.benchmarks.copying import FIRST_GROUP, FIRST_USER, multiplied

DICE, DRAGON = GameName.CHINCHIRORIN, GameName.DRAGON
NAMES = ("Fox", "Crane", "Tiger", "Carp", "Heron")
# So long that no clock runs out unless a row wants it to.
CLOCK = 300


class Step(NamedTuple):
    seat: int
    # The button's data, with a gap for the match.
    data: str


@dataclass
class Table:
    game: str
    match_id: int
    players: list
    # By seat, the message that carries that player's buttons.
    screens: list
    steps: deque

    def tap(self, telegram):
        """The next tap of the match, whether or not its button has been drawn yet."""
        seat, data = self.steps.popleft()
        return telegram.tap(self.players[seat], self.screens[seat], data=data.format(self.match_id))


def meet(seats):
    """A new group and its players."""
    group = Group.objects.create()
    group.chat_id, group.title = FIRST_GROUP - group.pk, f"Table {group.pk}"
    group.save()
    players = Player.objects.bulk_create(Player(name=name) for name in NAMES[:seats])
    for player in players:
        player.telegram_id = FIRST_USER + player.pk
    Player.objects.bulk_update(players, ["telegram_id"])
    return group, players


def live_tables(telegram, count, taps, games=(DICE, DRAGON), originals=40):
    """Each is good for `taps` taps. Both players of a duel have their panels open."""
    rng = random.Random(0)
    with multiplied(count // originals), transaction.atomic():
        played = [_original(games[n % len(games)], taps, rng) for n in range(originals)]
    # Names are lettered on the board, and copies must not find theirs in a cache.
    numbered = Concat("name", Value(" "), Cast("pk", CharField()))
    Player.objects.filter(seats__match__status=Status.LIVE).update(name=numbered)
    scripts = {match.secret: steps for match, steps in played}
    drafts = {
        (match.secret, tracked.seat): _draft(telegram, tracked)
        for match, _ in played
        for tracked in match.tracked_messages.all()
    }
    tables = _show(telegram, scripts, drafts)
    rng.shuffle(tables)
    return tables


def _original(game, taps, rng):
    while True:
        group, players = meet(2 if game == DRAGON else rng.randint(3, 5))
        match = play.start(group, players, Terms(game, clock=CLOCK))
        match = play.play_on(match, rng, rng.randint(12, 40) if game == DRAGON else 0)
        steps = _script(match, taps, rng)
        if len(steps) >= taps:
            break
        # Its rows stay, as a finished match, so that ids run on without a gap.
        play.play_on(match, rng)
    shown = {
        "chat_id": group.chat_id,
        "message_id": 1,
        "shown_version": match.version,
        "shown_revision": 1,
        "shown_decision": match.decision,
        "shown_turn": match.turn,
        "shown_moves": match.move_count,
    }
    match.tracked_messages.create(place=Place.BOARD, **shown)
    for seat, player in enumerate(players if game == DRAGON else ()):
        panel = shown | {"seat": seat, "receiver": player.telegram_id, "message_id": 1 + seat}
        match.tracked_messages.create(place=Place.EPHEMERAL, **panel)
    for tracked in match.tracked_messages.all():
        screen = screen_of(tracked, "")
        match.tracked_messages.filter(pk=tracked.pk).update(
            frame=screen.frame, picture=screen.picture.key
        )
    return match, steps


def _script(match, taps, rng):
    """A copy has its original's secret, so its dice and cards are known beforehand."""
    game, state, decision, steps = engine_of(match), position_of(match), match.decision, []
    while len(steps) < taps and (turn := game.turn(state)):
        if match.game == DICE:
            move = game.clock_move(state)
            steps.append(Step(turn.seat, f"throw:{{}}:{decision}"))
        else:
            view, address = game.view(state, turn.seat), f"{{}}:{decision}:{Place.EPHEMERAL}"
            move = choose(view, Level.EASY, rng)
            if MARCH.fullmatch(move) and len(movable(view)) > 1:
                steps.append(Step(turn.seat, f"pick:{address}:{move[:2]}"))
            word = move if move == PASS or MARCH.fullmatch(move) else game.moves(state).index(move)
            steps.append(Step(turn.seat, f"move:{address}:{word}"))
        while move:
            state = game.play(state, game.turn(state).seat, move, chance_of(match)).state
            move = game.forced_move(state)
        decision += 1
    return steps


def _draft(telegram, tracked):
    """Whole, since every tap brings the bot a copy of its message to read."""
    screen = screen_of(tracked, telegram.bot.username)
    keyboard = [
        [{"text": b.label} | ({"url": b.url} if b.url else {"callback_data": b.data}) for b in row]
        for row in screen.buttons
    ]
    params = Params(
        {
            "caption": str(screen.text),
            "parse_mode": "HTML",
            "reply_markup": {"inline_keyboard": keyboard},
        }
    )
    text, entities = content.caption(telegram, params)
    photo, buttons = File("photo", "photo", width=1080, height=1080), content.keyboard(params)
    return Message(0, telegram.bot, text, entities=entities, file=photo, keyboard=buttons)


def _show(telegram, scripts, drafts):
    """Gives the stand-in the groups, players and messages that the database speaks of."""
    seated = defaultdict(list)
    seats = Seat.objects.filter(match__status=Status.LIVE).order_by("number")
    for match_id, user_id, name in seats.values_list(
        "match", "player__telegram_id", "player__name"
    ):
        telegram.users[user_id] = User(user_id, name, "en")
        seated[match_id].append(telegram.users[user_id])

    tables = []
    live = Match.objects.filter(status=Status.LIVE).order_by("pk")
    for pk, game, secret, chat_id in live.values_list("pk", "game", "secret", "group__chat_id"):
        players = seated[pk]
        members = {user.id: "member" for user in (*players, telegram.bot)}
        chat = telegram.chats[chat_id] = Chat(chat_id, "supergroup", "Table", members=members)
        board = telegram.post(chat, replace(drafts[secret, None], chat_id=chat_id))
        screens = [
            telegram.post(chat, replace(drafts[secret, seat], chat_id=chat_id, receiver=player))
            if game == DRAGON
            else board
            for seat, player in enumerate(players)
        ]
        tables.append(Table(game, pk, players, screens, deque(scripts[secret])))
    return tables
