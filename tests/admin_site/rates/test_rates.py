from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.utils import timezone

from admin_site.parts.wording import page_url
from core.games.chinchirorin.rates import pay_table_of
from core.models import AuditEntry, RateCard, RateVersion
from core.people import staff, staff_accounts
from core.rates import cards, current
from core.rates.history import figures_of
from tests.admin_site.tables import start_match
from tests.core.factories import cancel

NEW_CARD = "/admin/core/ratecard/add/"


def opened(client, url):
    """What a browser would send back from the untouched form."""
    return sent_back(client.get(url))


def sent_back(page):
    return {field.name: field.value() for field in page.context["form"] if field.value()}


def save(client, card, **typed):
    url = page_url(card, "edit")
    return client.post(url, opened(client, url) | {"reason": "A trial."} | typed)


def in_days(days):
    start = timezone.localtime() + timedelta(days=days)
    return {"when": "later", "starts_at": f"{start:%Y-%m-%dT%H:%M}"}


@pytest.fixture
def rate_in(den, monkeypatch):
    """The den's default rate, so many days from now."""

    def rate_in(days):
        then = timezone.now() + timedelta(days=days)
        with monkeypatch.context() as patch:
            patch.setattr(timezone, "now", lambda: then)
            return current.in_force(den).default_rate

    return rate_in


def test_saving_makes_a_version_with_author_and_reason_and_audits_it(as_admin, owl, card, den):
    save(as_admin, card, default_rate="25", highest_rate="1,000,000", spill_per_10000="0,25 %")

    version = current.in_force(den)
    assert (version.number, version.author, version.reason) == (2, owl, "A trial.")
    assert (version.highest_rate, version.spill_per_10000) == (1_000_000, 25)
    entry = AuditEntry.objects.get(action="rates_changed", actor=owl)
    assert entry.details["changes"]["default_rate"] == [10, 25]


def test_a_match_under_way_keeps_its_rates_and_the_next_hears_of_the_change(as_admin, card, den):
    under_way = start_match(den)
    save(as_admin, card, default_rate="25")

    assert cancel(under_way.pk).rate == 10
    following = start_match(den)
    assert (following.rate, following.rates_changed) == (25, True)


BAD_VALUES = [
    ("default_rate", "-5", "negative"),
    ("default_rate", "2.5", "whole number"),
    ("default_rate", "1,5", "Type a number"),
    ("default_rate", "0", "zero"),
    ("default_rate", "", "Type a number"),
    ("default_rate", "1e2", "Type a number"),
    ("default_rate", "2000", "from 1 (lowest) to 1,000 (highest)"),
    ("highest_rate", "1.000", "whole number"),
    ("highest_rate", "1000001", "over 1,000,000"),
    ("highest_rate", "9" * 5000, "over 1,000,000"),
    ("lowest_rate", "1001", "above the highest"),
    ("triple_1", "101", "over 100"),
    ("hifumi", "0", "zero"),
    ("five_towers", "1.5", "whole number"),
    ("spill_per_10000", "-1", "negative"),
    ("spill_per_10000", "100.01", "over 100%"),
    ("spill_per_10000", "0.001", "two decimals"),
    ("spill_per_10000", "NaN", "Type a number"),
    ("reason", " ", "Say why"),
]


def test_a_bad_value_is_refused_beside_its_field_and_kept(as_admin, card):
    url = page_url(card, "edit")
    filled = opened(as_admin, url) | {"reason": "A trial.", "shigoro": "7"}
    for field, typed, refusal in BAD_VALUES:
        page = as_admin.post(url, filled | {field: typed})

        assert card.versions.count() == 1, (field, typed)
        form = page.context["form"]
        assert list(form.errors) == [field], typed
        assert refusal in form.errors[field][0], (field, typed)
        assert (form[field].value(), form["shigoro"].value()) == (typed, "7")
        assert f'id="id_{field}_error"' in page.text


@pytest.mark.parametrize("wrong", [{"shigoro": 0}, {"shigoro": 2.5}, {"lowest_rate": 5000}])
def test_the_service_refuses_bad_figures_by_itself(owl, card, wrong):
    draft = cards.Draft(figures_of(card.versions.get()) | wrong, "A trial.", 1, 1)
    with pytest.raises(ValidationError) as refusal:
        cards.save_version(owl, card, draft)
    assert refusal.value.message_dict.keys() == wrong.keys()


def test_the_service_refuses_a_moderator(badger, card):
    draft = cards.Draft(figures_of(card.versions.get()) | {"shigoro": 3}, "A trial.", 1, 1)
    with pytest.raises(PermissionDenied):
        cards.save_version(badger, card, draft)


def test_saving_the_same_figures_makes_no_version(as_admin, card):
    assert "Nothing to save" in save(as_admin, card).text
    assert card.versions.count() == 1


