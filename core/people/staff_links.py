"""Linking a staff account to its owner's Telegram account, with a code that works once."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from core.models import LinkCode, Player, StaffProfile
from core.people import staff

CODE_LIFE = timedelta(minutes=10)


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode(errors="replace")).hexdigest()


@transaction.atomic
def new_code(user: User) -> str:
    """Replaces any earlier code. Only its hash is kept."""
    code = secrets.token_hex(12)
    fresh = {"digest": _digest(code), "expires_at": timezone.now() + CODE_LIFE}
    LinkCode.objects.update_or_create(user=user, defaults=fresh)
    staff.audit(user, "link_code_made", user)
    return code


@transaction.atomic
def link(code: str, player: Player) -> User | None:
    """The staff member now linked, or None for a code that is wrong, used or old."""
    codes = LinkCode.objects.select_for_update().filter(expires_at__gt=timezone.now())
    found = codes.filter(digest=_digest(code)).first()
    if found is None or staff.role_of(found.user) is None:
        return None
    found.delete()
    StaffProfile.objects.update_or_create(user=found.user, defaults={"player": player})
    staff.audit(found.user, "telegram_linked", found.user, player=player.pk)
    return found.user


@transaction.atomic
def unlink(user: User) -> None:
    LinkCode.objects.filter(user=user).delete()
    if StaffProfile.objects.filter(user=user, player__isnull=False).update(player=None):
        staff.audit(user, "telegram_unlinked", user)


def linked_player(user: User) -> Player | None:
    linked = StaffProfile.objects.filter(user=user, player__telegram_id__isnull=False).first()
    return linked.player if linked else None
