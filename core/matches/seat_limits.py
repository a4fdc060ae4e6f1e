"""How many matches a player may sit in at once in one group, and which they do."""

from datetime import UTC, datetime

from django.db.models import Q

from core.matches import queued
from core.models import Group, Match, Player, Status
from core.models.matches import OPEN
from core.refusals import Refused, Why

# A clock of this many seconds or more is slow.
SLOW_CLOCK = 10 * 60
SLOW_DUELS = 10
_NEVER = datetime.max.replace(tzinfo=UTC)


def require_room(match: Match, player: Player) -> None:
    """One match of each game; for a duel, that is beside the slow ones."""
    own = match.group.matches.filter(
        game=match.game,
        direct=match.direct,
        status__in=OPEN,
        seats__player=player,
        seats__left=False,
    )
    if match.engine.max_seats > 2:
        if own.exists():
            raise Refused(Why.SEATED_ELSEWHERE)
    elif match.clock < SLOW_CLOCK:
        if own.filter(clock__lt=SLOW_CLOCK).exists():
            raise Refused(Why.IN_A_FAST_DUEL, game=match.game)
    elif own.filter(clock__gte=SLOW_CLOCK).count() >= SLOW_DUELS:
        raise Refused(Why.TOO_MANY_SLOW_DUELS, duels=SLOW_DUELS)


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
