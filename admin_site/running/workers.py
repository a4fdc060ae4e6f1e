"""Celery's workers and beat, each on a thread of its own."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from celery import Celery, beat
from celery.worker import WorkController, state
from django.conf import settings
from django.db import connection
from kombu.transport import memory

from admin_site.beat import ClockScheduler
from admin_site.celery import app
from core.db.notifications import listening_here
from core.matches import changes
from core.reviews import asking
from core.tasks import CLOCKS_QUEUE, COMPUTER_QUEUE

QUEUES = (CLOCKS_QUEUE, COMPUTER_QUEUE)
# Within the ten seconds that a container gets before it is killed.
STOP_SECONDS = 8

OnEnd = Callable[[], None]


@contextmanager
def running(on_end: OnEnd = lambda: None) -> Iterator[None]:
    """Workers and beat together. `on_end` is called when any of their threads ends."""
    with working(QUEUES, 1, on_end), beating(on_end):
        yield


@contextmanager
def working(queues: Sequence[str], concurrency: int, on_end: OnEnd) -> Iterator[None]:
    """Each queue has workers of its own, so that a thinking computer never holds up a clock."""
    threads = [
        _start(queue, _worker(queue).start, on_end) for queue in queues for _ in range(concurrency)
    ]
    shared: Any = state
    try:
        yield
    finally:
        # How Celery asks its workers to finish the task in hand and stop.
        shared.should_stop = 0
        _join(threads)
        shared.should_stop = None


@contextmanager
def beating(on_end: OnEnd) -> Iterator[None]:
    clock = beat.Service(app, scheduler_cls=ClockScheduler)
    scheduler: Any = clock.scheduler
    thread = _start("beat", clock.start, on_end)
    try:
        with (
            listening_here(changes.CHANNEL, lambda _: scheduler.wake()),
            listening_here(changes.BOARDS_CHANNEL, lambda _: scheduler.wake()),
            listening_here(asking.CHANNEL, lambda _: scheduler.wake()),
        ):
            yield
    finally:
        clock.stop()
        scheduler.wake()
        _join([thread])


class WaitingTransport(memory.Transport):
    """The in-memory broker, for a worker that sleeps until its one queue has a task."""

    class Channel(memory.Channel):
        def _get_many(self: Any, queues: Sequence[str], timeout: float | None = None) -> None:
            [queue] = queues
            self.connection._deliver(self._queue_for(queue).get(timeout=timeout), queue)


def _worker(queue: str) -> Any:
    # An application for each, because Celery keeps the choice of queues on the application.
    own = Celery(app.main, set_as_current=False)
    own.conf.update(app.conf)
    if not settings.REDIS_URL:
        own.conf.broker_transport = f"{__name__}:WaitingTransport"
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


def _start(name: str, work: Callable[[], object], on_end: OnEnd) -> threading.Thread:
    def run() -> None:
        try:
            work()
        finally:
            connection.close()
            on_end()

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread


def _join(threads: list[threading.Thread]) -> None:
    give_up_at = time.monotonic() + STOP_SECONDS
    for thread in threads:
        thread.join(max(0, give_up_at - time.monotonic()))
