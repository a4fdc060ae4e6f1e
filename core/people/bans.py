"""Who is kept from playing: staff ban, and a group's admins bar."""

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from core.models import Bar, Group, Player, Sanction
from core.refusals import Refused, Why


def fingerprint(telegram_id: int) -> str:
    return salted_hmac("dragonbowl.ban", str(telegram_id), algorithm="sha256").hexdigest()


def is_banned(telegram_id: int | None, group: Group) -> bool:
    return _in_force(telegram_id, group).exists()


def is_kept_out(telegram_id: int | None, group: Group) -> bool:
    return is_banned(telegram_id, group) or bars_of(telegram_id, group).exists()


def refuse_if_banned(telegram_id: int | None, group: Group) -> None:
    if longest := _in_force(telegram_id, group).order_by(F("until").desc(nulls_first=True)).first():
        raise Refused(Why.BANNED, until=longest.until)


def bars_of(telegram_id: int | None, group: Group) -> QuerySet[Bar]:
    return Bar.objects.filter(_theirs(telegram_id), group=group)


def _theirs(telegram_id: int | None) -> Q:
    # The id too, so that a new secret key lifts no ban on a known player.
    # As a join, it would make the database read everyone's.
    player = Player.objects.filter(telegram_id=telegram_id or 0)[:1]
    return Q(fingerprint=fingerprint(telegram_id or 0)) | Q(player=player)


def _in_force(telegram_id: int | None, group: Group) -> QuerySet[Sanction]:
    return Sanction.objects.filter(
        _theirs(telegram_id),
        Q(group=None) | Q(group=group),
        Q(until=None) | Q(until__gt=timezone.now()),
        kind=Sanction.Kind.BAN,
        lifted_at=None,
    )
