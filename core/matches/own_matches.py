"""The matches that a player sits in."""

from datetime import UTC, datetime

from django.db.models import Q

from core.matches import queued
from core.models import Group, Match, Player, Status
from core.models.matches import OPEN

_NEVER = datetime.max.replace(tzinfo=UTC)


def in_a_group(match: Match) -> bool:
    """Whether it has a board in a group's chat."""
    return not (match.direct or match.group.private)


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
        theirs = theirs.filter(group=chat, direct=False)
    return sorted(
        theirs.select_related("group", "challenged"),
        key=lambda m: (not awaits(m, player), m.status == Status.LOBBY, m.deadline or _NEVER, m.pk),
    )
