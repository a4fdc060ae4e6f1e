"""Playing in a chat as its members would. Each step returns once the bot has come to rest."""

import random
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from bot.messages import prompts, queue, tracking
from core.db.prepared import prepared
from core.games.protocol import By
from core.games.registry import engine_of, position_of
from core.health import heartbeats
from core.matches import moves, timeouts
from core.models import Match, Notice, Role, Status, StoredUpdate
from core.models.locks import locked_match

PATIENCE = 60
# For a test of what only the whole of `bot.runtime` does: polling, timers, threads, sockets.
over_http = pytest.mark.usefixtures("api_url")
# Those of the bots that this test has started over HTTP.
SENDERS = []
# The buttons that play a turn, as opposed to those that open a panel or resign.
TURN_VERBS = ("move:", "pick:")
_NOW = datetime(2000, 1, 1, tzinfo=UTC)


@cache
def _work_query():
    """Compiled once, with `_NOW` to be replaced: the ORM takes ten times as long as the query."""
    kinds = [
        StoredUpdate.objects.filter(handled=False),
        Notice.objects.all(),
        tracking.behind(_NOW),
        prompts.lapsed(_NOW),
        queue.waiting(_NOW),
    ]
    first, *others = (kind.order_by().values("pk") for kind in kinds)
    return first.union(*others, all=True).query.sql_with_params()


def _work_is_stored():
    sql, params = _work_query()
    blank, now = map(connection.ops.adapt_datetimefield_value, (_NOW, timezone.now()))
    with connection.cursor() as cursor:
        cursor.execute(sql, [now if each == blank else each for each in params])
        return bool(cursor.fetchall())


@prepared
def _matches_in(chat_id):
    return Match.objects.filter(group__chat_id=chat_id).order_by("-pk")


def at_rest(telegram):
    # In the order that work flows, so that none can slip between two looks.
    return not (
        len(telegram.updates)
        or _work_is_stored()
        # After noting a message, the sender still takes down the one that it replaces.
        or any(sender._sending for sender in SENDERS)
    )


def offers_the_open_throw(chat, message=None):
    match = chat.match
    return (message or chat.board).buttons[0].data == f"throw:{match.pk}:{match.decision}"


def refused_calls(calls):
    """But for the try by which the bot learns that it may not answer a member alone."""
    refused = [call for call in calls if call.status != 200]
    tries = [call for call in refused if "ephemeral_message_parameters" in call.params]
    return [call for call in refused if call not in tries[:1]]


def turn_buttons(message):
    return [button for button in message.buttons if (button.data or "").startswith(TURN_VERBS)]


