import random
from collections import Counter
from itertools import combinations

import pytest

from core.competitions.tournaments import pairings
from core.competitions.tournaments.league_table import Score, standings


def knockout(players, winner_of):
    """Each round's pairs, and who is left."""
    rounds, pairs = [], pairings.bracket(players)
    while True:
        rounds.append(pairs)
        winners = [winner_of([seed for seed in pair if seed]) for pair in pairs]
        if len(winners) == 1:
            return rounds, winners[0]
        pairs = pairings.neighbours(winners)


def league(players):
    numbers = range(1, pairings.league_rounds(players) + 1)
    return [pairings.league_round(players, number) for number in numbers]


def random_scores(players, rng):
    endings = [(0, False), (1, False), (None, True), (None, False)]
    return [
        Score(pair, None if side is None else pair[side], drawn)
        for pair in combinations(range(1, players + 1), 2)
        for side, drawn in [rng.choice(endings)]
    ]


def test_a_bracket_of_any_size_seats_everyone_once_and_gives_the_byes_to_the_highest_seeds():
    for players in range(3, 65):
        pairs = pairings.bracket(players)
        assert sorted(s for pair in pairs for s in pair if s) == list(range(1, players + 1))
        byes = sorted(first for first, second in pairs if second is None)
        assert byes == list(range(1, 2 * len(pairs) - players + 1))
        assert len(byes) < len(pairs)


def test_while_favourites_win_each_round_holds_just_the_highest_seeds():
    for players in range(3, 65):
        rounds, champion = knockout(players, min)
        assert (len(rounds), champion) == (pairings.knockout_rounds(players), 1)
        for pairs in rounds[1:]:
            assert {sum(pair) for pair in pairs} == {2 * len(pairs) + 1}


def test_whoever_wins_everyone_but_the_champion_plays_until_they_lose_once():
    rng = random.Random(1)
    for players in range(3, 65):
        rounds, champion = knockout(players, rng.choice)
        duels = [pair for pairs in rounds for pair in pairs if all(pair)]
        assert len({frozenset(pair) for pair in duels}) == len(duels) == players - 1
        assert all(any(champion in pair for pair in pairs) for pairs in rounds)


def test_in_a_league_everyone_meets_everyone_once_and_no_one_plays_twice_in_a_round():
    for players in range(3, 17):
        rounds = league(players)
        met = sorted(pair for pairs in rounds for pair in pairs)
        assert met == list(combinations(range(1, players + 1), 2))
        for pairs in rounds:
            assert len({seed for pair in pairs for seed in pair}) == players - players % 2
        assert (1, 2) in rounds[-1]


def test_a_table_adds_up_and_does_not_depend_on_the_order_of_results():
    rng = random.Random(2)
    for players in [*range(3, 17)] * 5:
        scores = random_scores(players, rng)
        lines = standings(players, scores)
        assert sorted(line.seed for line in lines) == list(range(1, players + 1))
        assert {line.won + line.drawn + line.lost for line in lines} == {players - 1}
        points = [line.points for line in lines]
        assert points == sorted(points, reverse=True)
        assert sum(points) == 2 * sum(bool(score.winner or score.drawn) for score in scores)
        assert standings(players, rng.sample(scores, len(scores))) == lines


def test_of_just_two_who_are_level_the_winner_of_their_duel_is_higher():
    rng, seen = random.Random(3), 0
    for players in [*range(3, 17)] * 5:
        scores = random_scores(players, rng)
        lines = standings(players, scores)
        level = Counter(line.points for line in lines)
        for upper, lower in combinations(lines, 2):
            if upper.points == lower.points and level[upper.points] == 2:
                seen += 1
                assert Score(tuple(sorted((upper.seed, lower.seed))), lower.seed) not in scores
    assert seen > 50


@pytest.mark.parametrize(
    ("scores", "withdrawn", "order"),
    [
        (
            [Score((1, 4), None, True), Score((1, 3), None, True), Score((2, 3), 2)],
            [],
            [2, 1, 3, 4],
        ),
        ([Score((1, 2), 2), Score((2, 3), 3), Score((1, 3), 1)], [], [1, 2, 3, 4]),
        ([Score((1, 2), 1)], [1], [2, 3, 4, 1]),
    ],
    ids=["more wins", "higher seed", "withdrawn last"],
)
def test_the_later_tie_breaks(scores, withdrawn, order):
    assert [line.seed for line in standings(4, scores, withdrawn)] == order
