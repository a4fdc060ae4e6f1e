"""Who is in a group: whom the bot has seen there, under what username, and who was thrown out."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.models import Expulsion, Group, Player, SeenMember
from core.people import groups, players
from core.people.bans import fingerprint
from core.refusals import Refused, Why

EXPULSION_KEPT = timedelta(days=30)

SEEN_KEPT = timedelta(days=90)
# So that a talkative member costs one write a day.
RENEWED_AFTER = timedelta(days=1)


def note_expulsion(group: Group, telegram_id: int) -> None:
    group.expulsions.create(fingerprint=fingerprint(telegram_id))


def note_departure(group: Group, telegram_id: int) -> None:
    group.seen_members.filter(telegram_id=telegram_id).delete()
    group.subscriptions.filter(player__telegram_id=telegram_id).delete()


def note_return(group: Group, telegram_id: int) -> None:
    if is_expelled(group, telegram_id):
        group.expulsions.filter(fingerprint=fingerprint(telegram_id)).delete()


def require_member(group: Group, telegram_id: int, member: bool | None) -> None:
    """`member` is Telegram's word. Without it, the last that the bot saw of them decides."""
    if member:
        note_return(group, telegram_id)
    elif member is False or is_expelled(group, telegram_id):
        raise Refused(Why.NOT_A_MEMBER)


def is_expelled(group: Group, telegram_id: int) -> bool:
    return bool(_expulsions(group.pk, fingerprint(telegram_id), timezone.now() - EXPULSION_KEPT))


@prepared
def _expulsions(group_id: int, hashed: str, since: datetime) -> QuerySet[Expulsion, tuple[int]]:
    theirs = Expulsion.objects.filter(group=group_id, fingerprint=hashed)
    return theirs.filter(at__gte=since).values_list("pk")


def is_noted(username: str | None) -> bool:
    """Of a non-player with no username, only ALLOWED_GROUPS needs to know."""
    return bool(username or settings.ALLOWED_GROUPS)


def note_seen(chat_id: int, telegram_id: int, username: str | None) -> None:
    """A username changes, or changes hands, everywhere at once: any chat can tell of that."""
    now, hashed = timezone.now(), players.hash_username(username) if username else ""
    seen = _seen(telegram_id)
    here = [row for row in seen if chat_id in (row.group.chat_id, row.group.former_chat_id)]
    if any(row.username_hash == hashed and row.seen_at > now - RENEWED_AFTER for row in here):
        return
    # A player who has left a lobby has no seat by which its moderators could find them.
    noted = is_noted(username) or players.with_id(telegram_id)
    if not (noted or seen):
        return
    theirs = SeenMember.objects.filter(telegram_id=telegram_id)
    if not noted:
        theirs.delete()
        return
    if username:
        others = SeenMember.objects.filter(username_hash=hashed).exclude(telegram_id=telegram_id)
        others.update(username_hash="")
    if any(row.username_hash != hashed for row in seen):
        theirs.update(username_hash=hashed)
    if here:
        theirs.filter(pk__in=[row.pk for row in here]).update(seen_at=now)
    elif chat_id < 0 and (group := groups.find(chat_id)):
        group.seen_members.create(telegram_id=telegram_id, username_hash=hashed)


@prepared
def _seen(telegram_id: int) -> QuerySet[SeenMember]:
    return SeenMember.objects.filter(telegram_id=telegram_id).select_related("group")


def bearer_of(group: Group, username: str) -> int | None:
    """The Telegram id of the member who was last seen with it."""
    recent = group.seen_members.filter(seen_at__gt=timezone.now() - SEEN_KEPT)
    found = recent.filter(username_hash=players.hash_username(username))
    return found.values_list("telegram_id", flat=True).first()


def player_called(group: Group, username: str) -> Player | None:
    """Someone who has never played goes by their username until they do."""
    if telegram_id := bearer_of(group, username):
        return players.find_or_add(telegram_id, username, group.language, username)
    return None


def prune() -> None:
    SeenMember.objects.filter(seen_at__lte=timezone.now() - SEEN_KEPT).delete()
