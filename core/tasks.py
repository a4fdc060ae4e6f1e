"""Celery's way in to the services."""

import logging
from collections.abc import Callable

from celery import shared_task

from core.competitions import seasons
from core.competitions.tournaments import rounds
from core.db.retry import DATABASE_ERRORS, reconnecting
from core.finding import search
from core.health import heartbeats
from core.ledger import periods
from core.matches import computer, failures, timeouts
from core.models import Match, Role
from core.people import members
from core.privacy import erasure, retention
from core.reviews import asking, making

log = logging.getLogger(__name__)

CLOCKS_QUEUE = "clocks"
# Apart, so that no amount of thinking can delay a clock.
COMPUTER_QUEUE = "computer"


def dispatch_due() -> int:
    """Returns how many matches were due."""
    due = timeouts.lease_due()
    for match_id, version, for_computer in due:
        task, queue = (think, COMPUTER_QUEUE) if for_computer else (advance, CLOCKS_QUEUE)
        # No retry: if the broker is away, the lease brings the match back.
        task.apply_async((match_id, version), queue=queue, retry=False)
    if next_review := making.lease_due():
        review.apply_async(next_review, queue=COMPUTER_QUEUE, retry=False)
    return len(due)


@shared_task
def advance(match_id: int, version: int) -> None:
    _guarded(timeouts.advance, match_id, version)


@shared_task
def think(match_id: int, version: int) -> None:
    _guarded(computer.take_turn, match_id, version)


@shared_task
def review(match_id: int, starts: int) -> None:
    """The computer's moves that come due meanwhile would wait behind it, so it makes them too."""

    def give_way() -> None:
        for waiting in computer.waiting():
            _guarded(computer.take_turn, *waiting)

    _unless_database_is_away(lambda: making.make(match_id, starts, give_way))


@shared_task
def pulse() -> None:
    _unless_database_is_away(lambda: heartbeats.beat(Role.WORKER))


@shared_task
def pair() -> None:
    _unless_database_is_away(search.pair_waiting)


@shared_task
def forget() -> None:
    _unless_database_is_away(erasure.forget_those_free)


@shared_task
def find_tournaments() -> None:
    """A task for each, so that one which fails holds up no other."""

    def dispatch() -> None:
        for tournament_id in rounds.due():
            advance_tournament.apply_async((tournament_id,), retry=False, expires=10)

    _unless_database_is_away(dispatch)


@shared_task
def advance_tournament(tournament_id: int) -> None:
    _unless_database_is_away(lambda: rounds.advance(tournament_id))


@shared_task
def prune() -> None:
    _unless_database_is_away(heartbeats.prune_updates)
    _unless_database_is_away(members.prune)
    _unless_database_is_away(retention.prune)
    _unless_database_is_away(asking.prune)


@shared_task
def end_seasons() -> None:
    _unless_database_is_away(seasons.end_those_due)


@shared_task
def store_subtotals() -> None:
    _unless_database_is_away(periods.store_subtotals)


def _guarded(service: Callable[[int, int], None], match_id: int, version: int) -> None:
    """Whatever goes wrong, the lease runs out and the match is tried again."""
    try:
        _unless_database_is_away(lambda: service(match_id, version))
    except Exception:
        # The broker may outlive a database that was restored from a backup.
        if Match.objects.filter(pk=match_id).exists():
            log.exception("Match %s could not be advanced", match_id)
            failures.note_failure(match_id)


def _unless_database_is_away(work: Callable[[], object]) -> None:
    """Beat sends every task again later."""
    try:
        reconnecting(work)
    except DATABASE_ERRORS as error:
        log.warning("A task waits for the database: %s", error)
