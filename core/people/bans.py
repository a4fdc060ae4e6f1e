"""Who is kept from playing: staff ban, and a group's admins bar."""

from datetime import datetime

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.db.prepared import prepared
from core.models import Bar, Group, Player, Sanction
from core.refusals import Refused, Why


def fingerprint(telegram_id: int) -> str:
    return salted_hmac("dragonbowl.ban", str(telegram_id), algorithm="sha256").hexdigest()


def is_banned(telegram_id: int | None, group: Group) -> bool:
    return bool(_bans(*_marks(telegram_id), group.pk, timezone.now()))


def is_barred(telegram_id: int | None, group: Group) -> bool:
    return bool(_bars(*_marks(telegram_id), group.pk))


def is_kept_out(telegram_id: int | None, group: Group) -> bool:
    return is_banned(telegram_id, group) or is_barred(telegram_id, group)


def refuse_if_banned(telegram_id: int | None, group: Group) -> None:
    for (until,) in _bans(*_marks(telegram_id), group.pk, timezone.now()):
        raise Refused(Why.BANNED, until=until)


def bars_of(telegram_id: int | None, group: Group) -> QuerySet[Bar]:
    return Bar.objects.filter(_theirs(*_marks(telegram_id)), group=group)


def _marks(telegram_id: int | None) -> tuple[int, str]:
    """The id too, so that a new secret key lifts no ban on a known player."""
    return telegram_id or 0, fingerprint(telegram_id or 0)


def _theirs(telegram_id: int, hashed: str) -> Q:
    # As a join, it would make the database read everyone's.
    return Q(fingerprint=hashed) | Q(player=Player.objects.filter(telegram_id=telegram_id)[:1])


@prepared
def _bars(telegram_id: int, hashed: str, group_id: int) -> QuerySet[Bar, tuple[int]]:
    return Bar.objects.filter(_theirs(telegram_id, hashed), group=group_id).values_list("pk")


@prepared
def _bans(
    telegram_id: int, hashed: str, group_id: int, now: datetime
) -> QuerySet[Sanction, tuple[datetime | None]]:
    """The ends of those in force, longest first."""
    in_force = Sanction.objects.filter(
        _theirs(telegram_id, hashed),
        Q(group=None) | Q(group=group_id),
        Q(until=None) | Q(until__gt=now),
        kind=Sanction.Kind.BAN,
        lifted_at=None,
    )
    return in_force.order_by(F("until").desc(nulls_first=True)).values_list("until")
