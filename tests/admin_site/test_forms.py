"""What holds for every form: it acts once, and only on what its page showed."""

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache

from admin_site.parts.wording import page_url
from core.models import AuditEntry, RateCard
from core.people import staff, staff_accounts
from core.rates import cards
from core.rates.history import figures_of
from tests.admin_site.pages import opened, said

ADD = "/admin/auth/user/add/"


@pytest.fixture
def house(db):
    return RateCard.objects.get(is_default=False)


def test_a_double_click_adds_one_member_and_shows_their_password(as_admin):
    sent = opened(as_admin, ADD, username="mole", role=staff.ADMIN)

    password = as_admin.post(ADD, sent).context["password"]

    assert password in as_admin.post(ADD, sent).text
    assert User.objects.get(username="mole").check_password(password)


def test_a_later_reload_neither_shows_the_password_nor_makes_another(as_admin, badger):
    url = page_url(badger, "password")
    sent = opened(as_admin, url)
    password = as_admin.post(url, sent).context["password"]
    cache.clear()

    page = as_admin.post(url, sent, follow=True)

    assert "done already" in page.text
    assert password not in page.text
    assert User.objects.get(pk=badger.pk).check_password(password)
    assert as_admin.post(url, opened(as_admin, url)).context["password"] != password


def test_a_double_click_saves_rates_once_and_says_so_once(as_admin, card):
    url, figures = page_url(card, "edit"), figures_of(card.versions.get())
    typed = figures | {"default_rate": 37, "spill_per_10000": 1}
    sent = opened(as_admin, url, reason="Why not.", when="now", **typed)

    as_admin.post(url, sent)
    page = as_admin.post(url, sent, follow=True)

    assert said(page) == ["Version 2 is saved. Tables opened from now on use it."]
    assert card.versions.count() == 2


def test_a_stale_role_form_does_not_switch_a_member_back_on(as_admin, badger, den, pond):
    url = page_url(badger, "role")
    sent = opened(as_admin, url, role=staff.MODERATOR, groups=[den.pk, pond.pk], active="on")
    staff_accounts.change_account(None, badger, staff.MODERATOR, [den], active=False)

    page = as_admin.post(url, sent)

    form = page.context["form"]
    assert form.errors["active"] == [
        "Changed meanwhile from ticked to not ticked. That is filled in."
    ]
    assert (form["active"].value(), len(form["groups"].value())) == (False, 2)
    assert not User.objects.get(pk=badger.pk).is_active
    del sent["active"]
    assert as_admin.post(url, sent | {"seen": page.context["seen"]}).status_code == 302


def test_a_stale_choice_of_card_is_refused_with_what_changed(as_admin, owl, den, card, house):
    url = page_url(den, "card")
    sent = opened(as_admin, url, card=card.pk, reason="Mine.")
    cards.give_card(owl, den, house, "Theirs.")

    page = as_admin.post(url, sent)

    assert "from “Follow the default card” to “House table”. Yours is kept." in page.text
    assert AuditEntry.objects.filter(action="group_card_changed").count() == 1


def test_a_card_whose_figures_changed_unseen_is_not_made_the_default(as_admin, owl, house):
    url = page_url(house, "make_default")
    sent = opened(as_admin, url, reason="It is the same.")
    cards.save_version(owl, house, cards.Draft({"default_rate": 37}, "Dearer.", 1, 1))

    assert "no longer the same" in as_admin.post(url, sent).text
    assert not RateCard.objects.get(pk=house.pk).is_default


def test_a_new_password_is_not_said_to_let_in_a_member_who_is_switched_off(as_admin, badger, den):
    url = page_url(badger, "password")
    assert "can now log in" in as_admin.post(url, opened(as_admin, url)).text

    staff_accounts.change_account(None, badger, staff.MODERATOR, [den], active=False)

    page = as_admin.post(url, opened(as_admin, url)).text
    assert "is switched off" in page and "can now log in" not in page
