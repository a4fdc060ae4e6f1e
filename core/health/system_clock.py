"""Noticing that the system clock was set back, and putting right what was stored before.

A clock that is set forward needs nothing of its own: it looks like an outage.
"""

import logging
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, F, When
from django.utils import timezone

from core.models import Heartbeat, Match, Outage, Role, StoredUpdate

log = logging.getLogger(__name__)

# The machines of one installation may disagree by this much.
SLACK = timedelta(seconds=3)
# Or a fresh clock, if that is shorter.
BENEFIT = timedelta(minutes=5)


def is_ahead(moment: datetime | None, now: datetime) -> bool:
    """Of a moment that was stored as the present."""
    return moment is not None and moment - now > SLACK


class Watch:
    def __init__(self) -> None:
        self._last = timezone.now()

    def was_set_back(self) -> bool:
        """Since it was last asked."""
        last, self._last = self._last, timezone.now()
        return is_ahead(last, self._last)


@transaction.atomic
def follow_set_back() -> None:
    """Safe to repeat, since every process that notices calls it."""
    heartbeat = Heartbeat.objects.select_for_update().filter(role=Role.BOT).first()
    now = timezone.now()
    if heartbeat and is_ahead(heartbeat.at, now):
        step = heartbeat.at - now
        log.warning(
            "The system clock has gone back %.0f s, and the deadlines follow it. "
            "If this repeats, bring the machines' clocks into step.",
            step.total_seconds(),
        )
        for outage in Outage.objects.filter(ended_at__gt=now):
            _move_back(outage, step)
        Heartbeat.objects.filter(role=Role.BOT).update(at=now)
        # These were last put off by the later time, as when a jump ahead passed for an outage.
        Match.objects.filter(due_at__isnull=False, excused_until__gt=now).update(
            deadline=Case(When(unshown_since=None, then=F("deadline") - step), default="deadline"),
            excused_until=now,
            version=F("version") + 1,
            changed_at=now,
        )
        # How long the bot went unheard is lost, so each clock gets the benefit of the doubt.
        running = Match.objects.filter(unshown_since=None, deadline__lt=now + BENEFIT)
        running.update(deadline=now + BENEFIT)
    StoredUpdate.objects.filter(received_at__gt=now).update(received_at=now)
    # Ends every lease too. A worker then mends each deadline, under its match's lock.
    Match.objects.filter(due_at__gt=now).update(due_at=now)


def _move_back(outage: Outage, step: timedelta) -> None:
    outage.ended_at -= step
    length = outage.ended_at - outage.started_at
    if abs(length) <= SLACK:
        # It was only the jump ahead that has now been undone.
        outage.delete()
        return
    if length < timedelta(0):
        outage.started_at -= step
    outage.save()
