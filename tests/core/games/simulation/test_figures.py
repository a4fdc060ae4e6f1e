from collections import Counter

import pytest

from core.games.figures import Timings, percentile, share, wilson


@pytest.mark.parametrize(
    ("hits", "tries", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_wilson_intervals_have_their_known_values(hits, tries, interval):
    assert wilson(hits, tries) == pytest.approx(interval, abs=0.0001)


def test_a_share_of_nothing_is_no_division_by_zero():
    assert share(0, 0) == "none to count"


def test_percentiles_go_by_nearest_rank():
    counts = Counter({1: 98, 7: 1, 500: 1})
    assert [percentile(counts, percent) for percent in (50, 98, 99, 100)] == [1, 1, 7, 500]


def test_timings_gather_across_matches():
    timings = Timings()
    timings.add({"hard, arena": [0.001, 0.002]})
    timings.add({"hard, arena": [0.25]})
    assert list(timings.lines()) == [
        "Decision time (hard, arena): p50 2.00 ms, p99 250.00 ms, longest 250.00 ms,"
        " over 3 decisions"
    ]
