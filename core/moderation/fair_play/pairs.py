"""Scores each pair out of 100 by three signs. docs/measurements.md says how well that works."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.moderation.fair_play.meetings import Meeting

# The most that each sign adds. Only early resignations can make a pair stand out alone.
ONE_WAY, EARLY, REPEATS = 40, 50, 20
TOP_SCORE = 100
STANDS_OUT = 50
FEWEST_MATCHES = 3
# In standard deviations of an even contest: where one-way results begin to count, and count fully.
USUAL_LEAD, FULL_LEAD = 1, 4
FULL_EARLY_LEAD = 2
FULL_REPEATS = 10


class Pair(NamedTuple):
    # Player ids. The giver is the one who is behind.
    giver: int
    taker: int
    meetings: Sequence[Meeting]
    # With anyone, the taker included.
    givers_matches: int

    @property
    def lost(self) -> list[Meeting]:
        return [each for each in self.meetings if each.loser == self.giver]

    @property
    def won(self) -> list[Meeting]:
        return [each for each in self.meetings if each.loser == self.taker]

    @property
    def points(self) -> int:
        return sum(each.points for each in self.lost) - sum(each.points for each in self.won)

    @property
    def gave_up_early(self) -> tuple[int, int]:
        """How often the giver did, and the taker."""
        giver, taker = (sum(m.gave_up_early for m in side) for side in (self.lost, self.won))
        return giver, taker

    @property
    def one_way_score(self) -> int:
        lead = _lead(self.meetings, self.giver)
        return _part(ONE_WAY, (lead - USUAL_LEAD) / (FULL_LEAD - USUAL_LEAD))

    @property
    def early_score(self) -> int:
        giver, taker = self.gave_up_early
        # Among many matches, a few are given up for ordinary reasons.
        return _part(EARLY, (giver - taker) / math.sqrt(len(self.meetings)) / FULL_EARLY_LEAD)

    @property
    def repeats_score(self) -> int:
        together = len(self.meetings)
        return _part(REPEATS, together / self.givers_matches * min(together / FULL_REPEATS, 1))

    @property
    def score(self) -> int:
        return min(self.one_way_score + self.early_score + self.repeats_score, TOP_SCORE)

    @property
    def stands_out(self) -> bool:
        return len(self.meetings) >= FEWEST_MATCHES and self.score >= STANDS_OUT


def pairs_of(meetings: Iterable[Meeting]) -> list[Pair]:
    between: dict[tuple[int, ...], list[Meeting]] = defaultdict(list)
    matches: dict[int, set[int]] = defaultdict(set)
    for meeting in meetings:
        between[tuple(sorted((meeting.loser, meeting.winner)))].append(meeting)
        matches[meeting.loser].add(meeting.match)
        matches[meeting.winner].add(meeting.match)
    pairs = []
    for (one, other), theirs in between.items():
        giver, taker = (one, other) if _lead(theirs, one) >= 0 else (other, one)
        pairs.append(Pair(giver, taker, theirs, len(matches[giver])))
    return pairs


def ranked(meetings: Iterable[Meeting]) -> list[Pair]:
    """Those who have met often enough to tell, highest score first."""
    known = (pair for pair in pairs_of(meetings) if len(pair.meetings) >= FEWEST_MATCHES)
    return sorted(known, key=lambda pair: (-pair.score, -pair.points, pair.giver, pair.taker))


def _lead(meetings: Sequence[Meeting], giver: int) -> float:
    """How far behind the giver is, in standard deviations if each match were a coin toss.

    Weighed by points, so losing at high rates and winning back at low ones hides nothing.
    """
    stakes = [each.points for each in meetings if each.points]
    # A duel that was only rated weighs as much as the pair's average match.
    usual = sum(stakes) / len(stakes) if stakes else 1
    losses = [(each.points or usual) * (1 if each.loser == giver else -1) for each in meetings]
    return sum(losses) / math.hypot(*losses)


def _part(most: int, share: float) -> int:
    return round(most * min(max(share, 0), 1))
