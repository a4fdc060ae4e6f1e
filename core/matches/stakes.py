"""What is at stake. When a lobby's stakes change, those seated get the chance to leave."""

import math
from datetime import timedelta

from django.utils import timezone

from core.games.registry import policy_of
from core.models import Match
from core.refusals import Refused, Why

# Counted from when the lobby shows the change.
TIME_TO_LEAVE = timedelta(seconds=15)


def is_rated(match: Match) -> bool:
    return policy_of(match.game).rated and not match.friendly


def note_change(lobby: Match) -> None:
    """The caller holds the lock, and publishes."""
    lobby.stakes_changed_at = timezone.now()
    lobby.unshown_since = lobby.unshown_since or lobby.stakes_changed_at
    # So that a frame which was drawn before the change does not count as showing it.
    lobby.decision += 1


def set_friendly(lobby: Match, friendly: bool) -> None:
    if friendly == lobby.friendly or lobby.restored_after is not None:
        return
    lobby.friendly = friendly
    if friendly and sum(seat.player is not None for seat in lobby.seated) == 1:
        # The opener's own doing, with no one else to tell.
        lobby.stakes_changed_at = None
    else:
        note_change(lobby)


def require_time_to_leave(lobby: Match) -> None:
    if lobby.stakes_changed_at is None:
        return
    waited = timedelta(0) if lobby.unshown_since else timezone.now() - lobby.stakes_changed_at
    if timedelta(0) <= waited < TIME_TO_LEAVE:
        seconds = math.ceil((TIME_TO_LEAVE - waited).total_seconds())
        raise Refused(Why.STAKES_JUST_CHANGED, seconds=seconds)


def differ(match: Match, previous: Match) -> bool:
    if match.friendly or previous.friendly:
        return match.friendly != previous.friendly
    return bool(match.rules != previous.rules)
