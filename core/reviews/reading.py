"""A review that is made, as one reader may see it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from core.games.records import Frame, replay
from core.games.registry import engine_of
from core.games.reviewer import Chart, LuckyTurn, Reviewer, TurningPoint
from core.matches import records
from core.models import Match
from core.refusals import Refused, Why
from core.reviews import asking


@dataclass(frozen=True)
class Reading:
    match: Match
    reviewer: Reviewer
    # The reader's, if they played.
    seat: int | None
    # Whether the reader could have the record, which tells every hand.
    sees_hands: bool
    chart: Chart
    turning_points: Sequence[TurningPoint]
    luck: Sequence[LuckyTurn]
    frames: Sequence[Frame]
    # The number of each turn's last move, after 0 for the start.
    turn_ends: Sequence[int]

    def place_of(self, move: int) -> int:
        """On the chart: after the turn that has this move."""
        return bisect_left(self.turn_ends, move)

    def before(self, move: int) -> Any:
        """The whole state, hidden cards included."""
        return self.frames[move - 1].state

    def round_of(self, move: int) -> int:
        return engine_of(self.match).round(self.before(move))

    def turning_point(self, move: int) -> TurningPoint:
        for point in self.turning_points:
            if point.move == move:
                return point
        raise Refused(Why.OLD_BUTTON)


def read(match: Match, chat_id: int | None) -> Reading:
    """For a chat or a person, in the active language. Only the match's own can have its record."""
    review, reviewer = asking.review_of(match), asking.reviewer_of(match)
    if review is None or review.content is None:
        raise Refused(Why.REVIEW_FAILED if review and review.has_failed else Why.OLD_BUTTON)
    seat, sees_hands = None, False
    if chat_id is not None:
        seat = own.number if (own := match.seat_of(chat_id)) else None
        belongs = seat is not None or is_its_group(match, chat_id)
        sees_hands = belongs and records.may_go_to(match, chat_id)
    chances, points, luck = reviewer.findings(review.content)
    points = [point for point in points if sees_hands or not point.hidden]

    moves = match.moves.order_by("number").values_list("turn", "number")
    ends = [0, *(max(turn)[1] for _, turn in groupby(moves, lambda move: move[0]))]
    chart = Chart(
        [chances[max(move for move in chances if move <= end)] for end in ends],
        [bisect_left(ends, point.move) for point in points],
    )
    frames = list(replay(records.record_of(match)))
    luck = luck if sees_hands else ()
    return Reading(match, reviewer, seat, sees_hands, chart, points, luck, frames, ends)


def is_its_group(match: Match, chat_id: int) -> bool:
    return match.venue.in_group_chat and match.group.chat_id == chat_id