def test_the_second_of_two_admins_is_told_what_changed_and_may_then_save(as_admin, visit, card):
    url = page_url(card, "edit")
    mine = opened(as_admin, url) | {"triple_1": "20", "reason": "Mine."}
    save(visit(staff_accounts.add_account(None, "stoat", staff.ADMIN)[0]), card, default_rate="50")

    refused = as_admin.post(url, mine)

    told = "stoat changed this from 10 to 50. Theirs is filled in."
    assert refused.context["form"].errors["default_rate"] == [told]
    assert refused.context["changes"] == ["1-1-1 wins: ×10 → ×20"]
    assert card.versions.count() == 2
    as_admin.post(url, sent_back(refused))
    assert card.versions.filter(number=3, default_rate=50, triple_1=20).exists()


def test_after_a_clash_a_figure_that_both_changed_stays_as_typed(as_admin, card):
    url = page_url(card, "edit")
    mine = opened(as_admin, url) | {"default_rate": "20", "reason": "Mine."}
    save(as_admin, card, default_rate="50", spill_per_10000="2.5")

    refused = as_admin.post(url, mine)
    as_admin.post(url, sent_back(refused))

    assert "from 10 to 50. Yours is kept." in refused.text
    assert card.versions.filter(number=3, default_rate=20, spill_per_10000=250).exists()


@pytest.mark.parametrize(("days", "rate"), [(1, 10), (3, 50)])
def test_a_rivals_scheduled_figure_is_taken_over_only_from_its_start(as_admin, card, days, rate):
    url = page_url(card, "edit")
    mine = opened(as_admin, url) | {"triple_1": "20", "reason": "Mine."} | in_days(days)
    save(as_admin, card, default_rate="50", **in_days(2))

    as_admin.post(url, sent_back(as_admin.post(url, mine)) | {"keep_later": "keep"})

    assert card.versions.get(number=3).default_rate == rate


def test_the_editor_says_that_1_2_3_pays(as_admin, card):
    text = as_admin.get(page_url(card, "edit")).text
    assert "1-2-3 pays" in text and "loses ×" not in text


@pytest.mark.postgresql
def test_of_admins_who_save_at_the_same_instant_one_wins(transactional_db, owl):
    card = cards.create_card(owl, "Raced", figures_of(RateVersion()), "A trial.")
    together = Barrier(4)

    def race(rate):
        draft = cards.Draft(figures_of(RateVersion(default_rate=rate)), "A race.", 1, 1)
        together.wait()
        try:
            return cards.save_version(owl, card, draft).number
        except cards.Overtaken:
            return 0
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(race, [20, 30, 40, 50])) == [0, 0, 0, 2]


def test_a_version_that_starts_during_editing_is_not_silently_undone(as_admin, card):
    save(as_admin, card, default_rate="50", **in_days(1))
    mine = opened(as_admin, page_url(card, "edit")) | {"triple_1": "20", "reason": "Mine."}
    card.versions.filter(number=2).update(starts_at=timezone.now())

    assert "Version 2 came into force" in as_admin.post(page_url(card, "edit"), mine).text


def test_a_start_is_read_in_the_sites_time_zone(as_admin, card, settings):
    settings.TIME_ZONE = "Asia/Tokyo"
    year = timezone.now().year + 1
    assert "Date and time in Asia/Tokyo" in as_admin.get(page_url(card, "edit")).text

    save(as_admin, card, default_rate="50", when="later", starts_at=f"{year}-06-01T09:00")

    assert card.versions.get(number=2).starts_at == datetime(year, 6, 1, tzinfo=UTC)


def test_a_later_start_must_be_a_time_to_come(as_admin, card):
    url = page_url(card, "edit")
    filled = opened(as_admin, url) | {"reason": "A trial.", "default_rate": "50", "when": "later"}
    for start in ("", "2001-01-01T10:00", "9999-12-31T23:59", "0001-01-01", "x"):
        page = as_admin.post(url, filled | {"starts_at": start})
        assert list(page.context["form"].errors) == ["starts_at"], start


def test_a_change_before_a_scheduled_one_must_say_what_becomes_of_it(as_admin, card, rate_in):
    save(as_admin, card, default_rate="50", **in_days(2))

    assert list(save(as_admin, card, default_rate="20").context["form"].errors) == ["keep_later"]
    save(as_admin, card, default_rate="20", keep_later="keep")
    assert (rate_in(0), rate_in(3)) == (20, 50)
    save(as_admin, card, default_rate="30", keep_later="call_off")
    assert (rate_in(0), rate_in(3)) == (30, 30)


