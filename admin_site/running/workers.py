"""Celery's workers and beat as threads, for running everything in one process."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from celery import Celery, beat
from celery.worker import WorkController, state
from django.db import connection

from admin_site.beat import ClockScheduler
from admin_site.celery import app
from core.tasks import CLOCKS_QUEUE, COMPUTER_QUEUE

STOP_SECONDS = 5


@contextmanager
def running() -> Iterator[None]:
    """One worker for each queue, so that a thinking computer never holds up a clock."""
    clock = beat.Service(app, scheduler_cls=ClockScheduler)
    threads = [_start(queue, _worker(queue).start) for queue in (CLOCKS_QUEUE, COMPUTER_QUEUE)]
    threads.append(_start("beat", clock.start))
    shared: Any = state
    try:
        yield
    finally:
        clock.stop()
        # How Celery asks its workers to finish the task in hand and stop.
        shared.should_stop = 0
        for thread in threads:
            thread.join(STOP_SECONDS)
        shared.should_stop = None


def _worker(queue: str) -> Any:
    # An application for each, because Celery keeps the choice of queues on the application.
    own = Celery(app.main, set_as_current=False)
    own.conf.update(app.conf)
    return WorkController(
        app=own,
        hostname=f"{queue}@dragonbowl",
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        # Celery has one event loop for the whole process, which two workers cannot share.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )


def _start(name: str, work: Callable[[], object]) -> threading.Thread:
    def run() -> None:
        try:
            work()
        finally:
            connection.close()

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
