import json
import random
from dataclasses import replace
from functools import cache

import pytest

from core.games.dragon.game import DRAGON
from core.games.dragon.review import TooLong, analyst, making, moments, review, why
from core.games.dragon.review.deeds import lost_for_nothing
from core.games.dragon.rules.cards import fresh_deck, in_order
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.settings import CLASSIC_FULL, STANDARD_FULL
from core.games.dragon.rules.state import Step
from core.games.records import Frame, RecordedMove, replay
from tests.core.games.dragon.boards import NO_CHANCE, duel, play
from tests.core.games.records.samples import SEALS, sample

SMALL = 200
ALL_BUT_FIRE = frozenset(Element) - {Element.FIRE}
LATE = {"round": 31, "last_card_round": 30}
# Water 4 reaches e4, and not e1.
EXPOSED = duel(
    """
    7 . . . . wa4
    2 . . . . FI3
    """,
    settings=STANDARD_FULL,
    seals=(frozenset({Element.WOOD}), frozenset({Element.WATER})),
    **LATE,
)
ONE_SEAL_SHORT = duel(
    """
    9 . . . . . . . . wo1
    3 . . FI2
    """,
    settings=STANDARD_FULL,
    seals=(ALL_BUT_FIRE, frozenset()),
    **LATE,
)


def frames(state, *moves, by="player"):
    """Ends as a cancelled match does, if the moves do not end it."""
    made = [Frame(0, None, state)]
    for move in moves:
        seat = DRAGON.turn(state).seat
        state = play(state, move)
        made.append(Frame(len(made), RecordedMove(seat, move, by), state))
    return made


@cache
def reviewed(name):
    return review(replay(sample(name)), positions=SMALL)


def test_a_dragon_given_away_is_a_turning_point_with_its_reason():
    (moment,) = review(frames(EXPOSED, "e2-e4"), positions=SMALL)["moments"]
    assert (moment["move"], moment["seat"], moment["line"]) == (1, 0, ["e2-e4", "e7xe4"])
    assert moment["better"] in set(DRAGON.moves(EXPOSED)) - {"e2-e4"}
    assert why(moment) == "This lets Water 4 destroy your only Fire dragon."


def test_so_is_the_strongest_dragon_in_a_duel_that_is_all_but_lost():
    picture = "9 wo5 . fi5 . . . me5\n 7 . . . . wa4\n 2 . . . . FI3"
    state = duel(picture, settings=STANDARD_FULL, **LATE)
    (moment,) = review(frames(state, "e2-e4"), positions=SMALL)["moments"]
    assert moment["chance_better"] < moments.LEAST_CHANCE
    assert why(moment) == "This lets Water 4 destroy your only Fire dragon."


@pytest.mark.parametrize(
    ("picture", "move", "kill"),
    [
        ("7 . . . . wa4\n 2 . . . . FI3", "e2-e4", "e7xe4"),
        ("7 . . . . wa4\n 2 . . . . FI3", "e2-e1", None),
        ("7 . . . . wa4\n 2 . . . . FI3 . . . WO5", "e2-e4", None),
        ("7 . . . . wa4\n 3 . . . . FI3", "e3-e4", None),
        ("7 . . . . wa4\n 2 . . FI3", "c2-c5", None),
        ("7 . . . . wa3\n 2 . . . . FI3 EA3", "e2-e4", None),
    ],
    ids=["lost", "safe", "not the strongest", "in danger before", "for a seal", "traded"],
)
def test_what_counts_as_lost_for_nothing(picture, move, kill):
    state = duel(picture, settings=STANDARD_FULL, **LATE)
    found = lost_for_nothing(state.view(state.mover), move)
    assert (found and found[1]) == kill


@pytest.mark.parametrize("by", ["clock", "auto"])
@pytest.mark.parametrize(("state", "move"), [(EXPOSED, "e2-e4"), (ONE_SEAL_SHORT, "pass")])
def test_no_one_is_blamed_for_a_move_made_for_them(state, move, by):
    assert review(frames(state, move, by=by), positions=SMALL)["moments"] == []


def test_no_one_is_blamed_for_their_only_move():
    alone = duel("7 . . wa4", settings=STANDARD_FULL, **LATE)
    assert review(frames(alone, "pass"), positions=SMALL)["moments"] == []


@pytest.mark.parametrize("move", ["pass", "c3-c4", "resign"])
def test_a_missed_fifth_seal_counts_even_if_the_win_is_still_there(move):
    (moment,) = review(frames(ONE_SEAL_SHORT, move), positions=SMALL)["moments"]
    assert (moment["move"], moment["better"]) == (1, "c3-c5")
    assert why(moment) == "With the better move, Fire 2 takes the fifth seal on c5 and wins."