class GroupChat:
    def __init__(self, telegram, place, members, topic=None):
        self.telegram, self.place, self.members, self.topic = telegram, place, members, topic

    def wait_for(self, condition):
        return self.telegram.wait_for(condition, PATIENCE)

    def rest(self):
        telegram = self.telegram
        if bot := telegram.driven:
            self.wait_for(lambda: not bot.busy and at_rest(telegram))
        else:
            self.wait_for(lambda: at_rest(telegram) and at_rest(telegram))

    def messages(self, viewer=None):
        """The bot's messages in this chat and topic."""
        sent = self.telegram.bot_messages(self.place, viewer)
        return [message for message in sent if message.thread == self.topic]

    def say(self, member, text, **how):
        """Returns the bot's last new message that the member sees, if it sent any."""
        before = {message.key for message in self.messages(member)}
        self.telegram.say(member, self.place, text, thread=self.topic, **how)
        self.rest()
        return next((m for m in reversed(self.messages(member)) if m.key not in before), None)

    def tap(self, member, button=None, on=None, data=None):
        """Taps the board, or the message given. Returns the answer."""
        tap = self.telegram.tap(member, on or self.board, button, data=data)
        answer = self.telegram.answer(tap, PATIENCE)
        self.rest()
        return answer

    @property
    def match(self):
        return next(match for match in _matches_in(self.place.id) if match.topic == self.topic)

    @property
    def board(self):
        """The newest match's message."""
        pk = str(self.match.pk)
        own = ("join", "throw", "hand", "resign", "rematch", "stay")
        return next(
            message
            for message in reversed(self.messages())
            if any(
                verb in own and words[0] == pk and (message.photo or not message.reply_to)
                for verb, *words in ((b.data or "").split(":") for b in message.buttons)
            )
        )

    @property
    def over(self):
        match = self.match
        # Or a loop that plays to the end would never stop.
        assert not match.set_aside_at, "a fault has paused the match"
        return match.status == Status.FINISHED

    @property
    def mover(self):
        match = self.match
        return self._member(match.seated[match.turn_seat])

    @property
    def waiter(self):
        match = self.match
        return self._member(next(s for s in match.seated if s.number != match.turn_seat))

    def _member(self, seat):
        return next(m for m in self.members if m.id == seat.player.telegram_id)

    def private(self, member):
        return GroupChat(self.telegram, member, [member])

    def start_dice(self, opener, *others, terms=""):
        self.say(opener, f"/dice {terms}")
        for other in others:
            self.tap(other, data=f"join:{self.match.pk}")
        self.tap(opener, data=f"go:{self.match.pk}")

    def throw(self):
        return self.tap(self.mover, self.board.buttons[0])

    def finish_dice(self):
        while not self.over:
            self.throw()

    def skip_to_result(self):
        """The throws that are left, for a test that only needs them behind it."""
        self._skip(lambda match: match.status == Status.LIVE)

    def skip_first_turns(self):
        """One for each side, after which a duel can no longer be aborted."""
        self._skip(lambda match: match.turn <= 2)

    def _skip(self, goes_on):
        with locked_match(self.match.pk) as match:
            while goes_on(match):
                move = engine_of(match).moves(position_of(match))[0]
                moves.play(match, match.seated[match.turn_seat], move, By.PLAYER)
        self.rest()

    def start_dragon(self, opener, other, terms=""):
        self.say(opener, f"/dragon {terms}")
        self.tap(other, data=f"join:{self.match.pk}")

    def panel(self, member):
        """The member's ephemeral panel, opened if need be."""
        if not any(message.receiver for message in self.messages(member)):
            self.tap(member, data=f"panel:{self.match.pk}")
        return [message for message in self.messages(member) if message.receiver][-1]

    def step(self, member, message, rng=random):
        """One tap of a turn: a summons if there is one, else any button but Back."""
        options = [b for b in turn_buttons(message) if not b.data.endswith(":")]
        summons = [b for b in options if b.text.startswith("🐉")]
        # Keeping pairs brings dragons sooner.
        singles = [b for b in options if "×" not in b.text]
        return self.tap(member, rng.choice(summons or singles or options), on=message)

    def play_turn(self, rng=random):
        """The mover's whole turn in their panel."""
        member, turn = self.mover, self.match.turn
        while self.match.turn == turn and not self.over:
            self.step(member, self.panel(member), rng)

    def resign(self, member):
        self.tap(member, data=f"yield:{self.match.pk}:{self.match.seat_of(member.id).number}")

    def run_out_the_clock(self, at=None):
        """What a worker does at the deadline, without the wait."""
        match = self.match
        # Before the bot first listened, so that no stall of a busy machine earns a fresh clock.
        past = at or match.opened_at - timedelta(hours=1)
        Match.objects.filter(pk=match.pk).update(deadline=past, due_at=past)
        self.wait_for(lambda: (heartbeats.last(Role.BOT) or past) > past)
        timeouts.advance(match.pk, match.version)
        self.rest()

    def age(self, **time):
        """Brings the deadline that much nearer."""
        nearer = timedelta(**time)
        Match.objects.filter(pk=self.match.pk).update(
            deadline=F("deadline") - nearer, due_at=F("due_at") - nearer
        )
