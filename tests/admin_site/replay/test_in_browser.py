import json
import random
from unicodedata import normalize

import pytest
from playwright.sync_api import expect

from core.demo import play
from core.games.registry import chance_of, engine_of
from core.matches import lobby, records
from core.models import GameName, Match, Move
from tests.core.factories import moderator, played, player, raised
from tests.core.games.records.samples import HONEST, ILLEGAL, sample

pytestmark = pytest.mark.django_db(transaction=True)

FAIR, UNFAIR = "chance was not tampered with", "This record fails the check"
SAME, NO_RECORD = "Your copy has the same", "not a match record"


@pytest.fixture
def open_replay(phone, live_server):
    def replay_of(match):
        phone.goto(f"{live_server.url}/replay/{match.slug}/")
        return phone

    return replay_of


def hand_in(page, content):
    saved = {"name": "record.json", "mimeType": "application/json", "buffer": content}
    expect(page.get_by_text("Check a saved copy")).to_be_visible()
    page.get_by_label("Check a saved copy").set_input_files(saved)
    return page.locator(".copy")


def test_a_phone_without_built_in_hashes_checks_and_steps_through_dice(
    phone, open_replay, live_server
):
    match = played(turns=1, seats=3)
    lobby.join(match.pk, player(3), "大吉")
    lobby.leave(match.pk, player(0).telegram_id)
    match = play.play_on(match, random.Random(1))
    # As on a plain http address.
    phone.add_init_script("delete Crypto.prototype.subtle")
    asked = []
    phone.on("request", lambda request: asked.append(request.url))

    page = open_replay(match)
    expect(page.get_by_text(FAIR)).to_be_visible()
    page.get_by_label("Next step").tap()
    first = match.moves.get(number=1)
    expect(page.locator("[data-caption]")).to_contain_text("-".join(first.throws[-1]))
    expect(page.locator("[data-picture]")).to_have_attribute("src", f"/replay/{match.slug}/1.png")
    page.keyboard.press("End")
    totals = [f"{seat} {seat.points:+}".replace("+0", "0") for seat in match.seated]
    expect(page.locator("[data-caption] li")).to_have_text(totals)
    page.keyboard.press("ArrowLeft")
    last = match.move_count
    expect(page.locator("[data-count]")).to_have_text(f"{last - 1} / {last}")
    page.get_by_label("Play the match").tap()
    expect(page.locator("[data-count]")).to_have_text(f"{last} / {last}")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert all(url.startswith(live_server.url) for url in asked)


@pytest.mark.parametrize("seed", [1, 2])
def test_the_browser_deals_the_same_cards_as_the_server(open_replay, seed):
    match = played(GameName.DRAGON, seed=seed)
    page = open_replay(match)
    expect(page.get_by_text(FAIR)).to_be_visible()
    deck = engine_of(match).start(match.rules, 2, chance_of(match)).deck
    dealt = ", ".join(f"{card.element.title()} {card.level}" for card in deck)
    expect(page.locator("[data-fact=deck]")).to_have_text(dealt)


def test_the_browser_accepts_every_sample_record_and_spots_cards_that_were_not_there(open_replay):
    of_cards = ("take-from", "claim-an", "summon-from", "call-")
    cheats = {
        name: len(sample(name)["moves"])
        for name in ILLEGAL
        if name.rpartition("/")[2].startswith(of_cards)
    }
    assert len(cheats) == 6
    expected = dict.fromkeys(HONEST, 0) | cheats
    first_wrong_moves = """(records) => Promise.all(records.map(async (record) => {
        const { follow } = await import(`/static/${record.game}/chance.js`);
        return follow(record).wrongMove;
    }))"""
    found = open_replay(played()).evaluate(first_wrong_moves, [sample(name) for name in expected])
    assert dict(zip(expected, found, strict=True)) == expected


def test_the_browser_refuses_a_format_that_does_not_go_with_its_rule_set(open_replay):
    classic, standard = sample("dragon-quick"), sample("ruleset-2/quick")
    unknown = standard | {"rules": standard["rules"] | {"ruleset": 3}}
    tried = [classic, standard, classic | {"format": 2}, standard | {"format": 1}, unknown]
    fits = """async (records) => {
        const { formatFits } = await import("/static/replay/chance.js");
        const { FORMATS } = await import("/static/dragon/chance.js");
        return records.map((record) => formatFits(record, FORMATS));
    }"""
    assert open_replay(played()).evaluate(fits, tried) == [True, True, False, False, False]


