"""One reading of a match's seats and latest moves, for all the messages that show a change."""

import threading
import time
from dataclasses import dataclass, field

from django.db.models import Q, QuerySet

from bot.models import TrackedMessage
from core.db.prepared import prepared
from core.games.protocol import By, Event
from core.models import Match, Move

MOVES_RETOLD = 40
# A player's new name or language makes no new version, so a later message reads for itself.
SHARED_SECONDS = 0.25


@dataclass
class Snapshot:
    match: Match
    taken_at: float = field(default_factory=time.monotonic)
    _moves: list[tuple[int, int, str, list[Event]]] = field(default_factory=list)

    @property
    def is_fresh(self) -> bool:
        return time.monotonic() - self.taken_at < SHARED_SECONDS

    def news(self, since_turn: int, after_move: int) -> list[tuple[Event, By]]:
        """`since_turn` is the same for all of a match's messages."""
        moves, last = self._moves, self.match.move_count
        if not moves or moves[0][0] > after_move + 1:
            moves = _retold(self.match.pk, last - MOVES_RETOLD, last, since_turn, after_move)
            self._moves = moves
        return [
            (event, By(by))
            for number, turn, by, events in moves
            if turn >= since_turn or number > after_move
            for event in events
        ]


class Snapshots:
    def __init__(self) -> None:
        # The oldest first.
        self._taken: dict[tuple[int, int], Snapshot] = {}
        self._lock = threading.Lock()

    def of(self, tracked: TrackedMessage) -> Snapshot:
        """Also gives the message its parsed match. A redraw that was asked for shares nothing."""
        match, fresh = tracked.match, Snapshot(tracked.match)
        if tracked.revision != tracked.shown_revision:
            return fresh
        with self._lock:
            while self._taken:
                key, oldest = next(iter(self._taken.items()))
                if oldest.is_fresh:
                    break
                del self._taken[key]
            shared = self._taken.setdefault((match.pk, match.version), fresh)
        tracked.match = shared.match
        return shared


@prepared
def _retold(
    match_id: int, first: int, last: int, since_turn: int, after_move: int
) -> QuerySet[Move, tuple[int, int, str, list[Event]]]:
    moves = Move.objects.filter(match=match_id, number__gte=first, number__lte=last)
    fresh = moves.filter(Q(turn__gte=since_turn) | Q(number__gt=after_move))
    return fresh.order_by("number").values_list("number", "turn", "by", "events")
