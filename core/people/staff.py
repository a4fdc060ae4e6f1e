"""What staff may do, and the log of what they did."""

from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Model

from core.models import AuditEntry, Group, StaffProfile

ADMIN = "Admin"
MODERATOR = "Moderator"


def require_admin(actor: User | None) -> None:
    if actor and role_of(actor) != ADMIN:
        raise PermissionDenied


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
    rows = StaffProfile.objects.filter(user=user).values_list("all_groups", "groups")
    if any(all_groups for all_groups, _ in rows):
        return None
    return {group for _, group in rows if group}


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
