"""Finds every staff address and walks it in every role."""

import html
import json
import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.test import Client
from django.urls import URLResolver
from django_otp.plugins.otp_totp.models import TOTPDevice

from admin_site.second_factor import devices
from core.games.registry import position_of
from core.models import (
    AuditEntry,
    Case,
    GameName,
    Match,
    Move,
    RateVersion,
    Sanction,
    Season,
    Tournament,
    Transfer,
)
from core.moderation import announcements
from tests.admin_site.tables import play_on, start_match

# Anything not named here must be closed to moderators.
FOR_ALL_STAFF = re.compile(
    r"/admin/((login|logout|password_change|password_change/done|jsi18n|search|core|auth)/)?"
    r"|/admin/(login/code|second-factor|second-factor/set-up)/"
    r"|/admin/core/(case|sanction|match|season|tournament)/(export/|link-telegram/|void/|ban/)?"
    r"|/admin/core/match/fair-play/(\d+/\d+/)?"
)
FOR_THEIR_GROUP = re.compile(
    r"/admin/core/(case|sanction|match|season|tournament)/\d+/(?!cancel/).*"
)
# Django's stock addresses that no one may use.
FOR_NO_ONE = re.compile(r"/admin/(autocomplete/|r/.*|core/(case|sanction)/(add|\d+/delete)/)")


@pytest.fixture
def duel(den):
    return play_on(start_match(den, GameName.DRAGON), moves=6)


@pytest.fixture
def addresses(den, duel, owl, badger, heron):
    """Every pattern of the staff site, filled in with a row from the den."""
    while not Transfer.objects.exists():
        play_on(start_match(den))
    fox = duel.opener
    Case.objects.create(match=duel, group=den, player=fox, raised_in=den, complaint="tap")
    Sanction.objects.create(kind="warning", player=fox, group=den, reason="Rude.", author=owl)
    Season.objects.create(
        group=den, name="Winter", games=[duel.game], status="finished", ends_at=duel.opened_at
    )
    Tournament.objects.create(group=den, kind="league", game=duel.game, clock=60)
    announcements.save(owl, {"en": "Hello"}, "en", [den])
    rows = {
        f"{model._meta.app_label}/{model._meta.model_name}/": model.objects.earliest("pk").pk
        for model in admin.site._registry
    }

    def walk(patterns, prefix):
        for pattern in patterns:
            route = prefix + str(pattern.pattern)
            if isinstance(pattern, URLResolver):
                yield from walk(pattern.url_patterns, route)
            elif "app_label" in route:
                yield from ("core/", "auth/")
            elif "(?P<url>" not in route:
                yield re.sub(r"<(\w+:)?(pk|object_id)>", str(rows.get(prefix, 1)), route)

    found = [f"/admin/{re.sub('<[^>]+>', '1', route)}" for route in walk(admin.site.urls[0], "")]
    assert len(found) > 50
    return sorted(set(found))


def opens(client, url):
    """The page, or the one that it leads to, if that is served without complaint."""
    page = client.get(url, follow=True)
    assert page.status_code in (200, 403, 404, 405), url
    # Django answers a row that it cannot find by going home.
    sent_away = page.redirect_chain and "exist" in page.text
    return page if page.status_code in (200, 405) and not sent_away else None


def endings(client, addresses, method="get"):
    """The path that each address leads to. A page on the way is fetched only once."""

    def end_of(page):
        if page.status_code == 302:
            return followed(urlsplit(page.url).path)
        return page.request["PATH_INFO"]

    followed = cache(lambda path: end_of(client.get(path)))
    return {url: end_of(getattr(client, method)(url)) for url in addresses}


def test_a_visitor_and_a_member_without_a_role_are_sent_to_the_login_page(addresses, visit):
    stray = visit(User.objects.create_user("stray", is_staff=True))
    for client, method in ((Client(), "get"), (Client(), "post"), (stray, "get")):
        assert endings(client, addresses, method) == dict.fromkeys(addresses, "/admin/login/")


@pytest.mark.parametrize("lacking", ["code", "app"])
def test_a_password_alone_opens_nothing_where_a_second_factor_is_due(
    addresses, as_admin, owl, lacking
):
    if lacking == "code":
        TOTPDevice.objects.create(user=owl)
    else:
        devices.set_required(None, True)
    due = {"code": "/admin/login/code/", "app": "/admin/second-factor/set-up/"}[lacking]
    entries = AuditEntry.objects.count()

    forms = [url for url in addresses if url not in ("/admin/login/", "/admin/logout/")]
    assert endings(as_admin, addresses) == dict.fromkeys(addresses, due)
    assert endings(as_admin, forms, "post") == dict.fromkeys(forms, due)
    assert AuditEntry.objects.count() == entries


