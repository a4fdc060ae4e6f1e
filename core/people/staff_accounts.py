"""Staff accounts. An actor of None is a command on the server, which may do anything."""

import secrets
from collections.abc import Collection
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.models import Group as RoleGroup
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from core.models import Case, Group, StaffProfile
from core.people import staff
from core.people.staff import require_admin

ROLES = (staff.ADMIN, staff.MODERATOR)


@transaction.atomic
def add_account(
    actor: User | None,
    name: str,
    role: str,
    groups: Collection[Group] = (),
    all_groups: bool | None = None,
) -> tuple[User, str]:
    """Returns the account and its password, which is kept nowhere.

    A caller that leaves out both `groups` and `all_groups` asks for all groups.
    """
    _take_turn(actor)
    user = User(username=User.normalize_username(name), is_staff=True)
    password = _give_password(user)
    user.clean_fields()
    if User.objects.filter(username__iexact=user.username).exists():
        raise ValidationError({"username": "A staff member already has this name."})
    user.save()
    _assign(user, role, groups, all_groups)
    staff.audit(actor, "staff_added", user, name=user.username, **_standing(user))
    return user, password


@transaction.atomic
def change_account(
    actor: User | None,
    user: User,
    role: str,
    groups: Collection[Group] = (),
    active: bool = True,
    all_groups: bool | None = None,
) -> None:
    """Accounts are switched off, never deleted, since the audit log names them."""
    _take_turn(actor)
    if user == actor and (role != staff.ADMIN or not active):
        # This is also what keeps one admin on the site.
        field = "role" if active else "active"
        raise ValidationError({field: "You cannot take away your own access. Ask another admin."})
    user = User.objects.get(pk=user.pk)
    before = _standing(user)
    user.is_staff, user.is_active = True, active
    user.is_superuser = user.is_superuser and role == staff.ADMIN
    user.save(update_fields=["is_staff", "is_active", "is_superuser"])
    _assign(user, role, groups, all_groups)
    changes = {
        key: [before[key], new] for key, new in _standing(user).items() if new != before[key]
    }
    if changes:
        staff.audit(actor, "staff_changed", user, name=user.username, changes=changes)
    # On the way back in too: they may have been switched off with their sessions left.
    if "active" in changes:
        end_sessions(user)
    _free_cases(actor, user)


def end_sessions(user: User, spared: str | None = None) -> None:
    """Only staff have sessions, so there are few to read."""
    live = Session.objects.filter(expire_date__gt=timezone.now()).exclude(pk=spared)
    theirs = [each.pk for each in live if each.get_decoded().get(SESSION_KEY) == str(user.pk)]
    Session.objects.filter(pk__in=theirs).delete()


@transaction.atomic
def renew_password(actor: User | None, user: User) -> str:
    """Also logs them out everywhere."""
    require_admin(actor)
    password = _give_password(user)
    user.save(update_fields=["password"])
    staff.audit(actor, "staff_password_renewed", user, name=user.username)
    return password


def given_role(user: User) -> str | None:
    """Unlike `staff.role_of`, also for an account that is switched off."""
    names = {staff.ADMIN} if user.is_superuser else {role.name for role in user.groups.all()}
    return next((role for role in ROLES if role in names), None)


def chosen_groups(user: User) -> list[Group]:
    return list(user.profile.groups.all()) if hasattr(user, "profile") else []


def has_all_groups(user: User) -> bool:
    """Whether they were made a moderator of every group, switched off or not."""
    return hasattr(user, "profile") and user.profile.all_groups


def queue_up() -> None:
    """Waits for other changes to the staff, and holds them off until the transaction ends."""
    RoleGroup.objects.select_for_update().get_or_create(name=staff.ADMIN)


def _take_turn(actor: User | None) -> None:
    """One staff change at a time, so two admins cannot each demote the other."""
    queue_up()
    require_admin(User.objects.get(pk=actor.pk) if actor else None)


def _free_cases(actor: User | None, user: User) -> None:
    """Their claims on the open cases that they can no longer decide."""
    if (groups := staff.moderated_groups(user)) is None:
        return
    claimed = Case.objects.filter(moderator=user, status=Case.Status.OPEN)
    for case in claimed.exclude(group__in=groups).select_for_update(no_key=True):
        case.moderator = None
        case.save(update_fields=["moderator"])
        staff.audit(actor, "case_released", case, f"{user} can no longer decide it.")


def _give_password(user: User) -> str:
    password = secrets.token_urlsafe(15)
    user.set_password(password)
    return password


def _assign(user: User, role: str, groups: Collection[Group], all_groups: bool | None) -> None:
    if role not in ROLES:
        raise ValidationError({"role": "Choose Admin or Moderator."})
    if groups and role == staff.ADMIN:
        raise ValidationError({"groups": "An admin sees every group. Only moderators are limited."})
    if groups and all_groups:
        raise ValidationError({"groups": "Choose all groups or some groups, not both."})
    everywhere = role == staff.MODERATOR and (not groups if all_groups is None else all_groups)
    user.groups.set([RoleGroup.objects.get_or_create(name=role)[0]])
    user.profile, _ = StaffProfile.objects.update_or_create(
        user=user, defaults={"all_groups": everywhere}
    )
    user.profile.groups.set(groups)


def _standing(user: User) -> dict[str, Any]:
    groups = ", ".join(str(pk) for pk in sorted(group.pk for group in chosen_groups(user)))
    role = given_role(user)
    unchosen = "all" if role == staff.ADMIN or has_all_groups(user) else "none"
    return {"role": role, "groups": groups or unchosen, "active": user.is_active}
