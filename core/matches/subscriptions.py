"""Telling players, in private, that a table has opened in their group."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.matches import admission
from core.models import Group, Match, Notice, NoticeKind, Player, Status, Subscription

QUIET_FOR = timedelta(hours=1)


@transaction.atomic
def ask(group: Group, player: Player, always: bool, member: bool | None) -> None:
    """Asked in the group, so that no outsider can. It counts once it is confirmed."""
    admission.require_welcome(group, player, member)
    if not of(player, group.pk).update(always=always):
        group.subscriptions.create(player=player, always=always)


def confirm(player: Player, group_id: int) -> Subscription | None:
    """They have written in private chat. None if they never asked in that group."""
    of(player, group_id).update(confirmed=True)
    return of(player, group_id).select_related("group").first()


def stop(player: Player, group_id: int) -> None:
    of(player, group_id).delete()


def of(player: Player, group_id: int) -> QuerySet[Subscription]:
    return player.subscriptions.filter(group=group_id)


def announce(match: Match) -> None:
    """A table has just been opened. Each notice has to pass `claim` when its turn comes."""
    if _open_to_all(match):
        due = {pk for (pk,) in _players_due(match.group_id, timezone.now() - QUIET_FOR)}
        Notice.objects.bulk_create(
            Notice(kind=NoticeKind.TABLE_OPENED, player_id=pk, match=match)
            for pk in due - {match.opener_id}
        )


def claim(match: Match, player: Player) -> Subscription | None:
    """Uses up the hour, or the one time, unless the player could not sit down there now."""
    theirs = _due(match.group_id, timezone.now() - QUIET_FOR).filter(player=player)
    subscription = theirs.first()
    if not (subscription and _open_to_all(match)) or match.seat_of(player.telegram_id or 0):
        return None
    if admission.refusal(match, player, admission.Way.JOINING):
        return None
    if subscription.always:
        theirs.update(told_at=timezone.now())
    else:
        theirs.delete()
    return subscription


@prepared
def _players_due(group_id: int, untold_since: datetime) -> QuerySet[Subscription, tuple[int]]:
    return _due(group_id, untold_since).values_list("player")


def _due(group_id: int, untold_since: datetime) -> QuerySet[Subscription]:
    confirmed = Subscription.objects.filter(group=group_id, confirmed=True)
    return confirmed.filter(Q(told_at=None) | Q(told_at__lte=untold_since))


def _open_to_all(match: Match) -> bool:
    return match.status == Status.LOBBY and not match.challenged_id
