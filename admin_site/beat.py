"""Beat, which scans the deadlines itself so that scans never pile up in a queue."""

import logging
import time
from typing import Any

from celery.beat import Scheduler, SchedulingError
from django.db import Error, connection
from kombu.exceptions import OperationalError

from core import tasks
from core.health import heartbeats, system_clock
from core.models import Role

log = logging.getLogger(__name__)

# Quick while anything has been due lately, since a player may be waiting for the computer.
SCAN_SECONDS = 0.1
RESTING_SCAN_SECONDS = 0.4
REST_AFTER_SECONDS = 120
HEARTBEAT_SECONDS = 5
RETRY_SECONDS = 1


class ClockScheduler(Scheduler):
    _next_heartbeat = 0.0
    _rest_at = 0.0
    _set_back = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._watch = system_clock.Watch()

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms before each task and spins, with a scan at every turn."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Celery's own logs two whole stacks for every task that finds the broker away."""
        try:
            self.apply_async(entry, producer=producer, advance=False)
        except SchedulingError as error:
            log.warning("The %s task was not sent: %s", entry.name, error.__context__)

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        self._set_back |= self._watch.was_set_back()
        try:
            if self._set_back:
                self._follow_set_back()
            if time.monotonic() >= self._next_heartbeat:
                heartbeats.beat(Role.BEAT)
                self._next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
            if tasks.dispatch_due():
                self._rest_at = time.monotonic() + REST_AFTER_SECONDS
        except (Error, OperationalError) as error:
            # Leases run out by themselves, so the next scan loses nothing.
            log.warning("The deadline scan failed and will be repeated: %s", error)
            connection.close()
            return RETRY_SECONDS
        pause = SCAN_SECONDS if time.monotonic() < self._rest_at else RESTING_SCAN_SECONDS
        return min(super().tick(*args, **kwargs), pause)

    def _follow_set_back(self) -> None:
        system_clock.follow_set_back()
        # Celery would send no task until the time of the last came round again.
        for entry in self.schedule.values():
            entry.last_run_at = entry.default_now()
        self.populate_heap()
        self._set_back = False