@pytest.mark.postgresql
def test_an_admin_opens_every_page(addresses, as_admin):
    closed = [url for url in addresses if not opens(as_admin, url)]
    assert closed == [url for url in addresses if FOR_NO_ONE.fullmatch(url)]


def test_a_moderator_opens_the_cases_bans_and_matches_of_their_group(addresses, visit, badger):
    client = visit(badger)
    assert [url for url in addresses if opens(client, url)] == [
        url
        for url in addresses
        if FOR_ALL_STAFF.fullmatch(url) or FOR_THEIR_GROUP.fullmatch(url)
        if not FOR_NO_ONE.fullmatch(url)
    ]


def test_a_moderator_of_another_group_finds_nothing_of_this_one(addresses, visit, heron):
    client = visit(heron)
    opened = {url: page for url in addresses if (page := opens(client, url))}

    assert list(opened) == [url for url in addresses if FOR_ALL_STAFF.fullmatch(url)]
    for url, page in opened.items():
        assert b"Fox" not in page.getvalue(), url


def test_a_moderator_changes_nothing_by_posting_to_closed_pages(addresses, visit, heron):
    client, entries = visit(heron), AuditEntry.objects.count()
    sent = {"reason": "Mine.", "role": "Admin", "username": "mole", "name": "x", "post": "yes"}
    for url in addresses:
        if not FOR_ALL_STAFF.fullmatch(url):
            assert client.post(url, sent).status_code in (302, 403, 404, 405), url
    assert AuditEntry.objects.count() == entries


@pytest.fixture
def as_superuser(visit, db):
    return visit(User.objects.create_superuser("root"))


def test_no_page_shows_a_superuser_the_secret_or_cards_of_a_live_match(
    addresses, as_superuser, duel
):
    position = position_of(duel)
    hidden = [duel.secret, duel.slug]
    # Three cards in a row, in the order of the deck or of a hand, whatever stands between them.
    runs = [r"\W+".join(map(str, cards[:3])) for cards in (position.deck, *position.hands)]
    assert all(re.search(run, json.dumps(duel.state).replace(" ", "")) for run in runs)

    for url in addresses:
        text = as_superuser.get(url, follow=True).getvalue().decode(errors="replace")
        for shown in (text, html.unescape(re.sub("<[^>]*>", " ", text))):
            assert not any(re.search(each, shown) for each in [*hidden, *runs]), url


def test_no_list_can_be_filtered_or_searched_by_a_secret(addresses, as_superuser, duel):
    lists = {f"/admin/core/{m._meta.model_name}/": each for m, each in admin.site._registry.items()}
    fields = ["secret__startswith", "state__deck__0", "state__icontains", "slug__gt", "salt"]
    paths = ("", "match__", "matches__", "seats__match__", "case__match__")
    lookups = [path + field for path in paths for field in fields]
    for url in addresses:
        if re.fullmatch(r"/admin/core/(?!ratecard)\w+/(export/)?", url):
            listing = lists[url.removesuffix("export/")]
            assert not [each for each in lookups if listing.lookup_allowed(each, "a")], url
            for lookup in ("secret__startswith", "match__secret__startswith"):
                assert as_superuser.get(url, {lookup: "a"}).status_code == 400, url
    found = as_superuser.get("/admin/core/match/", {"q": duel.secret})
    assert not found.context["cl"].result_list


def test_not_even_a_superuser_edits_a_move_transfer_version_or_audit_entry(addresses, as_superuser):
    for model in (Move, Transfer, RateVersion, AuditEntry, Match):
        before = list(model.objects.order_by("pk").values())
        pk, base = before[0]["id"], f"/admin/core/{model._meta.model_name}/"
        sent = {"post": "yes", "action": "delete_selected", "_selected_action": pk, "amount": 1}
        for page in ("add/", f"{pk}/change/", f"{pk}/delete/"):
            assert as_superuser.post(base + page, sent).status_code in (403, 404, 405)
        as_superuser.post(base, sent)
        assert list(model.objects.order_by("pk").values()) == before
