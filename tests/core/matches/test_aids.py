"""Against the computer: no clock, take-backs and the warning."""

import random
import threading
from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest
import time_machine
from django.utils import timezone

from core import audit
from core.demo import play
from core.games.dragon.computer import compiling
from core.games.dragon.game import DRAGON as ENGINE
from core.games.dragon.rules.aids import winning_reply
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.moves import MARCH
from core.games.dragon.rules.settings import STANDARD_QUICK
from core.games.dragon.rules.state import Duel, Step
from core.games.policy import Terms
from core.games.protocol import By
from core.games.registry import policy_of, position_of
from core.health import heartbeats
from core.matches import aids, computer, lobby, moves, opening, records, timeouts
from core.models import Match, Notice, Role, Status
from core.models.locks import locked_match
from core.privacy import erasure
from core.refusals import Refused, Why
from tests.bot.miniapp.client import until
from tests.core.factories import cancel, group, player
from tests.faults.tables import DRAGON, fresh

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def begun(who=0, seed=1, **terms):
    """On the player's first turn."""
    with patch("core.matches.opening.secrets", token_bytes=random.Random(seed).randbytes):
        match = play.start(group(), [player(who)], Terms(DRAGON, computer="easy", **terms))
    with locked_match(match.pk) as match:
        while match.computer_to_move:
            step(match, random.Random(0))
    return match


def step(match, rng):
    seat = match.seated[match.turn_seat]
    legal = moves.legal_moves(match, seat)
    keen = [move for move in legal if move.startswith(("summon", "call"))]
    moves.play(match, seat, rng.choice(keen or legal), By.PLAYER if seat.player else By.COMPUTER)


def look_after(match, **time):
    with time_machine.travel(timezone.now() + timedelta(**time)):
        heartbeats.beat(Role.BOT)
        timeouts.advance(match.pk, fresh(match).version)
    return fresh(match)


def test_a_duel_has_no_clock_unless_asked_and_is_closed_a_week_after_its_last_move():
    match, timed = begun(), begun(1, clock=60)
    assert timed.deadline and not match.deadline
    with time_machine.travel(timezone.now() + timedelta(days=3)):
        moves.make_move(match, player(0), None, 0)
        computer.take_turn(match.pk, fresh(match).version)
    assert look_after(match, days=9).status == Status.LIVE
    assert fresh(match).due_at > timezone.now() + timedelta(days=9)
    match = look_after(match, days=10, minutes=1)
    assert "a week with no move" in policy_of(DRAGON).verdict(match, ["Fox", "Computer"])
    assert records.fault_in(match) is None and not Notice.objects.exists()


def test_no_duel_against_the_computer_opens_while_its_search_is_compiled(tmp_path, monkeypatch):
    done = threading.Event()
    with monkeypatch.context() as uncompiled:
        uncompiled.setattr(compiling, "folder", lambda: tmp_path)
        uncompiled.setattr(compiling, "compile_once", lambda niceness: done.wait(60))
        policy_of(DRAGON).prepare_computer()
    try:
        with pytest.raises(Refused, match=Why.COMPUTER_NOT_READY):
            begun()
        assert play.start(group(), [player(1), player(2)], Terms(DRAGON)).status == Status.LIVE
    finally:
        done.set()
    until(policy_of(DRAGON).computer_is_ready)
    assert begun().status == Status.LIVE


def test_duels_with_no_clock_take_no_seat_from_fast_matches():
    for who in (0, 0, 1, 2):
        begun(who)
    for who in range(opening.FAST_MATCHES):
        opening.open_table(group(), player(who), "1", Terms(DRAGON))
    assert begun(0).status == Status.LIVE
    with pytest.raises(Refused, match=Why.GROUP_BUSY):
        begun(3, clock=60)


def test_forgetting_ends_a_duel_with_no_clock_once_nothing_else_is_awaited():
    alone, rated = begun(), play.start(group(), [player(0), player(1)], Terms(DRAGON))
    fox = player(0)
    assert not erasure.request(fox)
    assert erasure.waits_for(fox).matches == [rated] and fresh(alone).is_open
    cancel(rated.pk)
    erasure.forget_those_free()
    fox.refresh_from_db()
    assert fox.telegram_id is None and not fresh(alone).is_open
    begun(1)
    assert erasure.request(player(1))


