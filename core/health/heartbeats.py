"""Signs of life from the bot, the workers, beat and the web."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.db.prepared import prepared, update
from core.health import system_clock
from core.models import Heartbeat, Match, Outage, Role, StoredUpdate
from core.models.uptime import WEB

# A longer silence from the bot is noted as an outage. It pulses about once a second.
USUAL_GAP = timedelta(seconds=3)
# After a longer one, its return is not expected at any moment.
LONGEST_GAP = timedelta(seconds=10)
# Workers and beat heartbeat every five seconds.
ALIVE_WITHIN = timedelta(seconds=20)
# Telegram repeats an update for a day at most.
UPDATES_KEPT = timedelta(days=2)


def beat(role: str) -> None:
    now = timezone.now()
    if not update(Heartbeat, {"role": role}, at=now):
        Heartbeat.objects.get_or_create(role=role, defaults={"at": now})


def heard(until: datetime, listening_since: datetime | None = None) -> None:
    """The bot has stored everything that was sent to it before this moment."""
    now = timezone.now()
    if system_clock.is_ahead(until, now):
        return
    since = min(listening_since or until, until)
    recent = Heartbeat.objects.filter(role=Role.BOT, at__range=(since - USUAL_GAP, until))
    if recent.update(at=until):
        return
    if system_clock.is_ahead(last(Role.BOT), now):
        system_clock.follow_set_back()
    with transaction.atomic():
        rows = Heartbeat.objects.select_for_update()
        heartbeat, _ = rows.get_or_create(role=Role.BOT, defaults={"at": until})
        if since - heartbeat.at > USUAL_GAP:
            _note_outage(Role.BOT, heartbeat.at, until)
        heartbeat.at = max(heartbeat.at, until)
        heartbeat.save()


def web_is_serving() -> None:
    before, now = last(WEB), timezone.now()
    if before and now - before > USUAL_GAP:
        _note_outage(WEB, before, now)
    # Last, since a clock that has run out waits for it.
    beat(WEB)


@transaction.atomic
def _note_outage(role: str, start: datetime, end: datetime) -> None:
    """Has the workers give the time back now. A match that is locked gets it when it is due."""
    Outage.objects.create(role=role, started_at=start, ended_at=end)
    running = Match.objects.filter(due_at__gt=end, deadline__gt=start)
    free = running.select_for_update(skip_locked=True, no_key=True)
    Match.objects.filter(pk__in=free.values("pk")).update(due_at=end)


def last(role: str) -> datetime | None:
    return next((heartbeat.at for heartbeat in _heartbeat(str(role))), None)


@prepared
def _heartbeat(role: str) -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(role=role)


def is_alive(role: Role) -> bool:
    at = last(role)
    return at is not None and abs(timezone.now() - at) < ALIVE_WITHIN


def prune_updates() -> None:
    StoredUpdate.objects.filter(
        handled=True, received_at__lt=timezone.now() - UPDATES_KEPT
    ).delete()
