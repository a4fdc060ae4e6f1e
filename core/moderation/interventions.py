"""What staff may do to a match outside a case."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied, ValidationError

from core.games.protocol import CANCELLED
from core.matches import failures
from core.matches.finish import finish
from core.models import Match
from core.models.locks import locked_match
from core.people import staff
from core.people.staff import require_admin

IN_PLAY = "This match is already in play."
OVER = "This match is already over."


def resume_match(actor: User, match: Match, reason: str) -> None:
    with _open_match(actor, match) as match:
        if not match.set_aside_at:
            raise ValidationError(IN_PLAY)
        failures.resume(match.pk)
        staff.audit(actor, "match_resumed", match, reason)


def cancel_match(actor: User, match: Match, reason: str) -> None:
    """For admins. A moderator stops a match only by deciding a case."""
    require_admin(actor)
    with _open_match(actor, match) as match:
        finish(match, CANCELLED)
        staff.audit(actor, "match_cancelled", match, reason)


@contextmanager
def _open_match(actor: User, match: Match) -> Iterator[Match]:
    with locked_match(match.pk) as match:
        if not staff.may_moderate(actor, match.group):
            raise PermissionDenied
        if not match.is_open:
            raise ValidationError(OVER)
        yield match
