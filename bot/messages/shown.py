"""Telling core whether the chat shows a match's open decision, so that its clock may run."""

from collections.abc import Container
from datetime import datetime

from django.db.models import F, QuerySet
from django.utils import timezone

from bot.messages.posts import NEEDED_TO_MOVE, behind, on_live_board
from bot.models import Post
from core.db.locks import locked_match
from core.db.prepared import prepared, update
from core.matches import deadlines
from core.models import Match, Status


def start_clock_if_shown(match: Match) -> None:
    """The clock runs once the board, and the mover's panel if any, show the open decision."""
    if match.unshown_since and not _without_decision(match.pk):
        deadlines.shown(match)


def hold_clocks(chat_ids: Container[int]) -> None:
    """Stops the clocks of players who are kept waiting for a board or panel in these chats."""
    for post_id, chat_id, match_id in _all_awaited(timezone.now()):
        if chat_id in chat_ids:
            with locked_match(match_id) as match:
                if _still_awaited(post_id, timezone.now()):
                    update(Post, {"id": post_id}, shown_decision=-1)
                    deadlines.hold(match)


@prepared
def _without_decision(match_id: int) -> QuerySet[Post, tuple[int]]:
    needed = Post.objects.filter(NEEDED_TO_MOVE, match=match_id)
    return needed.filter(shown_decision__lt=F("match__decision")).values_list("pk")


def _awaited(now: datetime) -> QuerySet[Post]:
    in_chat = ~on_live_board("match__turn_seat", now)
    return behind(now).filter(NEEDED_TO_MOVE, in_chat, match__status=Status.LIVE)


@prepared
def _all_awaited(now: datetime) -> QuerySet[Post, tuple[int, int, int]]:
    """Those whose clocks still run. Sifting them here is quicker than naming a thousand chats."""
    return _awaited(now).filter(match__unshown_since=None).values_list("pk", "chat_id", "match")


@prepared
def _still_awaited(post_id: int, now: datetime) -> QuerySet[Post, tuple[int]]:
    return _awaited(now).filter(pk=post_id).values_list("pk")
