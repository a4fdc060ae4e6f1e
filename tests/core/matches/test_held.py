"""A match that is held in memory saves queries, and never stands in for a newer one."""

import random
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils import timezone

from core.games.registry import position_of
from core.matches import deadlines, held, open_boards
from core.matches.moves import legal_moves, make_move
from core.models import Group, Match, Move, Player, Seat
from core.refusals import Refused, Why
from tests.faults.tables import DICE, DRAGON, fresh, move, mover, start, together

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.postgresql_only]


def step(match, choose=min):
    """The next move of the match as it was read."""
    chosen = choose(legal_moves(match, match.seated[match.turn_seat]))
    return make_move(match.pk, mover(match), match.decision, chosen).match


def columns(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def everything(match):
    people = [columns(row) for seat in match.seated for row in (seat, seat.player)]
    return columns(match) | {"state": position_of(match)}, columns(match.group), people


@pytest.fixture
def match():
    match = step(start(DRAGON))
    assert match.pk in held._held
    return match


def test_a_move_and_its_confirmation_take_one_query_each(django_assert_num_queries):
    match = step(start(DRAGON))
    while match.turn == 1:
        with django_assert_num_queries(1):
            match = step(match)
    with django_assert_num_queries(1):
        match = open_boards.show(match.pk, match.decision)
    assert match.unshown_since is None
    assert everything(match) == everything(fresh(match))


@pytest.mark.parametrize("game", [DICE, DRAGON])
def test_what_is_held_is_what_is_stored_to_the_end(game):
    match, rng = start(game, quick=game == DRAGON), random.Random(1)
    while match.is_open:
        assert everything(match) == everything(fresh(match))
        match = step(match, rng.choice)
    assert match.moves.count() == match.move_count
    assert match.pk not in held._held


WRITERS = {
    "a move": move,
    "the clock": lambda match: deadlines.unreachable(match.pk),
    "a bare update": lambda _: Match.objects.update(clock=F("clock") + 1),
    "a seat": lambda _: Seat.objects.update(luck="other"),
    "a lease": lambda match: open_boards.renew([seat.pk for seat in match.seated]),
    "a first look": lambda match: open_boards.note_use(fresh(match).seated[0]),
    "a name": lambda _: Player.objects.update(name="Heron"),
    "the group": lambda _: Group.objects.update(only_admins_open=True),
}


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_every_other_writer_is_noticed(match, write):
    write(match)
    stored = fresh(match)
    assert everything(stored) != everything(match)
    made = make_move(match.pk, mover(stored), stored.decision, 0)
    assert columns(made.before) == columns(stored)
    assert everything(made.match) == everything(fresh(match))


def test_a_move_that_another_process_has_made_is_not_made_again(match):
    move(match)
    with pytest.raises(Refused) as refusal:
        step(match)
    assert refusal.value.why is Why.OLD_BUTTON


def test_a_renewed_lease_costs_no_read(match, django_assert_num_queries):
    Seat.objects.update(board_open_until=timezone.now() - timedelta(minutes=1))
    match = step(match)
    Seat.objects.update(board_open_until=timezone.now())
    with django_assert_num_queries(1):
        match = step(match)
    assert everything(match) == everything(fresh(match))


def test_of_two_at_once_one_is_refused(match):
    def attempt():
        with suppress(Refused):
            return step(match)

    assert sum(map(bool, together(attempt, attempt))) == 1


def test_a_move_that_is_rolled_back_leaves_nothing(match):
    with suppress(ZeroDivisionError), transaction.atomic():
        step(match)
        raise ZeroDivisionError
    assert step(match).version == fresh(match).version == match.version + 1


def test_a_write_that_fails_stores_nothing_and_holds_nothing(match):
    Move.objects.create(match=match, number=match.move_count + 1, seat=0, round=1, turn=1)
    with pytest.raises(IntegrityError):
        step(match)
    assert fresh(match).version == match.version
    assert match.pk not in held._held


def test_the_match_that_has_waited_longest_makes_room(monkeypatch):
    monkeypatch.setattr(held, "_held", {})
    monkeypatch.setattr(held, "MOST_HELD", 2)
    first, _ = step(start(DRAGON)), step(start(DRAGON))
    step(first)
    third = step(start(DRAGON))
    assert list(held._held) == [first.pk, third.pk]
