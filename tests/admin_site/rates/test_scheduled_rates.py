"""No scheduled change is dropped, or comes as a surprise, without a word."""

from admin_site.parts.wording import page_url
from core.models import RateCard
from core.rates import cards
from tests.admin_site.pages import said
from tests.admin_site.rates.test_rates import in_days, save


def rates(card):
    return [version.default_rate for version in cards.history_of(card).timeline]


def call_off_friday(client, card):
    save(client, card, default_rate="100", **in_days(1))
    save(client, card, default_rate="10", **in_days(4))
    client.post(page_url(card, "call_off", 2), {"reason": "The feast has moved."})


def test_mondays_return_outlives_a_feast_moved_from_friday_to_saturday(as_admin, card):
    call_off_friday(as_admin, card)

    asked = save(as_admin, card, default_rate="100", **in_days(2))
    assert list(asked.context["form"].errors) == ["keep_later"]
    assert "Version 3 is scheduled" in asked.text
    save(as_admin, card, default_rate="100", keep_later="keep", **in_days(2))

    assert rates(card) == [10, 10, 100, 10]


def test_a_change_that_would_alter_nothing_can_still_be_called_off(as_admin, card):
    call_off_friday(as_admin, card)
    as_admin.post(page_url(card, "call_off", 3), {"reason": "No need."})

    save(as_admin, card, default_rate="100", **in_days(2))

    assert rates(card) == [10, 10, 100, 100]


def test_a_change_with_the_same_start_is_replaced_only_when_asked(as_admin, card):
    friday = in_days(1)
    save(as_admin, card, default_rate="100", **friday)

    for choice, field in [("", "keep_later"), ("keep", "starts_at")]:
        page = save(as_admin, card, default_rate="50", keep_later=choice, **friday)
        assert list(page.context["form"].errors) == [field]
    assert rates(card) == [10, 100]
    save(as_admin, card, default_rate="50", keep_later="call_off", reason="Too dear.", **friday)

    page = as_admin.get(page_url(card))
    assert rates(card) == [10, 50]
    assert said(page)[-1].endswith("Version 2 is called off.")
    assert "UTC: Too dear." in page.text


def test_history_says_who_called_a_change_off_and_why(as_admin, card):
    call_off_friday(as_admin, card)
    text = as_admin.get(page_url(card)).text
    assert "Called off by owl" in text
    assert "The feast has moved." in text


def test_make_default_names_the_scheduled_changes_of_both_cards(as_admin, card):
    house = RateCard.objects.get(is_default=False)
    save(as_admin, card, default_rate="100", **in_days(1))
    save(as_admin, house, default_rate="70", **in_days(2))

    text = as_admin.get(page_url(house, "make_default")).text

    assert "10 → 70" in text
    assert "10 → 100<br>Those groups will no longer get that." in text
    assert "10 → 70" in as_admin.get(page_url(house, "give")).text


def test_choosing_a_groups_card_names_every_cards_scheduled_changes(as_admin, card, den):
    house = RateCard.objects.get(is_default=False)
    save(as_admin, card, default_rate="100", **in_days(1))
    save(as_admin, house, default_rate="70", **in_days(2))

    text = as_admin.get(page_url(den, "card")).text

    assert "The default card is “Original game”." in text
    assert "10 → 100<br><br>“House table” has version 2 scheduled" in text
    assert "10 → 70" in text
