"""Logistic regression with no negative weight, held near a prior."""

from collections.abc import Sequence

NEWTON_STEPS = 5
SWEEPS = 100


def regress(
    rows: Sequence[Sequence[float]],
    targets: Sequence[float],
    prior: Sequence[float],
    pull: float,
) -> list[float]:
    """Minimises the cross-entropy plus `pull * (weight - prior) ** 2 / 2` for each weight."""
    import numpy as np  # noqa: PLC0415 (`dragonbowl help` loads every command)

    table, weights = np.array(rows).reshape(-1, len(prior)), np.array(prior, np.float64)
    for _ in range(NEWTON_STEPS):
        chances = (1 + np.tanh(table @ weights / 2)) / 2
        slopes = (chances - np.array(targets)) @ table + pull * (weights - np.array(prior))
        curvature = (table.T * chances * (1 - chances)) @ table + pull * np.eye(len(prior))
        # One weight at a time, which makes the floor at zero easy to keep.
        for i in list(range(len(prior))) * SWEEPS:
            step = max(-weights[i], -slopes[i] / curvature[i, i])
            weights[i] += step
            slopes += step * curvature[i]
    return [float(weight) for weight in weights]
