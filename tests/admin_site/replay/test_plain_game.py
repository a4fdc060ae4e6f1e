"""A game that gives no words, pictures or browser check of its own."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from core.games.pictures import Pictures
from core.games.registry import policy_of
from core.games.wording import Wording
from tests.core.factories import played

pytestmark = pytest.mark.django_db(transaction=True)


def test_it_still_replays_and_claims_no_check(phone, live_server, monkeypatch):
    match = played()
    policy = policy_of(match.game)
    plain = replace(policy.presentation, wording=Wording(), pictures=Pictures())
    monkeypatch.setattr(type(policy), "name", "plain")
    monkeypatch.setattr(policy, "presentation", plain)
    errors = []
    phone.on("pageerror", lambda error: errors.append(error))

    phone.goto(f"{live_server.url}/replay/{match.slug}/")
    phone.get_by_label("Next step").click()

    expect(phone.locator("[data-caption]")).to_contain_text("made a move.")
    expect(phone.get_by_text("The match is over.")).to_be_visible()
    expect(phone.get_by_text("dragonbowl verify")).to_be_visible()
    assert "not tampered with" not in phone.content()
    assert not phone.locator("img").count() and not errors
    assert phone.request.get(f"{phone.url}0.png").status == 404
