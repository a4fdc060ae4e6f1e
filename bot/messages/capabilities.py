"""What is unknown about ephemeral messages is tried, and a failure remembered for a while."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from bot.models import MissingCapability
from core.db.prepared import prepared

# Editing an ephemeral message can bring a new picture.
EPHEMERAL_UPLOADS = "ephemeral uploads"
# Ephemeral messages leave the group's allowance alone.
FREE_EPHEMERALS = "free ephemerals"

# A server that posts them in public will not change soon. Any other refusal may be a one-off.
KEPT = timedelta(hours=6)
KEPT_AFTER_REFUSAL = timedelta(minutes=10)


def ephemerals_in(chat_id: int) -> str:
    return f"ephemerals in {chat_id}"


def unasked_ephemerals_in(chat_id: int) -> str:
    return f"unasked ephemerals in {chat_id}"


def ephemerals_for(seat_id: int) -> str:
    return f"ephemerals for seat {seat_id}"


def uploads_to(tracked_id: int) -> str:
    return f"{EPHEMERAL_UPLOADS} to post {tracked_id}"


def note(name: str, kept: timedelta = KEPT) -> None:
    now = timezone.now()
    MissingCapability.objects.filter(until__lte=now).delete()
    MissingCapability.objects.update_or_create(name=name, defaults={"until": now + kept})


def known(name: str) -> bool:
    return name in missing()


def missing() -> dict[str, datetime]:
    return dict(_remembered(timezone.now()))


@prepared
def _remembered(now: datetime) -> QuerySet[MissingCapability, tuple[str, datetime]]:
    return MissingCapability.objects.filter(until__gt=now).values_list("name", "until")