def test_so_does_a_missed_fifth_tower_but_not_the_win_itself():
    picture = "9 wo1\n 5 WO1 . . . EA1 . ME1 . WA1\n 3 . . FI2"
    state = duel(picture, settings=CLASSIC_FULL, **LATE)
    found = review(frames(state, "pass", "pass", "c3-c5"), positions=SMALL)
    (moment,) = [each for each in found["moments"] if each["seat"] == 0]
    assert (moment["move"], moment["reason"]["kind"]) == (1, "fifth_tower")
    assert found["points"][-1] == {"move": 3, "turn": 63, "chances": [1, 0]}


@pytest.mark.parametrize("name", [SEALS, "dragon-quick"])
def test_a_record_gets_a_point_a_turn_and_legal_better_moves(name):
    played, found = list(replay(sample(name))), reviewed(name)
    assert json.loads(json.dumps(found)) == found
    assert [point["turn"] for point in found["points"]] == list(
        range(played[-1].state.turn_number + 1)
    )
    assert found["points"][-1]["chances"][played[-1].state.outcome.winner] == 1
    assert found["moments"]
    assert all(sum(each["seat"] == seat for each in found["moments"]) <= 3 for seat in (0, 1))
    for moment in found["moments"]:
        before, frame = played[moment["move"] - 1 : moment["move"] + 1]
        assert frame.move[:2] == (moment["seat"], moment["played"])
        assert moment["better"] != moment["played"]
        DRAGON.play(before.state, moment["seat"], moment["better"], NO_CHANCE)


def test_the_same_record_gives_the_same_review_and_progress_rises_to_the_end():
    shares = []
    assert review(replay(sample(SEALS)), shares.append, SMALL) == reviewed(SEALS)
    assert shares == sorted(shares) and shares[0] < 0.1 and shares[-1] == 1


def test_dealing_the_hidden_cards_again_changes_no_turning_point():
    rng, seat = random.Random(1), reviewed(SEALS)["moments"][0]["seat"]

    def dealt_again(state):
        other, hands = state.side_of(seat).other, list(state.hands)
        hidden = rng.sample(state.deck + hands[other], len(state.deck + hands[other]))
        hands[other] = in_order(hidden[len(state.deck) :])
        return replace(state, hands=tuple(hands), deck=tuple(hidden[: len(state.deck)]))

    played = [frame._replace(state=dealt_again(frame.state)) for frame in replay(sample(SEALS))]
    # The opponent's own moves no longer fit their hand, so only this seat's are looked at.
    again = analyst.Analyst(played, SMALL)
    losses = {n: moments.first_loss(again, n) for n in again.moves if again.moves[n].seat == seat}
    assert sorted(moments.turning_points(again, losses), key=lambda each: each["move"]) == [
        each for each in reviewed(SEALS)["moments"] if each["seat"] == seat
    ]


@pytest.mark.parametrize(("top", "sign"), [("fire5", 1), ("wood1", -1)])
def test_a_draw_is_luck_and_no_turning_point(top, sign):
    """Two cards are left, and one of them makes the only dragon of the match."""
    hands = (
        "fire5 fire5 wood2 wood3 earth1 earth2 metal1 metal2 water1",
        "wood4 wood5 fire1 fire2 fire3 earth3 earth4 metal3 water2",
    )
    deck = f"{top} {({'fire5', 'wood1'} - {top}).pop()}"
    state = duel(hands=hands, deck=deck, settings=STANDARD_FULL, step=Step.DRAW, round=30)
    rest = fresh_deck(5)
    for card in (*state.deck, *state.hands[0], *state.hands[1]):
        rest.remove(card)
    state = replace(state, piles=(tuple(rest), ()), last_card_round=30)
    drawn = play(state, "draw")
    found = review(frames(state, "draw", DRAGON.clock_move(drawn)), positions=SMALL)
    (luck,) = found["luck"]
    assert (luck["move"], luck["seat"], luck["cards"]) == (1, 0, [top])
    assert luck["change"] * sign > 0
    assert 1 not in [moment["move"] for moment in found["moments"]]


def test_a_long_or_crowded_duel_gets_fewer_positions_and_an_endless_one_is_refused(monkeypatch):
    budgets, analyse = [], analyst.analyse
    monkeypatch.setattr(making, "FULL_LOOKS", 2)
    monkeypatch.setattr(
        analyst, "analyse", lambda *given: budgets.append(given[1]) or analyse(*given)
    )
    passes = frames(EXPOSED, *["pass"] * 4)
    review(passes, positions=SMALL)
    assert min(budgets) == SMALL // 2
    crowded = duel("9" + " wo1" * 8 + "\n 1" + " WO1" * 8, settings=STANDARD_FULL, **LATE)
    review(frames(crowded, "pass"), positions=SMALL)
    assert min(budgets) == SMALL // 4
    with pytest.raises(TooLong, match="over 2,000 moves"):
        review(passes * 500)