def test_a_version_that_was_called_off_never_undoes_a_later_change(as_admin, card, rate_in):
    save(as_admin, card, default_rate="50", **in_days(2))
    as_admin.post(page_url(card, "call_off", 2), {"reason": "No feast."})
    assert rate_in(3) == 10
    assert "Called off" in as_admin.get(page_url(card)).text

    save(as_admin, card, default_rate="20")

    assert (rate_in(0), rate_in(3)) == (20, 20)


def test_calling_off_one_scheduled_version_leaves_the_next(as_admin, card, rate_in):
    save(as_admin, card, default_rate="50", **in_days(2))
    save(as_admin, card, default_rate="70", **in_days(4))

    as_admin.post(page_url(card, "call_off", 2), {"reason": "No feast."})

    assert (rate_in(3), rate_in(5)) == (10, 70)


def test_a_version_in_force_cannot_be_called_off(as_admin, card):
    refused = as_admin.post(page_url(card, "call_off", 1), {"reason": "No."}, follow=True)
    assert "not waiting" in refused.text


def test_history_shows_differences_and_restores_by_a_new_version(as_admin, card, den):
    save(as_admin, card, triple_1="7", spill_per_10000="2")
    history = as_admin.get(page_url(card)).text
    assert "1-1-1 wins: ×10 → ×7" in history
    assert "Spill chance: 1% → 2%" in history

    restore = page_url(card, "restore", 1)
    as_admin.post(restore, opened(as_admin, restore))

    version = current.in_force(den)
    assert (version.number, version.triple_1, version.reason) == (3, 10, "Restores version 1.")


def test_the_preview_puts_the_old_figures_beside_the_new(as_admin, card):
    typed = opened(as_admin, page_url(card, "edit"))
    typed |= {"spill_per_10000": "0", "default_rate": "20"}

    edge, costs, _, hands, *_ = as_admin.post(page_url(card, "preview"), typed).context["effect"]

    # Without spills the edge is 629/10368, and one go in eight has no hand.
    assert edge.lines[0].values == ["5.24%", "6.07%"]
    assert dict(hands.lines)["No hand"][1].startswith("12.50%")
    assert dict(costs.lines)["A player"] == ["100", "200"]
    assert dict(costs.lines)["The banker, at a table of 12"] == ["1,100", "2,200"]
    assert card.versions.count() == 1


@pytest.mark.parametrize("spill", ["0", "100"])
def test_the_preview_copes_with_the_extremes_of_spilling(as_admin, card, spill):
    typed = opened(as_admin, page_url(card, "edit")) | {"spill_per_10000": spill}
    assert f"1% → {spill}%" in as_admin.post(page_url(card, "preview"), typed).text


def test_a_new_card_can_be_given_to_one_group_and_then_made_default(as_admin, den, pond):
    typed = {"name": "High stakes", "default_rate": "500", "reason": "A trial."}
    as_admin.post(NEW_CARD, opened(as_admin, NEW_CARD) | typed)
    card = RateCard.objects.get(name="High stakes")

    as_admin.post(page_url(den, "card"), {"card": card.pk, "reason": "They asked."})
    den.refresh_from_db()
    assert (current.in_force(den).default_rate, current.in_force(pond).default_rate) == (500, 10)

    as_admin.post(page_url(card, "make_default"), {"reason": "Everyone asked."})
    assert current.in_force(pond).default_rate == 500
    actions = set(AuditEntry.objects.values_list("action", flat=True))
    assert actions >= {"rate_card_created", "group_card_changed", "default_card_changed"}


def test_a_group_given_a_card_can_follow_the_default_again(as_admin, den):
    house = RateCard.objects.get(name="House table")

    as_admin.post(page_url(house, "give"), {"group": den.pk, "reason": "They asked."})
    den.refresh_from_db()
    assert pay_table_of(current.in_force(den)).triples == (5, 3, 3, 3, 3, 3)

    as_admin.post(page_url(den, "card"), {"card": "", "reason": "They asked again."})
    den.refresh_from_db()
    assert current.in_force(den).triple_1 == 10


@pytest.mark.postgresql
def test_two_cards_cannot_share_a_name(as_admin, card):
    typed = opened(as_admin, NEW_CARD) | {"name": "house TABLE", "reason": "A trial."}
    assert list(as_admin.post(NEW_CARD, typed).context["form"].errors) == ["name"]
    assert "Another card" in as_admin.post(page_url(card, "rename"), typed).text


def test_a_card_with_no_version_in_force_cannot_be_the_default(as_admin, card):
    unborn = RateCard.objects.create(name="Unborn")
    unborn.versions.create(number=1, reason="Later.", starts_at=timezone.now() + timedelta(days=1))

    page = as_admin.post(page_url(unborn, "make_default"), {"reason": "Too soon."}, follow=True)

    assert "no version in force" in page.text
    assert RateCard.objects.get(is_default=True) == card
