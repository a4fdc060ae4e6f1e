from dataclasses import replace

import pytest
from django.core.exceptions import ValidationError

from admin_site.parts.wording import page_url
from core.games.dragon.policy import POLICY
from core.games.dragon.rules.settings import CLASSIC_QUICK, STANDARD_FULL, STANDARD_QUICK
from core.games.policy import Terms
from core.rates import cards, current
from tests.admin_site.rates.test_rates import opened, save


def rules(group, **terms):
    return POLICY.settings(current.in_force(group), 10, Terms(POLICY.name, **terms))


def test_a_migrated_card_has_the_engines_defaults(card, den):
    assert rules(den) == STANDARD_FULL.to_json()
    assert rules(den, quick=True) == STANDARD_QUICK.to_json()


@pytest.mark.parametrize("dealt", ["2, 1", "21", "２、１", "[2 1]"])
def test_a_cards_settings_reach_standard_duels_and_its_history(as_admin, card, den, dealt):
    save(as_admin, card, quick_dealt=dealt, quick_growth_cap="9", full_card_rounds="77")

    assert rules(den) == replace(STANDARD_FULL, card_rounds=77).to_json()
    assert rules(den, quick=True) == replace(STANDARD_QUICK, dealt=(2, 1), growth_cap=9).to_json()
    assert rules(den, quick=True, classic=True) == CLASSIC_QUICK.to_json()
    assert "→ 2, 1" in as_admin.get(page_url(card)).text


def test_the_preview_shows_how_long_a_duel_can_last(as_admin, card):
    typed = opened(as_admin, page_url(card, "edit")) | {"full_card_rounds": "70"}
    preview = as_admin.post(page_url(card, "preview"), typed).text
    assert f"<td>{70 + STANDARD_FULL.arena_rounds}</td>" in preview


def test_a_bad_setting_is_refused_beside_its_field(as_admin, card):
    url = page_url(card, "edit")
    filled = opened(as_admin, url) | {"reason": "A trial."}
    for field, typed, refusal in [
        *(("quick_dealt", each, "different levels") for each in ("", "5,5", "6", "1234", "05")),
        ("full_card_rounds", "0", "zero"),
        ("quick_arena_rounds", "101", "over 100"),
        ("full_growth_cap", "21", "over 20"),
    ]:
        errors = as_admin.post(url, filled | {field: typed}).context["form"].errors
        assert list(errors) == [field] and refusal in errors[field][0], (field, typed)


def test_the_service_checks_the_deal_and_keeps_figures_that_a_draft_leaves_out(owl, card):
    with pytest.raises(ValidationError, match="different levels"):
        cards.save_version(owl, card, cards.Draft({"quick_dealt": 55}, "A trial.", 1, 1))
    cards.save_version(owl, card, cards.Draft({"quick_dealt": 12}, "A trial.", 1, 1))
    later = cards.save_version(owl, card, cards.Draft({"five_towers": 3}, "A trial.", 2, 2))
    assert later.quick_dealt == 12
