"""Invitations, searches and rematches, from the app alone."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from bot.practice.chats import User
from core.finding import offers, search
from core.models import Match, Player, Status
from core.people.players import meet_player
from tests.bot.miniapp.client import user_at
from tests.bot.miniapp.test_api import refusal
from tests.faults.tables import DICE, fresh, start

QUICK = {"game": "dragon", "words": ["quick"]}


@pytest.fixture
def ada(page):
    return page(User(1, "Ada Lovelace", "en"))


@pytest.fixture
def bo(page):
    return page(User(2, "Bo Diddley", "en"))


def opened(page, path, **body):
    return page.http.post(path, json=QUICK | body).raise_for_status().json()["key"]


def lobby(page, key):
    return page.get(key, "/lobby").raise_for_status().json()


def can(page, key):
    return {name for name, may in lobby(page, key)["can"].items() if may}


def home(page):
    return page.http.get("home").raise_for_status().json()


def test_an_invitation_shows_its_link_to_the_inviter_alone_and_is_withdrawn(ada, bo, page):
    day = home(ada)["duels"]["dragon"]["friend"][1]["choices"][1][0]
    assert not Player.objects.exists()
    key = opened(ada, "invitations", words=["quick", day])
    match = Match.objects.get()
    assert match.clock == 24 * 3600
    assert lobby(ada, key)["link"].endswith(f"dragonbowl_bot?start=invite_{match.offer.token}")
    for other in (bo, page()):
        assert match.offer.token not in other.get(key, "/lobby").text
        assert not can(other, key)
    for call in ("/join", "/leave", "/start", "/ready", "/length"):
        assert refusal(bo.post(key, call, quick=True)) == (403, "not_seated")
    assert refusal(ada.post(key, "/start")) == (409, "too_few")

    ada.post(key, "/leave").raise_for_status()
    assert (lobby(ada, key)["title"], lobby(ada, key)["link"]) == ("Withdrawn", "")


def test_an_inviter_who_was_away_says_ready_and_cannot_then_resign_by_withdrawing(ada, bo):
    key = opened(ada, "invitations")
    Match.objects.update(opened_at=timezone.now() - timedelta(minutes=10))
    offers.accept(Match.objects.get().offer.token, meet_player(2, "Bo Diddley", "en"), "x")
    assert [row["awaits_you"] for each in (ada, bo) for row in home(each)["matches"]] == [1, 0]
    assert lobby(ada, key)["title"] == "Bo is here. Are you ready?"
    assert (can(ada, key), can(bo, key)) == ({"ready", "leave"}, {"leave"})

    ada.post(key, "/ready").raise_for_status()
    assert refusal(ada.post(key, "/leave")) == (409, "already_started")
    assert refusal(ada.get(key, "/lobby")) == (409, "already_started")
    assert Match.objects.get().status == Status.LIVE


def test_a_search_switches_its_length_and_is_taken_up_by_a_newcomer(ada, bo):
    key = ada.post(opened(ada, "searches"), "/length", quick=False).json()["key"]
    assert not home(ada)["searches"]
    [waiting] = home(bo)["searches"]
    assert waiting["title"] == "Full game"
    assert opened(bo, "searches", words=waiting["words"]) == key
    assert ada.state(key)["view"]["status"] == Status.LIVE


def test_a_search_that_is_paired_later_leads_to_its_duel(ada, bo):
    first = opened(ada, "searches")
    Player.objects.update(skill=45)
    second = opened(bo, "searches")
    Player.objects.update(skill=25)
    search.pair_waiting()
    assert second != first == lobby(bo, second)["next"]


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        ({"game": DICE}, (400, "bad_request")),
        ({"words": ["hard"]}, (409, "direct_terms")),
        ({"luck": "x" * 500}, (422, "bad_luck")),
    ],
)
def test_a_bad_offer_is_refused(ada, body, answer):
    for path in ("invitations", "searches"):
        assert refusal(ada.http.post(path, json=QUICK | body)) == answer
    assert not Match.objects.exists()


def test_a_result_shows_a_rematch_as_it_is_offered_and_declined(duel, mover, waiter, page):
    mover.move(duel, "resign")
    with waiter.watching(duel) as states:
        assert next(states)["view"]["rematch"] is None
        key = mover.post(duel, "/rematch").json()["key"]
        offer = next(filter(None, (state["view"]["rematch"] for state in states)))
        assert offer == {"key": key, "name": str(duel.seated[duel.turn_seat]), "personal": True}
        assert [each.state(duel)["view"]["rematch"] for each in (mover, page())] == [None, None]
        waiter.post(key, "/leave").raise_for_status()
        assert any(state["view"]["rematch"] is None for state in states)
    assert lobby(mover, key)["title"] == "Declined"


@pytest.mark.postgresql
def test_two_who_ask_for_a_rematch_at_once_both_get_in(duel, mover, waiter):
    def ask(page):
        answer = page.post(duel, "/rematch").raise_for_status().json()
        if "commitment" in answer:
            early = page.post(answer["key"], "/join", commitment="guess")
            assert refusal(early) == (409, "lobby_not_shown")
            page.post(answer["key"], "/join", commitment=answer["commitment"]).raise_for_status()
        return answer["key"]

    mover.move(duel, "resign")
    with ThreadPoolExecutor() as pool:
        assert len(set(pool.map(ask, (mover, waiter)))) == 1
    assert Match.objects.get(previous=duel).status == Status.LIVE


def test_a_rematch_whose_length_was_switched_is_read_before_it_is_joined(duel, mover, waiter):
    mover.move(duel, "resign")
    key = mover.post(duel, "/rematch").json()["key"]
    was_quick = bool(lobby(mover, key)["length"]["default"])
    mover.post(key, "/length", quick=not was_quick).raise_for_status()
    Match.objects.update(unshown_since=None)
    assert waiter.post(duel, "/rematch").json() == {"key": key}
    assert can(waiter, key) == {"join", "leave"}
    assert refusal(waiter.post(key, "/join", quick=was_quick)) == (409, "terms_changed")
    waiter.post(key, "/join", quick=not was_quick).raise_for_status()
    assert mover.state(key)["view"]["status"] == Status.LIVE


def test_a_dice_rematch_is_started_by_its_host(page):
    table = start(DICE)
    host, guest, *_ = pages = [page(user_at(table, seat.number)) for seat in table.seated]
    while (table := fresh(table)).is_open:
        pages[table.turn_seat].move(table)
    key = host.post(table, "/rematch").json()["key"]
    assert can(host, key) == {"leave"}
    assert not guest.state(table)["view"]["rematch"]["personal"]
    guest.post(key, "/join", commitment=lobby(guest, key)["commitment"]).raise_for_status()
    assert (can(host, key), can(guest, key)) == ({"start", "leave"}, {"leave"})
    assert refusal(guest.post(key, "/start")) == (409, "not_opener")
    host.post(key, "/start").raise_for_status()
    assert guest.state(key)["view"]["status"] == Status.LIVE


def test_an_invitations_length_can_be_switched(ada):
    key = opened(ada, "invitations")
    assert ada.get(key, "/lobby").json()["can"]["length"]
    for quick in (False, True):
        ada.post(key, "/length", quick=quick).raise_for_status()
        assert ("quick game" in ada.get(key, "/lobby").json()["terms"]) is quick
