"""What is unknown about ephemeral messages is tried, and a failure remembered for a while."""

from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from bot.models import Lack
from core.services.prepared import prepared

# Editing an ephemeral message can bring a new picture.
EPHEMERAL_UPLOADS = "ephemeral uploads"
# Ephemeral messages leave the group's allowance alone.
FREE_EPHEMERALS = "free ephemerals"


def ephemerals_in(chat_id: int) -> str:
    return f"ephemerals in {chat_id}"


def note(name: str) -> None:
    about_server = name in (EPHEMERAL_UPLOADS, FREE_EPHEMERALS)
    until = timezone.now() + (timedelta(days=30) if about_server else timedelta(hours=6))
    Lack.objects.update_or_create(name=name, defaults={"until": until})


def known(name: str) -> bool:
    return bool(_remembered(name, timezone.now()))


@prepared
def _remembered(name: str, now: datetime) -> QuerySet[Lack]:
    return Lack.objects.filter(name=name, until__gt=now)
