"""Telling core whether the chat shows a match's open decision, so that its clock may run."""

from collections.abc import Container
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from bot.messages.tracking import NEEDED_TO_MOVE, behind, on_live_board
from bot.models import TrackedMessage
from core.db.prepared import prepared, update
from core.matches import deadlines, queued
from core.models import Match, Seat, Status
from core.models.locks import locked_match

# By then a live board has confirmed the turn, or has told its player that the connection is lost.
BOARD_WAIT = timedelta(seconds=6)


def start_clock_if_shown(match: Match) -> None:
    """The clock runs once the board, and the mover's panel if any, show the open decision."""
    if match.unshown_since and not (_without_decision(match.pk) or _left_to_live_board(match)):
        deadlines.shown(match)


def take_over_clocks() -> None:
    """Starts those that were left to a live board which has not started them."""
    for (match_id,) in _shown_in_chat_alone():
        with locked_match(match_id) as match:
            start_clock_if_shown(match)


def _left_to_live_board(match: Match) -> bool:
    """A player who is looking at their live board does not see the group's."""
    assert match.unshown_since
    soon = abs(timezone.now() - match.unshown_since) < BOARD_WAIT
    live = match.status == Status.LIVE
    return soon and live and any(seat.board_is_open for seat in queued.awaited(match))


def hold_clocks(chat_ids: Container[int]) -> None:
    """Stops the clocks of players who are kept waiting for a board or panel in these chats."""
    for tracked_id, chat_id, match_id in _all_awaited(timezone.now()):
        if chat_id in chat_ids:
            with locked_match(match_id) as match:
                if _still_awaited(tracked_id, timezone.now()):
                    update(TrackedMessage, {"id": tracked_id}, shown_decision=-1)
                    deadlines.hold(match)


@prepared
def _without_decision(match_id: int) -> QuerySet[TrackedMessage, tuple[int]]:
    needed = TrackedMessage.objects.filter(NEEDED_TO_MOVE, match=match_id)
    return needed.filter(shown_decision__lt=F("match__decision")).values_list("pk")


@prepared
def _shown_in_chat_alone() -> QuerySet[Match, tuple[int]]:
    needed = TrackedMessage.objects.filter(NEEDED_TO_MOVE, match=OuterRef("pk"))
    return Match.objects.filter(
        Exists(Seat.objects.filter(match=OuterRef("pk"), board_open_until__isnull=False)),
        Exists(needed),
        ~Exists(needed.filter(shown_decision__lt=F("match__decision"))),
        status=Status.LIVE,
        unshown_since__isnull=False,
        unreachable_since=None,
    ).values_list("pk")


def _awaited(now: datetime) -> QuerySet[TrackedMessage]:
    in_chat = ~on_live_board("match__turn_seat", now)
    return behind(now).filter(NEEDED_TO_MOVE, in_chat, match__status=Status.LIVE)


@prepared
def _all_awaited(now: datetime) -> QuerySet[TrackedMessage, tuple[int, int, int]]:
    """Those whose clocks still run. Sifting them here is quicker than naming a thousand chats."""
    return _awaited(now).filter(match__unshown_since=None).values_list("pk", "chat_id", "match")


@prepared
def _still_awaited(tracked_id: int, now: datetime) -> QuerySet[TrackedMessage, tuple[int]]:
    return _awaited(now).filter(pk=tracked_id).values_list("pk")
