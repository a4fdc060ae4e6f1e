"""Logistic regression with no negative weight, held near a prior. Standard library only."""

from collections.abc import Sequence
from math import tanh
from operator import mul

NEWTON_STEPS = 2
SWEEPS = 200


def chance_of(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def regress(
    rows: Sequence[Sequence[float]],
    targets: Sequence[float],
    prior: Sequence[float],
    pulls: Sequence[float],
) -> list[float]:
    """Minimises the cross-entropy plus `pull * (weight - prior) ** 2 / 2` for each weight."""
    weights = list(prior)
    columns = [[row[i] for row in rows] for i in range(len(prior))]
    for _ in range(NEWTON_STEPS):
        chances = [chance_of(_dot(weights, row)) for row in rows]
        errors = [chance - target for chance, target in zip(chances, targets, strict=True)]
        spreads = [chance * (1 - chance) for chance in chances]
        slopes = [_dot(column, errors) for column in columns]
        curvature = _curvature(columns, spreads)
        # One weight at a time, which makes the floor at zero easy to keep.
        steps = [0.0] * len(weights)
        for _ in range(SWEEPS):
            for i, pull in enumerate(pulls):
                slope = slopes[i] + _dot(curvature[i], steps) + pull * (weights[i] - prior[i])
                step = max(-weights[i], -slope / (curvature[i][i] + pull))
                weights[i] += step
                steps[i] += step
    return weights


def _curvature(columns: Sequence[Sequence[float]], spreads: Sequence[float]) -> list[list[float]]:
    lower = []
    for i, column in enumerate(columns):
        scaled = list(map(mul, column, spreads))
        lower.append([_dot(scaled, other) for other in columns[: i + 1]])
    places = range(len(columns))
    return [[lower[max(i, j)][min(i, j)] for j in places] for i in places]


def _dot(one: Sequence[float], other: Sequence[float]) -> float:
    total: float = sum(map(mul, one, other))
    return total
