"""A match that keeps raising is set aside, so that the rest go on."""

from django.utils import timezone

from core.matches import deadlines
from core.matches.changes import publish
from core.models.locks import locked_match

FAILURES_ALLOWED = 5


def note_failure(match_id: int) -> None:
    with locked_match(match_id) as match:
        if not match.is_open or match.set_aside_at:
            return
        match.failures += 1
        if match.failures < FAILURES_ALLOWED:
            match.save(update_fields=["failures"])
            return
        match.set_aside_at, match.due_at = timezone.now(), None
        publish(match)


def resume(match_id: int) -> None:
    """Puts a match that was set aside back in play, with a fresh clock."""
    with locked_match(match_id) as match:
        if not match.set_aside_at:
            return
        now = timezone.now()
        match.failures, match.set_aside_at, match.due_at = 0, None, now
        if match.deadline:
            match.deadline = now + deadlines.full_time(match)
            match.unshown_since, match.unreachable_since = now, None
        publish(match)
