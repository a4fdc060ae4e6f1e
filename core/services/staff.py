"""What staff may do, and the log of what they did."""

from typing import Any

from django.contrib.auth.models import User
from django.db.models import Model

from core.models import AuditEntry, Group, StaffProfile

ADMIN = "Admin"
MODERATOR = "Moderator"


def role_of(user: User) -> str | None:
    if not (user.is_active and user.is_staff):
        return None
    if user.is_superuser:
        return ADMIN
    names = {group.name for group in user.groups.all()}
    return next((role for role in (ADMIN, MODERATOR) if role in names), None)


def moderated_groups(user: User) -> set[int] | None:
    """The ids of the groups whose cases this user may handle; None for all."""
    role = role_of(user)
    if role != MODERATOR:
        return None if role == ADMIN else set()
    chosen = StaffProfile.groups.through.objects.filter(staffprofile__user=user)
    return set(chosen.values_list("group", flat=True)) or None


def may_moderate(user: User, group: Group) -> bool:
    groups = moderated_groups(user)
    return groups is None or group.pk in groups


def audit(
    actor: User | None, action: str, subject: Model | None = None, reason: str = "", **details: Any
) -> None:
    """Call it inside the transaction that makes the change."""
    AuditEntry.objects.create(
        actor=actor,
        action=action,
        subject_type=subject._meta.model_name or "" if subject else "",
        subject_id=str(subject.pk) if subject else "",
        reason=reason,
        details=details,
    )
