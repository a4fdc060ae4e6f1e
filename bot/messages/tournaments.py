"""Asking for a tournament's picture to be put up or moved."""

from datetime import datetime
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from bot.models import TournamentMessage
from core.models import Tournament


def put_up(tournament: Tournament, thread: int | None) -> None:
    """At the bottom of its chat, in place of any earlier one."""
    assert tournament.group.chat_id, "a tournament is opened in a chat"
    tracked, _ = TournamentMessage.objects.get_or_create(
        tournament=tournament, defaults={"chat_id": tournament.group.chat_id}
    )
    repost(TournamentMessage.objects.filter(pk=tracked.pk), thread=thread)


def repost(tracked_messages: QuerySet[TournamentMessage], **changes: Any) -> None:
    tracked_messages.update(repost=True, text_only=False, ready_at=timezone.now(), **changes)


def behind(now: datetime) -> QuerySet[TournamentMessage]:
    changed = Q(shown_version__lt=F("tournament__version")) | Q(repost=True)
    return TournamentMessage.objects.filter(changed, ready_at__lte=now)


def hurry(tournament_id: int) -> None:
    """So that the picture does not lag behind the news of a round or a champion."""
    TournamentMessage.objects.filter(tournament=tournament_id).update(ready_at=timezone.now())


def address_of(tournament_id: int) -> dict[str, int | None]:
    """News of a tournament quotes its picture, so that one tap leads there."""
    tracked = TournamentMessage.objects.filter(tournament=tournament_id).first()
    return {"reply_to": tracked.message_id, "thread": tracked.thread} if tracked else {}
