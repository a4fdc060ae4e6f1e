from base64 import b32decode

from django.contrib.auth.models import User
from django_otp.oath import totp
from playwright.sync_api import expect

from core.models import AuditEntry
from core.people import staff_accounts


def press_twice(page, name):
    page.get_by_role("button", name=name).dblclick(delay=30)


def log_in(page, live_server, password):
    page.goto(live_server.url)
    page.get_by_label("Username").fill("owl")
    page.get_by_label("Password").fill(password)
    press_twice(page, "Log in")


def test_an_admin_who_clicks_twice_requires_sets_up_and_uses_a_second_factor(
    live_server, phone, owl
):
    password = staff_accounts.renew_password(None, owl)
    log_in(phone, live_server, password)
    expect(phone.get_by_role("heading", name="Home")).to_be_visible()
    phone.goto(f"{live_server.url}/admin/auth/user/")
    phone.get_by_role("link", name="Second factor: optional").click()
    phone.get_by_label("Every member must").check()
    press_twice(phone, "Save")

    key = b32decode(phone.locator(".secret").inner_text().replace(" ", ""))
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
    phone.get_by_label("The six digits").fill(f"{totp(key):06}")
    press_twice(phone, "Turn it on")
    codes = phone.locator("pre").inner_text().split("\n")
    phone.wait_for_url("**/second-factor/")
    phone.reload()
    expect(phone.get_by_text("10 recovery codes left")).to_be_visible()

    phone.context.clear_cookies()
    log_in(phone, live_server, password)
    phone.get_by_label("Code from your app").fill(codes[9])
    press_twice(phone, "Log in")
    expect(phone.get_by_role("heading", name="Home")).to_be_visible()

    phone.goto(f"{live_server.url}/admin/auth/user/add/")
    phone.get_by_label("Login name").fill("mole")
    phone.get_by_label("All groups").check()
    press_twice(phone, "Add")
    shown = phone.locator(".secret").inner_text()
    phone.wait_for_url("**/change/")
    phone.reload()
    expect(phone.get_by_role("link", name="Change role or access")).to_be_visible()
    assert User.objects.get(username="mole").check_password(shown)
    assert AuditEntry.objects.filter(action="logged_in").count() == 2
