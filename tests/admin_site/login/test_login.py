import os
import runpy
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from importlib import import_module

import pytest
from axes.models import AccessAttempt
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.db.models import F
from django.test import Client, override_settings

import admin_site.settings
from admin_site.login.addresses import visitor_address
from admin_site.parts.wording import page_url
from core.health import activity
from core.models import AuditEntry
from core.people import staff_accounts
from tests.migrated import migrated_sqlite

# From the ranges kept for documentation. They appear only in headers; nothing connects to them.
STRANGER, HOME = "203.0.113.9", "198.51.100.7"


@pytest.fixture
def password(owl, settings):
    settings.PROXY_COUNT = 1
    return staff_accounts.renew_password(None, owl)


def log_in(password, forwarded=HOME, name="owl", client=None):
    sent = {"username": name, "password": password}
    return (client or Client()).post("/admin/login/", sent, headers={"X-Forwarded-For": forwarded})


def guess(forwarded=HOME, name="owl"):
    return [log_in("wrong", forwarded, name).status_code for _ in range(5)]


def test_five_wrong_passwords_lock_out_even_the_right_one_for_a_while(password):
    assert guess() == [200, 200, 200, 200, 429]

    page = log_in(password)
    assert page.status_code == 429
    assert "for 15 minutes" in page.text
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in(password).status_code == 302


def test_a_stranger_behind_the_same_proxy_locks_no_one_else_out(password):
    guess(STRANGER)
    guess(f"{HOME}, {STRANGER}")
    guess(HOME, name="badger")

    assert log_in(password).status_code == 302


def test_a_made_up_forwarding_header_does_not_escape_the_lock(password, settings):
    guess(STRANGER)
    assert log_in(password, f"192.0.2.1, {STRANGER}").status_code == 429

    settings.PROXY_COUNT = 0
    guess(STRANGER)
    assert log_in(password, "192.0.2.1").status_code == 429


def test_a_new_password_lifts_the_lock(password, as_admin, badger):
    guess(name="badger")
    renewed = as_admin.post(page_url(badger, "password")).context["password"]
    assert log_in(renewed, name="badger").status_code == 302


@pytest.mark.parametrize(
    ("forwarded", "proxies", "address"),
    [
        (f"{HOME}, {STRANGER}", 2, HOME),
        (f"{HOME}:4000", 1, HOME),
        ("[2001:db8::1:2]:4000", 1, "2001:db8::"),
        (f"::ffff:{HOME}", 1, HOME),
        ("unknown", 1, "127.0.0.1"),
        (HOME, 2, "127.0.0.1"),
    ],
)
def test_the_address_is_the_one_that_our_proxies_saw(rf, settings, forwarded, proxies, address):
    settings.PROXY_COUNT = proxies
    assert visitor_address(rf.get("/", headers={"X-Forwarded-For": forwarded})) == address


def test_logging_in_changing_the_password_and_logging_out_are_audited(password, owl, client):
    log_in("wrong", client=client)
    log_in(password, client=client)
    new = dict.fromkeys(("new_password1", "new_password2"), "three dice in a bowl")
    client.post("/admin/password_change/", {"old_password": password} | new)
    client.post("/admin/logout/")

    actions = AuditEntry.objects.filter(actor=owl).order_by("pk").values_list("action", flat=True)
    assert list(actions) == ["logged_in", "own_password_changed", "logged_out"]


def test_refusals_and_faults_get_a_page_in_plain_words(visit, badger, monkeypatch):
    client = visit(badger)
    client.raise_request_exception = False
    monkeypatch.setattr(activity, "days", lambda groups: 1 / 0)

    assert "You may not do that" in client.get("/admin/core/ratecard/").text
    assert "no such page" in client.get("/nowhere/").text
    assert "went wrong on our side" in client.get("/admin/").text
    assert "form has expired" in Client(enforce_csrf_checks=True).post("/admin/login/").text


def dragonbowl(home, *words, **environment):
    done = subprocess.run(
        [sys.executable, "-c", "from admin_site.cli import main; main()", *words],
        env=os.environ | {"DRAGONBOWL_HOME": str(home), "DATABASE_URL": ""} | environment,
        cwd=home,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_production_settings_pass_the_deployment_check(tmp_path):
    said = dragonbowl(tmp_path, "check", "--deploy", PUBLIC_URL="https://dragonbowl.example")
    assert "no issues (2 silenced)" in said


def test_hsts_covers_subdomains_and_preload_only_when_asked(monkeypatch):
    def header(**asked):
        for name, value in {"PUBLIC_URL": "https://dragonbowl.example", **asked}.items():
            monkeypatch.setenv(name, value)
        read = runpy.run_path(admin_site.settings.__file__)
        with override_settings(**{k: v for k, v in read.items() if k.startswith("SECURE_")}):
            return Client().get("/admin/", secure=True)["Strict-Transport-Security"]

    assert header() == "max-age=31536000"
    with pytest.raises(ImproperlyConfigured, match="needs HSTS_SUBDOMAINS"):
        header(HSTS_PRELOAD="on")
    assert header(HSTS_SUBDOMAINS="on") == "max-age=31536000; includeSubDomains; preload"
    assert header(HSTS_PRELOAD="off") == "max-age=31536000; includeSubDomains"


def test_both_roles_exist_after_migration(tmp_path):
    with closing(sqlite3.connect(shutil.copy(migrated_sqlite(), tmp_path))) as database:
        assert set(database.execute("SELECT name FROM auth_group")) == {("Admin",), ("Moderator",)}


@pytest.mark.postgresql
def test_a_lock_out_is_audited_once_however_many_follow(password, owl, as_admin):
    locks = AuditEntry.objects.filter(action="locked_out")
    for _ in range(4):
        log_in("wrong")
    assert not locks.exists()

    guess(), guess(STRANGER)

    assert [entry.subject_id for entry in locks.all()] == [str(owl.pk)]
    assert "Locked out" in as_admin.get("/admin/core/auditentry/").text
    locks.update(at=F("at") - timedelta(minutes=16))
    guess("192.0.2.1")
    assert locks.count() == 2


def test_a_password_typed_as_a_name_stays_out_of_the_audit_log(password):
    guess(name=password), guess(name="no one")
    locks = AuditEntry.objects.filter(action="locked_out")
    assert list(locks.values_list("subject_id", "reason", "details")) == [("", "", {})]


def test_a_password_typed_as_a_name_is_neither_stored_nor_logged(password, caplog):
    assert guess(name=password) == guess(name="no one") == guess() == [200, 200, 200, 200, 429]
    assert AccessAttempt.objects.count() == 3 and "Locking out" in caplog.text
    assert password not in f"{list(AccessAttempt.objects.values())} {caplog.text}"


def test_upgrading_forgets_the_mistyped_names_that_were_stored(owl):
    for name in ("owl", "a password"):
        AccessAttempt.objects.create(username=name, failures_since_start=1)
    import_module("admin_site.migrations.0002_forget_mistyped_names").forget(apps, None)
    assert AccessAttempt.objects.get().username == "owl"


def test_only_the_staff_sites_404_talks_of_staff(as_admin, client):
    public, inside = client.get("/nowhere/").text, as_admin.get("/admin/nowhere/").text
    for words in ("Moderators", "staff home page"):
        assert words in inside and words not in public
