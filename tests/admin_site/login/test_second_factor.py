from base64 import b32decode
from datetime import timedelta
from io import StringIO

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from admin_site.models import RecoveryCode
from admin_site.parts.wording import page_url
from admin_site.second_factor import devices
from core.models import AuditEntry
from core.people import staff_accounts

CODE, OWN, SET_UP = "/admin/login/code/", "/admin/second-factor/", "/admin/second-factor/set-up/"
KEY = "0123456789" * 4


def app_code(key=KEY, ahead=0):
    return f"{totp(bytes.fromhex(key), drift=ahead):06}"


def lands_on(client, url="/admin/"):
    return client.get(url, follow=True).request["PATH_INFO"]


def logged(*actions):
    return [*AuditEntry.objects.filter(action__in=actions).values_list("action", flat=True)]


@pytest.fixture
def codes(badger):
    """The badger has a second factor, and these recovery codes."""
    return devices.set_up(badger, KEY, app_code())[1]


@pytest.fixture
def clock(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    return now


def test_a_required_factor_leads_a_member_to_set_it_up_and_on_to_their_page(
    as_admin, visit, badger
):
    client, cases = visit(badger), "/admin/core/case/"
    as_admin.post("/admin/auth/user/second-factor/", {"required": "on"})

    page = client.get(cases, follow=True)
    here, key = page.redirect_chain[-1][0], b32decode(page.context["key"].replace(" ", "")).hex()
    assert "not the six-digit code" in client.post(here, {"code": app_code(key, 9)}).text
    assert not devices.device_of(badger)
    page = client.post(here, {"code": app_code(key)})

    assert len(set(page.context["codes"])) == 10
    assert "no-store" in page["Cache-Control"]
    assert lands_on(client, page.context["onward"]) == cases
    assert len(logged("second_factor_required", "second_factor_set_up")) == 2


def test_each_session_is_offered_a_key_of_its_own(visit, badger):
    assert len({visit(badger).get(SET_UP).context["key"] for _ in range(2)}) == 2


def test_a_login_is_complete_only_with_the_code(badger, codes):
    client, password = Client(), staff_accounts.renew_password(None, badger)

    client.post("/admin/login/", {"username": "badger", "password": password})
    assert (lands_on(client), logged("logged_in")) == (CODE, [])
    onward = client.post(f"{CODE}?next=//elsewhere.invalid/", {"code": app_code(ahead=1)})

    assert onward.url == lands_on(client) == "/admin/"
    assert logged("logged_in") == ["logged_in"]


def test_a_code_from_the_app_works_once(badger, codes):
    code = app_code(ahead=1)
    devices.check(badger, f" {code[:3]} {code[3:]}")
    with pytest.raises(ValidationError, match="has been used"):
        devices.check(badger, code)


def test_a_recovery_code_works_once_and_is_not_stored(visit, badger, codes):
    stored = str([*RecoveryCode.objects.values(), *AuditEntry.objects.values()])
    assert codes[0] not in stored
    assert codes[0].replace("-", "") not in stored
    first, second = visit(badger), visit(badger)

    first.post(CODE, {"code": codes[0].upper().replace("-", " ")})
    second.post(CODE, {"code": codes[0]})

    assert (lands_on(first), lands_on(second)) == ("/admin/", CODE)
    assert "9 recovery codes left" in first.get(OWN).text


def test_wrong_codes_of_either_kind_double_the_wait_even_for_a_right_one(
    visit, badger, codes, clock
):
    client = visit(badger)
    for tries, wrong in enumerate([app_code(ahead=9), "a" * 16] * 2):
        clock[0] += timedelta(seconds=2**tries)
        page = client.post(CODE, {"code": wrong, "csrfmiddlewaretoken": "as a browser sends"})
    assert "Try again in 8 seconds" in page.text

    assert "too soon" in visit(badger).post(CODE, {"code": codes[0]}).text
    clock[0] += timedelta(seconds=8)
    assert client.post(CODE, {"code": codes[0]}).status_code == 302
    assert len(logged("second_factor_refused")) == 4


def test_new_recovery_codes_and_removal_each_take_a_code(visit, badger, codes):
    client, waiting = visit(badger), visit(badger)
    client.post(CODE, {"code": codes[0]})

    assert "Type the six digits" in client.post(OWN, {"remove": ""}).text
    fresh = client.post(OWN, {"code": codes[1]}).context["codes"]
    assert RecoveryCode.objects.count() == len(set(fresh) - set(codes)) == 10
    client.post(OWN, {"code": fresh[0], "remove": ""})

    assert not devices.device_of(badger)
    assert (lands_on(client), lands_on(waiting)) == ("/admin/", "/admin/login/")


def test_a_member_who_has_no_code_can_log_out(visit, badger, codes):
    client = visit(badger)
    client.post(CODE, {"leave": ""})
    assert lands_on(client) == "/admin/login/"


def test_the_command_resets_a_factor_and_lets_no_waiting_session_in(visit, badger, codes):
    waiting = visit(badger)

    call_command("resetfactor", "Badger", stdout=StringIO())

    assert (lands_on(waiting), lands_on(visit(badger))) == ("/admin/login/", "/admin/")
    assert not RecoveryCode.objects.exists()
    assert AuditEntry.objects.get(action="second_factor_reset").actor is None
    for name, complaint in [("badger", "has no second factor"), ("mole", "no staff member")]:
        with pytest.raises(CommandError, match=complaint):
            call_command("resetfactor", name)


def test_an_admin_resets_anothers_factor_but_not_their_own(as_admin, owl, badger, codes):
    as_admin.post(CODE, {"code": devices.set_up(owl, KEY, app_code())[1][0]})

    for user in (owl, badger):
        as_admin.post(page_url(user, "reset"), {"reason": "Lost the phone."})

    assert TOTPDevice.objects.get().user == owl


def test_a_backup_carries_the_factor_its_codes_and_the_requirement(transactional_db, tmp_path):
    mole, _ = staff_accounts.add_account(None, "mole", "Admin")
    codes = devices.set_up(mole, KEY, app_code())[1]
    devices.set_required(None, True)
    call_command("backup", str(tmp_path / "all.gz"), stderr=StringIO())
    call_command("flush", interactive=False)
    assert not devices.is_required()

    call_command("restore", str(tmp_path / "all.gz"), stdout=StringIO(), stderr=StringIO())

    assert devices.is_required()
    assert devices.check(mole, codes[0]) == devices.check(mole, app_code(ahead=1))


def test_a_form_that_a_new_requirement_cuts_off_says_that_it_was_not_saved(as_admin):
    devices.set_required(None, True)
    page = as_admin.post("/admin/auth/user/add/", {"username": "mole"}, follow=True)
    key = b32decode(page.context["key"].replace(" ", "")).hex()
    page = as_admin.post(page.redirect_chain[-1][0], {"code": app_code(key)})
    assert "was not saved" in as_admin.get(page.context["onward"]).text


def test_a_double_click_that_requires_it_does_not_deny_having_done_so(as_admin):
    sent = {"required": "on", "csrfmiddlewaretoken": "one showing"}
    for _ in range(2):
        page = as_admin.post("/admin/auth/user/second-factor/", sent, follow=True)
    assert devices.is_required()
    assert [each.level_tag for each in page.context["messages"]] == ["success"]


def test_a_member_can_log_out_of_a_page_that_was_open_before_it_was_required(as_admin):
    devices.set_required(None, True)
    assert "was not saved" not in as_admin.post("/admin/logout/", follow=True).text
    assert lands_on(as_admin, SET_UP) == "/admin/login/"
