from importlib import import_module
from io import StringIO
from unittest.mock import patch

import pytest
from django.apps import apps
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.management import CommandError, call_command

from admin_site.parts.wording import page_url
from core.models import AuditEntry, StaffProfile
from core.people import staff, staff_accounts


def addstaff(*words):
    said = StringIO()
    call_command("addstaff", *map(str, words), stdout=said)
    return said.getvalue()


def named(name):
    return User.objects.get(username=name)


def test_the_command_adds_a_member_and_prints_the_password_once(den, pond):
    said = addstaff("mole", "--role", "moderator", "--group", den.chat_id, pond.pk)
    password = said.split()[-1]

    assert staff.moderated_groups(named("mole")) == {den.pk, pond.pk}
    assert password not in addstaff("mole", "--role", "admin")
    assert named("mole").check_password(password)
    assert staff.role_of(named("mole")) == staff.ADMIN
    assert [*AuditEntry.objects.order_by("pk").values_list("action", "actor")] == [
        ("staff_added", None),
        ("staff_changed", None),
    ]


def test_a_new_password_does_not_widen_a_moderators_reach(badger, den):
    password = addstaff("badger", "--role", "moderator", "--new-password").split()[-1]

    assert named("badger").check_password(password)
    assert staff.moderated_groups(badger) == {den.pk}
    addstaff("badger", "--role", "moderator", "--all-groups")
    assert staff.moderated_groups(badger) is None


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["mole", "--role", "moderator", "--group", "-5"], "no group -5"),
        (["mole", "--role", "admin", "--group", "-1001234567890"], "every group"),
        (["two words", "--role", "admin"], "valid username"),
    ],
)
def test_a_refused_command_adds_no_one(den, words, complaint):
    with pytest.raises(CommandError, match=complaint):
        addstaff(*words)
    assert not User.objects.exists()


def test_an_admin_adds_a_moderator_on_the_site(as_admin, den):
    sent = {"username": "mole", "role": staff.MODERATOR, "groups": [den.pk]}

    page = as_admin.post("/admin/auth/user/add/", sent)

    assert named("mole").check_password(page.context["password"])
    assert "no-store" in page["Cache-Control"]
    assert staff.moderated_groups(named("mole")) == {den.pk}
    assert "already has" in as_admin.post("/admin/auth/user/add/", sent | {"username": "MOLE"}).text


def test_a_member_who_is_switched_off_is_out_at_once(as_admin, visit, badger, den):
    theirs = visit(badger)

    as_admin.post(page_url(badger, "role"), {"role": staff.MODERATOR, "groups": [den.pk]})

    assert theirs.get("/admin/").status_code == 302
    changes = AuditEntry.objects.get(action="staff_changed").details["changes"]
    assert changes == {"active": [True, False]}


def test_a_superuser_who_is_made_a_moderator_is_one(as_admin):
    root = User.objects.create_superuser("root")
    as_admin.post(
        page_url(root, "role"), {"role": staff.MODERATOR, "active": "on", "all_groups": "on"}
    )
    assert staff.role_of(named("root")) == staff.MODERATOR


@pytest.mark.parametrize(
    "sent", [{"role": "Moderator", "active": "on", "all_groups": "on"}, {"role": "Admin"}]
)
def test_an_admin_cannot_shut_themselves_out(as_admin, owl, sent):
    assert "your own access" in as_admin.post(page_url(owl, "role"), sent).text
    assert staff.role_of(named("owl")) == staff.ADMIN


def test_two_admins_cannot_each_switch_the_other_off(owl):
    stoat, _ = staff_accounts.add_account(None, "stoat", staff.ADMIN)
    staff_accounts.change_account(owl, stoat, staff.ADMIN, active=False)
    with pytest.raises(PermissionDenied):
        staff_accounts.change_account(stoat, owl, staff.ADMIN, active=False)


def test_a_new_password_ends_the_members_sessions(as_admin, visit, badger):
    theirs = visit(badger)

    page = as_admin.post(page_url(badger, "password"))

    assert named("badger").check_password(page.context["password"])
    assert theirs.get("/admin/").status_code == 302


def test_a_moderator_who_loses_their_last_group_moderates_none(badger, visit, den, pond):
    badger.profile.groups.clear()

    assert "of no group" in addstaff("badger", "--role", "moderator", "--new-password")
    assert staff.moderated_groups(badger) == set()
    assert not staff.may_moderate(badger, pond)
    assert visit(named("badger")).get("/admin/").status_code == 200


def test_a_new_moderator_has_all_groups_on_the_site_only_by_a_tick(as_admin):
    sent = {"username": "mole", "role": staff.MODERATOR}

    assert "or tick All groups" in as_admin.post("/admin/auth/user/add/", sent).text
    assert not User.objects.filter(username="mole").exists()
    as_admin.post("/admin/auth/user/add/", sent | {"all_groups": "on"})
    assert staff.moderated_groups(named("mole")) is None


def test_the_command_says_when_a_new_moderator_has_all_groups(db):
    assert "of all groups" in addstaff("mole", "--role", "moderator")
    assert "of all groups" in addstaff("mole", "--role", "moderator", "--new-password")


def test_an_upgrade_leaves_each_moderators_reach_as_it_was(owl, badger, den):
    mole, vole = (
        staff_accounts.add_account(None, name, staff.MODERATOR)[0] for name in ("mole", "vole")
    )
    StaffProfile.objects.update(all_groups=False)
    vole.profile.delete()

    import_module("core.migrations.0008_moderators_keep_their_reach").keep_reach(apps, None)

    assert [staff.moderated_groups(each) for each in (mole, vole, badger)] == [None, None, {den.pk}]
    assert not named("owl").profile.all_groups


def test_the_command_says_when_it_switches_a_member_on(badger, den):
    staff_accounts.change_account(None, badger, staff.MODERATOR, [den], active=False)
    assert "were switched off" in addstaff("badger", "--role", "moderator", "--new-password")
    assert named("badger").is_active
    assert "were switched off" not in addstaff("badger", "--role", "moderator")


def test_a_restored_backup_revives_no_session(transactional_db, tmp_path, client):
    client.force_login(staff_accounts.add_account(None, "mole", staff.ADMIN)[0])
    assert client.get("/admin/").status_code == 200
    with patch("admin_site.backups.tables.LEFT_EMPTY", ()):
        # As earlier releases wrote it.
        call_command("backup", str(tmp_path / "all.gz"), stderr=StringIO())
    call_command("flush", interactive=False)

    call_command("restore", str(tmp_path / "all.gz"), stdout=(said := StringIO()))

    assert named("mole").is_active
    assert client.get("/admin/").status_code == 302
    assert "switch off again" in said.getvalue()
