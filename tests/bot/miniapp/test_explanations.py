"""What the Dragon board explains to a newcomer, in a real browser."""

from playwright.sync_api import expect

from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.cards import CARDS
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.state import Step
from tests.bot.miniapp.client import until
from tests.bot.miniapp.screen import Screen
from tests.journeys.positions import set_position


def cards(text):
    return tuple(CARDS[name] for name in text.split())


def test_north_is_told_the_goal_the_moves_a_threat_the_clock_and_the_result(
    chat, fox, crane, root, telegram, phone, client
):
    chat.start_dragon(fox, crane)
    south, north = chat.mover, chat.waiter
    chat.play_turn()
    hand = cards("wood1 wood1 fire1 fire2 earth1 earth2 metal1 metal2 water1")
    set_position(chat, Step.DRAW, hands=(hand, hand), piles=(cards("wood1 fire5"), ()))
    own = Screen(phone, root, telegram, north, chat.match)
    tips = phone.get_by_role("note")
    for words in ("Five seals win", "just discarded", "Complete your pair"):
        expect(tips).to_contain_text(words)
    wood, water, gate = (own.square(at).bounding_box() for at in ("a5", "i5", "a9"))
    assert wood["x"] < water["x"] and wood["y"] < gate["y"]

    phone.get_by_role("button", name="Claim").tap()
    own.await_turn()
    expect(tips).not_to_contain_text("just discarded")
    own.hand.get_by_role("button", name="Water 1").tap()
    until(lambda: chat.mover is south)

    arena = {
        "e4": Dragon(Side.SOUTH, Element.WATER, 3),
        "e6": Dragon(Side.NORTH, Element.FIRE, 2),
        "d5": Dragon(Side.NORTH, Element.EARTH, 4),
        "h8": Dragon(Side.NORTH, Element.WOOD, 1),
    }
    set_position(chat, arena=arena)
    own.expect_arena(chat.match)
    own.square("e4").tap()
    expect(phone.get_by_text("Water 3, next move: Destroys Fire 2")).to_be_visible()
    for square, words in (
        ("e1", "in reach"),
        ("d5", "No effect"),
        ("h8", "grows to 4 · out of reach"),
    ):
        assert own.square(square).get_attribute("aria-label").endswith(words)

    chat.run_out_the_clock()
    expect(phone.get_by_text(f"The clock played for {south.name}. 2 more")).to_be_visible()
    own.quit("Resign")
    result = f"{south.name} wins: {north.name} resigned."
    expect(own.dialog).to_contain_text(result)
    chat.rest()
    assert result in chat.board.text
    assert result in client.get(f"/replay/{chat.match.slug}/").text


def test_a_malformed_question_is_refused_with_an_example(page):
    refused = page().http.post("games/dragon/questions", json={"square": 1})
    assert refused.status_code == 400 and '"arena"' in refused.json()["reason"]
    assert page().http.post("games/chess/questions", json={}).status_code == 400