def test_a_throw_changed_on_the_server_is_caught_by_number_and_so_is_a_swapped_secret(open_replay):
    match = played()
    thrown = match.moves.get(number=2)
    Move.objects.filter(number=2).update(throws=["111"])
    page = open_replay(match)
    expect(page.get_by_text(UNFAIR)).to_be_visible()
    expect(page.locator("[data-fact=move]")).to_have_text("2")
    expect(page.get_by_text(FAIR)).to_be_hidden()

    Move.objects.filter(number=2).update(throws=thrown.throws)
    Match.objects.update(secret="00" * 32)
    expect(open_replay(match).get_by_text("The secret does not match")).to_be_visible()


def test_a_saved_copy_passes_however_it_was_saved(open_replay):
    match = played(GameName.DRAGON)
    match.seats.filter(number=1).update(luck="rồng")
    record, page = records.record_of(Match.objects.get()), open_replay(match)
    text = json.dumps(record | {"note": 'mine": ', "secret": record["secret"].upper()})
    resaved = normalize("NFD", json.dumps(record, ensure_ascii=False, sort_keys=True, indent=2))
    for saved in (text.encode(), resaved.encode("utf-8-sig"), resaved.encode("utf-16")):
        expect(hand_in(page, b"")).to_contain_text(NO_RECORD, use_inner_text=True)
        expect(hand_in(page, saved)).to_contain_text(SAME, use_inner_text=True)


def test_a_saved_copys_first_difference_is_named(open_replay):
    match = played(seats=3)
    record, page = records.record_of(match), open_replay(match)
    moves, seats, result = record["moves"], record["seats"], record["result"]
    names = [seat["name"] for seat in seats]
    swapped = [
        moves[0],
        moves[1] | {"seat": moves[2]["seat"]},
        moves[2] | {"seat": moves[1]["seat"]},
    ]
    renamed = [
        seat | {"name": other["name"]} for seat, other in zip(seats, seats[::-1], strict=True)
    ]
    changes = [
        (
            {"result": result | {"points": [7, -7, 0]}},
            "Result · Points",
            f"{names[0]} +7, {names[1]} -7, {names[2]} 0",
        ),
        ({"result": result | {"reason": "too_few"}}, "Result · How it ended", "Too few players"),
        ({"result": result | {"winner": 2}}, "Result · winner", "2"),
        ({"rules": record["rules"] | {"rate": 999}}, "Settings · Rate", "999"),
        ({"moves": []}, "Move 1", "Not there"),
        ({"moves": swapped + moves[3:]}, "Move 2", f"(Player {moves[2]['seat'] + 1}): Throw"),
        ({"moves": [*moves, moves[0]]}, f"Move {len(moves) + 1}", "-".join(moves[0]["throws"][-1])),
        ({"moves": [moves[0] | {"by": "clock"}, *moves[1:]]}, "Move 1", "· Time ran out"),
        ({"moves": [moves[0] | {"throws": [111]}, *moves[1:]]}, "Move 1", "1-1-1"),
        ({"seats": [seats[0] | {"luck": "<b>"}, *seats[1:]]}, "Lucky word of player 1", "<b>"),
        ({"seats": renamed}, "Name of player 1", "Tiger"),
        ({"secret": "00" * 32}, "Secret", "0000"),
    ]
    for change, place, copied in changes:
        told = hand_in(page, json.dumps(record | change).encode())
        expect(told.locator("dd").first).to_have_text(place, use_inner_text=True)
        expect(told.locator("[data-fact=copied]")).to_contain_text(copied)
        expect(told.get_by_text("Your copy differs")).to_be_visible()
        expect(page.locator(".good:visible")).to_have_count(0)

    honest = json.dumps(record)
    another = json.dumps(sample("dragon-quick")).encode()
    for bad in (honest[:200], "null", "{}", '{"result": 1, ' + honest[1:]):
        expect(hand_in(page, another).get_by_text("another match")).to_be_visible()
        expect(hand_in(page, bad.encode()).get_by_text(NO_RECORD)).to_be_visible()
    expect(page.get_by_text("does not check that the moves kept the rules")).to_be_visible()


def test_the_case_page_opens_at_the_disputed_turn_and_keys_step_it(phone, live_server, client):
    case = raised(played(GameName.DRAGON, turns=8), moment=5)
    client.force_login(moderator())
    session = {"name": "sessionid", "value": client.session.session_key, "url": live_server.url}
    phone.context.add_cookies([session])
    phone.goto(f"{live_server.url}/admin/core/case/{case.pk}/change/")
    title = phone.locator("[data-caption] h3")
    expect(title).to_contain_text("Round 3, South")
    phone.keyboard.press("ArrowRight")
    expect(title).to_contain_text("Round 3, North")
    phone.get_by_label("Reason").press("ArrowRight")
    expect(title).to_contain_text("Round 3, North")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
