"""Nothing that the API sends depends on a card, or the secret, that its caller may not know."""

import json
import random
from dataclasses import replace
from unittest.mock import patch

import pytest

from core.demo.play import play_on
from core.games.dragon.rules.state import Step
from core.games.protocol import By
from core.games.registry import engine_of, position_of
from core.models import Match
from tests.bot.miniapp.client import user_at
from tests.core.games.dragon import boards
from tests.core.games.test_playouts import redealt
from tests.faults.tables import DRAGON, fresh, move, start

SIX = "metal1 metal2 metal3 metal4 metal5 water1"


def all_that_is_sent(page, match):
    with page.watching(match) as states:
        streamed = next(states)
    answers = [page.get(match, rest).json() for rest in ("", "/log", "/history")]
    for state in (streamed, answers[0]):
        state["view"].pop("clock")
    return [streamed, *answers, page.http.get("home").json(), page.post(match, "/hint").json()]


@pytest.mark.parametrize("seat", [0, 1, None])
def test_dealing_the_hidden_cards_again_changes_no_answer(duel, page, seat):
    rng, own = random.Random(0), page(None if seat is None else user_at(duel, seat))
    for turn in (0, 5, 12):
        match = play_on(duel, rng, turn)
        # So that a turn is also seen half-way through.
        for _ in range(turn % 2 + turn % 3):
            move(match)
            match = fresh(match)
        real, before = position_of(match), all_that_is_sent(own, match)
        other = redealt(real, (0, 1) if seat is None else (real.side_of(seat).other,), rng)
        assert other.deck != real.deck and other.hands != real.hands
        row = Match.objects.filter(pk=match.pk)
        row.update(state=engine_of(match).dump(other), secret=rng.randbytes(32).hex(), salt="other")
        assert all_that_is_sent(own, match) == before
        assert match.slug not in json.dumps(before)
        row.update(state=match.state, secret=match.secret, salt=match.salt)


@pytest.mark.parametrize(
    ("position", "made", "hands"),
    [
        # Only the second hand can call fire1, and only it has two cards to choose from.
        ({"step": Step.REFILL}, "take wood1", (f"{SIX} water2 water3", f"{SIX} fire1 fire1")),
        ({"step": Step.DRAW}, "draw", ("earth1", "earth2")),
    ],
)
def test_a_turn_looks_the_same_to_others_whether_or_not_the_hand_leaves_a_choice(
    page, position, made, hands
):
    def seen_with(hand):
        match = start(DRAGON)
        dealt = boards.duel(
            hands=(hand, SIX), piles=("", "fire1 wood1"), deck="earth1 earth3", **position
        )
        dealt = replace(dealt, settings=position_of(match).settings, south=match.turn_seat)
        Match.objects.filter(pk=match.pk).update(state=engine_of(match).dump(dealt), move_count=0)
        match.moves.all().delete()
        visitor, waiter = page(), page(user_at(match, 1 - match.turn_seat))
        with visitor.watching(match) as states:
            next(states)
            answer = page(user_at(match, match.turn_seat)).move(match, made).raise_for_status()
            streamed = next(s for s in states if s["version"] == answer.json()["version"])
        streamed["view"].pop("clock")
        return [streamed, all_that_is_sent(visitor, match)[:3], all_that_is_sent(waiter, match)[:3]]

    with patch("core.matches.opening.secrets", token_bytes=bytes):
        assert seen_with(hands[0]) == seen_with(hands[1])


def test_the_log_does_not_say_which_moves_were_automatic(duel, page):
    assert duel.moves.get().by == By.AUTO
    visitor = page()
    logs = visitor.get(duel, "/log").json()["moves"], visitor.state(duel)["view"]["recent"]
    assert [move["by"] for log in logs for move in log] == ["player", "player"]


def test_a_move_answers_and_streams_to_each_just_what_they_would_read(duel, mover, waiter, page):
    visitor = page()
    with waiter.watching(duel) as theirs, visitor.watching(duel) as public:
        answer = mover.move(duel).json()
        streamed = [
            next(state for state in stream if state["version"] == answer["version"])
            for stream in (theirs, public)
        ]
    states = [answer, *streamed]
    assert len({json.dumps(state["view"]["position"]) for state in states}) == 3
    for caller, sent in zip((mover, waiter, visitor), states, strict=True):
        read = caller.state(duel)
        for state in (sent, read):
            state["view"].pop("clock")
        new = sent["view"].pop("recent")
        assert new and read["view"].pop("recent")[-len(new) :] == new
        assert sent == read