@pytest.mark.parametrize("classic", [False, True])
def test_take_backs_undo_no_draw_and_leave_a_record_that_verifies(classic):
    rng, past_replies = random.Random(2), 0
    with locked_match(begun(quick=True, classic=classic).pk) as match:
        seat, before_choices = match.seated[0], []
        while match.is_open:
            now = position_of(match)
            if aids.can_take_back(match, seat) and rng.random() < 0.3:
                decision, since = match.decision, match.undoable[-1][0]
                undone = list(match.moves.filter(number__gte=since).order_by("number"))
                aids.take_back(match, seat, decision)
                assert position_of(match) == before_choices.pop()
                assert not any(m.seat == 0 and m.move == "draw" for m in undone)
                replies = {m.move.split()[0] for m in undone if m.seat == 1}
                assert "summon" not in replies
                if "discard" in replies:
                    assert undone[0].move == "pass" or MARCH.fullmatch(undone[0].move)
                    past_replies += 1
                with pytest.raises(Refused, match=Why.OLD_BUTTON):
                    moves.move_in(match, seat.player.telegram_id, decision, 0, on_board=False)
            else:
                before_choices += [now] * (match.turn_seat == 0)
                step(match, rng)
    match = fresh(match)
    assert past_replies and match.take_backs > past_replies
    assert records.fault_in(match) is None and not audit.faults_in_match(match)
    assert "take-backs" in policy_of(DRAGON).verdict(match, ["Fox", "Computer"])
    assert not match.transfers.exists() and match.seated[0].rating is None


def test_a_refill_from_the_deck_stands():
    with locked_match(begun(quick=True).pk) as match:
        duel = position_of(match)
        own = duel.mover
        hands = tuple(
            hand[:3] if side is own else hand for side, hand in zip(Side, duel.hands, strict=True)
        )
        piles = tuple(() if side is own else duel.deck[-2:] for side in Side)
        match.state = ENGINE.dump(replace(duel, hands=hands, piles=piles, step=Step.REFILL))
        step(match, random.Random(0))
        assert len(position_of(match).deck) < len(duel.deck)
        with pytest.raises(Refused, match=Why.NO_TAKE_BACK):
            aids.take_back(match, match.seated[0], None)


def test_nothing_is_taken_back_between_people_or_after_the_end():
    rated = play.play_on(
        play.start(group(), [player(0), player(1)], Terms(DRAGON)), random.Random(1), 4
    )
    with pytest.raises(Refused, match=Why.NO_TAKE_BACK):
        aids.take_back(rated, rated.seated[rated.turn_seat], None)
    match = begun(2)
    Match.objects.filter(pk=match.pk).update(undoable=[[1, "pass"]])
    assert lobby.leave(match.pk, player(2).telegram_id).undoable == []


FOUR = frozenset(Element) - {Element.WATER}


@pytest.mark.parametrize(
    ("arena", "changes", "reply"),
    [
        ({"i7": (Side.NORTH, Element.WATER, 2)}, {}, "i7-i5"),
        ({"i8": (Side.NORTH, Element.WATER, 2)}, {}, None),
        # Reborn as water first.
        ({"h7": (Side.NORTH, Element.METAL, 4)}, {}, "h7-i5"),
        ({"i6": (Side.NORTH, Element.WATER, 2), "i5": (Side.SOUTH, Element.FIRE, 1)}, {}, "i6xi5"),
        ({"i6": (Side.NORTH, Element.WATER, 2), "i5": (Side.SOUTH, Element.EARTH, 3)}, {}, None),
        ({"i9": (Side.NORTH, Element.WATER, 1)}, {"round": 8}, "pass"),
    ],
)
def test_the_warning_names_a_reply_that_wins(arena, changes, reply):
    dragons = {square: Dragon(*dragon) for square, dragon in arena.items()}
    duel = Duel(settings=STANDARD_QUICK, arena=dragons, seals=(frozenset(), FOUR), round=2)
    assert winning_reply(replace(duel, **changes)) == reply
