"""Celery's way in to the services."""

import logging
from collections.abc import Callable

from celery import shared_task
from django.db import InterfaceError, OperationalError, connection

from core.models import Role
from core.services import clocks, computer, failures, forgetting, pulses

log = logging.getLogger(__name__)

CLOCKS_QUEUE = "clocks"
# Apart, so that no amount of thinking can delay a clock.
COMPUTER_QUEUE = "computer"


def dispatch_due() -> None:
    for match_id, version, for_computer in clocks.lease_due():
        task, queue = (think, COMPUTER_QUEUE) if for_computer else (advance, CLOCKS_QUEUE)
        # No retry: if the broker is away, the lease brings the match back.
        task.apply_async((match_id, version), queue=queue, retry=False)


@shared_task
def advance(match_id: int, version: int) -> None:
    _guarded(clocks.advance, match_id, version)


@shared_task
def think(match_id: int, version: int) -> None:
    _guarded(computer.take_turn, match_id, version)


@shared_task
def pulse() -> None:
    connection.close_if_unusable_or_obsolete()
    pulses.beat(Role.WORKER)


@shared_task
def forget() -> None:
    forgetting.forget_those_free()


@shared_task
def prune() -> None:
    pulses.prune_arrivals()


def _guarded(service: Callable[[int, int], None], match_id: int, version: int) -> None:
    """Whatever goes wrong, the lease runs out and the match is tried again."""
    try:
        service(match_id, version)
    except (OperationalError, InterfaceError) as error:
        log.warning("Match %s waits for the database: %s", match_id, error)
        connection.close()
    except Exception:
        log.exception("Match %s could not be advanced", match_id)
        failures.note_failure(match_id)
