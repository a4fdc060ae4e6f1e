"""The matches that a player sits in."""

from datetime import UTC, datetime

from django.db.models import Q

from core.matches import queued
from core.models import Group, Match, Player, Status
from core.models.matches import OPEN
from core.models.venue import with_board

_NEVER = datetime.max.replace(tzinfo=UTC)


def awaits(match: Match, player: Player) -> bool:
    """Whether it is their turn, or a challenge to them."""
    if match.status == Status.LOBBY:
        return match.challenged_id == player.pk
    return any(seat.player_id == player.pk for seat in queued.awaited(match))


def matches_of(player: Player, chat: Group) -> list[Match]:
    """A group's own or, in private, those anywhere. First come those that await the player."""
    seated = Match.objects.filter(status__in=OPEN, seats__player=player, seats__left=False)
    theirs = Match.objects.filter(Q(pk__in=seated) | Q(status=Status.LOBBY, challenged=player))
    if not chat.private:
        theirs = theirs.filter(with_board(), group=chat)
    return sorted(
        theirs.select_related("group", "challenged"),
        key=lambda m: (not awaits(m, player), m.status == Status.LOBBY, m.deadline or _NEVER, m.pk),
    )
