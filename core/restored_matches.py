"""Matches that a backup brings back. Any may have ended since, and published its secret."""

from django.utils import timezone

from core.competitions.tournaments import entries
from core.finding import readiness
from core.games.protocol import CANCELLED
from core.matches import opening
from core.matches.changes import publish
from core.matches.finish import finish
from core.models import Match, Status
from core.models.locks import locked_match
from core.models.matches import OPEN


def take_stakes_off() -> None:
    """So that nothing can be won by knowing what comes next."""
    for pk in list(Match.objects.filter(status__in=OPEN).values_list("pk", flat=True)):
        with locked_match(pk) as match:
            # With more seated, a new secret would be chosen in the knowledge of all their lucks.
            if match.status == Status.LOBBY and sum(not s.computer for s in match.seated) == 1:
                _renew_secret(match)
            elif match.status == Status.LOBBY or not match.friendly:
                _make_friendly(match)


def _renew_secret(lobby: Match) -> None:
    lobby.secret, lobby.commitment = opening.new_secret()
    if lobby.venue.has_board:
        # No one joins before the new commitment is on screen.
        lobby.unshown_since = timezone.now()
        lobby.decision += 1
    readiness.ask_friend_again(lobby)
    publish(lobby)


def _make_friendly(match: Match) -> None:
    match.friendly, match.restored_after = True, match.move_count
    # It may have been a warning that the lobby is for points.
    match.stakes_changed_at = None
    if entries.is_running_duel(match):
        # Its tournament has it played again.
        finish(match, CANCELLED)
    else:
        publish(match)
