"""Which groups, and so which people, may use the bot, as the operator has set in ALLOWED_GROUPS."""

from django.conf import settings
from django.db.models import Q
from django.utils import timezone

from core.models import Group, Match, Offer, Player, SeenMember
from core.models.matches import OPEN
from core.people import groups, members
from core.refusals import Refused, Why


def allows(chat_id: int) -> bool:
    """Private chats are always allowed, and a supergroup also by the id that it had before."""
    listed = settings.ALLOWED_GROUPS
    if not listed or chat_id > 0 or chat_id in listed:
        return True
    ids = groups.at(chat_id).values_list("chat_id", "former_chat_id").first()
    return not listed.isdisjoint(ids or ())


def require_allowed(chat_id: int) -> None:
    if not allows(chat_id):
        raise Refused(Why.GROUP_NOT_ALLOWED, chat_id=chat_id)


def require_allowed_or_playing(chat_id: int) -> None:
    """A group that is taken off the list finishes the matches that it has."""
    if not (allows(chat_id) or groups.at(chat_id).filter(matches__status__in=OPEN).exists()):
        raise Refused(Why.GROUP_NOT_ALLOWED, chat_id=chat_id)


def require_member_or_friend(player: Player, match: Match) -> None:
    """For play outside groups. A friend has accepted a member's invitation, or is accepting it."""
    if not settings.ALLOWED_GROUPS or _is_member(player):
        return
    invitations = Match.objects.filter(
        Q(pk=match.pk) | Q(pk__in=player.seats.values("match")), offer__kind=Offer.Kind.INVITATION
    )
    if not any(map(_is_member, Player.objects.filter(pk__in=invitations.values("opener")))):
        raise Refused(Why.PLAYER_NOT_ALLOWED)


def _is_member(player: Player) -> bool:
    """Seen or seated in a listed group, and not thrown out of it."""
    listed, telegram_id = settings.ALLOWED_GROUPS, player.telegram_id or 0
    seen = SeenMember.objects.filter(telegram_id=telegram_id)
    # An older seat could outlast the memory of their being thrown out.
    seats = player.seats.filter(match__opened_at__gt=timezone.now() - members.EXPULSION_KEPT)
    theirs = Group.objects.filter(
        Q(chat_id__in=listed) | Q(former_chat_id__in=listed),
        Q(pk__in=seen.values("group")) | Q(pk__in=seats.values("match__group")),
    )
    return any(not members.is_expelled(group, telegram_id) for group in theirs)
