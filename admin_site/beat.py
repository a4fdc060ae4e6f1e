"""Beat, which scans the deadlines itself so that scans never pile up in a queue."""

import logging
import threading
import time
from collections.abc import Callable
from typing import Any

from celery.beat import Scheduler, SchedulingError
from django.conf import settings
from django.db import Error, connection
from kombu.exceptions import OperationalError

from core import tasks
from core.competitions.tournaments import rounds
from core.finding import search
from core.health import heartbeats, system_clock
from core.matches import timeouts
from core.models import Role

log = logging.getLogger(__name__)

# Quick while anything has been due lately, since a player may be waiting for the computer.
SCAN_SECONDS = 0.1
RESTING_SCAN_SECONDS = 0.4
REST_AFTER_SECONDS = 120
HEARTBEAT_SECONDS = 5
RETRY_SECONDS = 1
# These tasks nearly always find nothing to do, and asking costs less than sending one.
HAS_WORK: dict[str, Callable[[], object]] = {"pair": search.has_two, "tournaments": rounds.due}


class ClockScheduler(Scheduler):
    _next_heartbeat = 0.0
    _rest_at = 0.0
    _set_back = False
    _sent_task = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._watch = system_clock.Watch()
        self._woken = threading.Event()

    def wake(self) -> None:
        """From any thread."""
        self._woken.set()

    def adjust(self, n: Any, drift: float = 0) -> Any:
        """Celery's own wakes 10 ms before each task and spins, with a scan at every turn."""
        return n

    def apply_entry(self, entry: Any, producer: Any = None) -> None:
        """Celery's own logs two whole stacks for every task that finds the broker away."""
        try:
            if entry.name not in HAS_WORK or HAS_WORK[entry.name]():
                self.apply_async(entry, producer=producer, advance=False)
        except (SchedulingError, Error) as error:
            log.warning("The %s task was not sent: %s", entry.name, error.__context__ or error)

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        # While matches keep changing, a scan for each change would cost more than the usual ones.
        quiet = settings.ONE_PROCESS and not self._woken.is_set()
        self._woken.clear()
        self._set_back |= self._watch.was_set_back()
        try:
            if self._set_back:
                self._follow_set_back()
            if time.monotonic() >= self._next_heartbeat:
                heartbeats.beat(Role.BEAT)
                self._next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
            # A tick that has sent a task is followed at once by the next.
            if not (quiet and self._sent_task) and tasks.dispatch_due():
                self._rest_at = time.monotonic() + REST_AFTER_SECONDS
            resting, until_task = time.monotonic() >= self._rest_at, super().tick(*args, **kwargs)
            self._sent_task = not until_task
            if resting and quiet and until_task and (until_due := timeouts.seconds_until_due()) > 0:
                self._woken.wait(min(until_due, until_task))
                return 0
        except (Error, OperationalError) as error:
            # Leases run out by themselves, so the next scan loses nothing.
            log.warning("The deadline scan failed and will be repeated: %s", error)
            connection.close()
            return RETRY_SECONDS
        return min(until_task, RESTING_SCAN_SECONDS if resting else SCAN_SECONDS)

    def _follow_set_back(self) -> None:
        system_clock.follow_set_back()
        # Celery would send no task until the time of the last came round again.
        for entry in self.schedule.values():
            entry.last_run_at = entry.default_now()
        self.populate_heap()
        self._set_back = False
