"""Being forgotten is no way to shed losses and play on for points."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet, Sum
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.db.prepared import prepared
from core.models import CoolingOff, Player, Season, SeasonScore

LENGTH = timedelta(days=7)


def is_behind(player: Player) -> bool:
    """Whether their points are below zero in any group, in all or in its running season."""
    net: Counter[int] = Counter()
    net.update(dict(player.received.values_list("group").annotate(Sum("amount"))))
    net.subtract(dict(player.paid.values_list("group").annotate(Sum("amount"))))
    scores = SeasonScore.objects.filter(player=player, season__status=Season.Status.RUNNING)
    in_seasons = dict(scores.values_list("season").annotate(Sum("points")))
    return any(points < 0 for points in (*net.values(), *in_seasons.values()))


def begin(player: Player) -> None:
    CoolingOff.objects.update_or_create(
        fingerprint=_fingerprint(player), defaults={"until": timezone.now() + LENGTH}
    )


def until(players: Iterable[Player | None]) -> datetime | None:
    """When all of them may play for points again; None if they may now."""
    theirs = [_fingerprint(player) for player in players if player]
    return max((end for (end,) in _ends(timezone.now(), *theirs)), default=None) if theirs else None


@prepared
def _ends(now: datetime, *fingerprints: str) -> QuerySet[CoolingOff, tuple[datetime]]:
    # Not `fingerprint__in`, which takes no blanks.
    any_of = Q(*(Q(fingerprint=each) for each in fingerprints), _connector=Q.OR)
    return CoolingOff.objects.filter(any_of, until__gt=now).values_list("until")


def prune() -> None:
    CoolingOff.objects.filter(until__lte=timezone.now()).delete()


def _fingerprint(player: Player) -> str:
    # Salted apart from a ban's, whose row names the player that they were.
    salt = "dragonbowl.cooling-off"
    return salted_hmac(salt, str(player.telegram_id), algorithm="sha256").hexdigest()
