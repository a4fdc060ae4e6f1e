import random
from collections import Counter
from itertools import accumulate, pairwise

import pytest

from core.games.chinchirorin.simulation import DiceSummary
from core.games.dragon.computer.level import STYLES, Level
from core.games.dragon.rules.arena import GATES, Side
from core.games.dragon.simulation import classic_exploits, exploits
from core.games.dragon.simulation.players import PLAYERS_BY_RULESET
from core.games.dragon.simulation.summary import DuelSummary
from core.games.records import replay, verify
from core.games.simulation import play_match, play_series, series_of
from tests.core.games.dragon.boards import duel

# Master's way of thinking, for whole matches that must be cheap.
GLANCE = STYLES[Level.MASTER]._replace(positions=500, deals=3)


def quick(players, matches=1, ruleset=1):
    return series_of("dragon", matches, seed=1, players=players, quick=True, ruleset=ruleset)


@pytest.mark.parametrize(
    ("ruleset", "name"), [(n, name) for n, names in PLAYERS_BY_RULESET.items() for name in names]
)
def test_every_player_finishes_a_match_whose_record_verifies(ruleset, name, monkeypatch):
    for plans in (classic_exploits, exploits):
        monkeypatch.setattr(plans, "MASTER", GLANCE)
    monkeypatch.setitem(STYLES, Level.MASTER, GLANCE)
    record = play_match(quick(f"{name},easy", ruleset=ruleset), 1).record
    assert verify(record).reason != "cancelled"
    assert record["format"] == ruleset
    assert record["seats"] == [{"name": name, "luck": ""}, {"name": "easy", "luck": ""}]
    assert {move["by"] for move in record["moves"]} == {"computer"}


def test_several_processes_play_the_same_matches_in_the_same_order():
    series = quick("easy,random", 4)
    alone, shared = ([match.record for match in play_series(series, jobs)] for jobs in (1, 2))
    assert alone == shared
    assert len({record["secret"] for record in alone}) == 4


@pytest.mark.parametrize("ruleset", [1, 2])
@pytest.mark.parametrize(
    ("players", "matches", "least"), [("easy,random", 10, 9), ("normal,easy", 20, 11)]
)
def test_the_upper_level_wins_more(players, matches, least, ruleset):
    series = series_of("dragon", matches, seed=1, players=players, ruleset=ruleset)
    assert least in accumulate(match.end.outcome.winner == 0 for match in play_series(series))


def test_the_duel_summary_agrees_with_a_replay_of_the_records():
    series = quick("easy,easy", 8)
    summary = DuelSummary(series)
    highest, south_wins, wins = Counter(), 0, Counter()
    for match in play_series(series):
        summary.add(match)
        states = [frame.state for frame in replay(match.record)]
        highest[max(dragon.level for state in states for dragon in state.arena.values())] += 1
        points = match.record["result"]["points"]
        south_wins += points[match.record["moves"][0]["seat"]] > 0
        wins.update(seat for seat, won in enumerate(points) if won > 0)
    assert (summary.highest_levels, summary.south_wins, summary.wins) == (highest, south_wins, wins)


def test_the_dice_summary_books_each_payment_to_the_banker_of_its_round():
    series = series_of("chinchirorin", 20, seed=1, seats=3)
    summary = DiceSummary(series)
    gain = goes = 0
    for match in play_series(series):
        summary.add(match)
        states = [frame.state for frame in replay(match.record)]
        goes += len(states) - 1
        for before, after in pairwise(states):
            gain += after.points[before.banker] - before.points[before.banker]
    assert sum(won * rounds for won, rounds in summary.gains.items()) == gain
    assert summary.hands.total() == goes


def planned(plan, picture, **position):
    state = duel(picture, **{"deck": "wood1", **position})
    return plan(state.view(Side.SOUTH), random.Random(1))


def test_the_giant_plan_grows_its_biggest_dragon_and_no_other():
    assert planned(classic_exploits.giant, "1 FI4 . . . . . . . WO5") == "i1-i5"
    assert planned(classic_exploits.giant, "5 . . . . . . . . WO9\n1 FI4") != "a1-a5"


def test_the_blocker_walks_onto_an_enemy_gate_and_stays():
    assert planned(classic_exploits.blocker, "5 . . . . WO4")[3:] in GATES[Side.NORTH]
    assert planned(classic_exploits.blocker, "9 . . . . WO4") == "pass"


@pytest.mark.parametrize("plan", [classic_exploits.giant, classic_exploits.blocker])
def test_an_exploit_takes_its_tower_for_the_count(plan):
    assert planned(plan, "9 WO9\n1 fi1", deck="", round=20) == "a9-a5"


def test_the_hoarder_never_summons(monkeypatch):
    monkeypatch.setattr(classic_exploits, "MASTER", GLANCE)
    moves = play_match(quick("hoarder,easy"), 1).record["moves"]
    assert {move["seat"] for move in moves if move["move"].startswith("summon")} == {1}
