import random

import pytest

from bot.games.dragon.chat.words import cards_text
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import Element
from core.games.records import verify
from core.games.registry import view_of
from core.matches.records import record_of
from core.models import Move, Transfer
from tests.core.pictures.positions import pixels
from tests.journeys.chat import turn_buttons
from tests.journeys.positions import set_position

WATER3, FIRE3 = Dragon(Side.SOUTH, Element.WATER, 3), Dragon(Side.NORTH, Element.FIRE, 3)
WOOD2 = Dragon(Side.NORTH, Element.WOOD, 2)
FIGHT = {"c3": WATER3, "c4": FIRE3, "d3": WOOD2, "i1": Dragon(Side.SOUTH, Element.EARTH, 1)}


@pytest.mark.postgresql
def test_a_whole_match_is_played_by_buttons_in_private_chat_and_on_the_board(chat, fox, crane):
    rng = random.Random(1)
    chat.start_dragon(fox, crane, "quick")
    for player in (fox, crane):
        chat.telegram.follow(player, chat.board.button("Private chat"))
    chat.rest()

    while not chat.over:
        on_board = chat.mover is fox and turn_buttons(chat.board)
        message = chat.board if on_board else chat.private(chat.mover).messages()[-1]
        assert chat.step(chat.mover, message, rng).text[:1] in ("", "✓", "Y")

    record = record_of(chat.match)
    assert verify(record).reason in ("towers", "levels", "draw", "five_towers")
    assert {move["by"] for move in record["moves"]} == {"player", "auto"}
    assert sum(t.amount for t in Transfer.objects.all()) == max(record["result"]["points"])
    [result] = chat.messages()
    assert "rating" in result.text and result.button("Rematch")
    offered = [b.text for b in chat.private(fox).messages()[-1].buttons]
    assert offered == ["🔁 Rematch", "📈 Review", "📤 Share"]


def test_the_board_offers_a_dragon_then_its_squares_with_a_way_back(chat, fox, crane):
    chat.start_dragon(fox, crane)
    set_position(chat, arena=FIGHT)
    mover, before = chat.mover, chat.board
    assert [b.text for b in turn_buttons(before)] == [
        "💧3 ⚔️ c4 destroys 🔥3",
        "💧3→b3 rebirth: 🌳2",
        *("💧3→b5", "💧3→e2", "⛰1→h1", "⛰1→i2", "💧3→b4"),
        "💧3 c3 ›",
        "⛰1 i1 ›",
        "⏭ Pass",
    ]

    chat.tap(mover, "c3")
    labels = [b.text for b in turn_buttons(chat.board)]
    assert labels[0] == "💧3 ⚔️ c4 destroys 🔥3"
    assert not any("c5" in label for label in labels)
    assert [label for label in labels if len(label) == 2][:3] == ["b5", "a4", "b4"]
    chat.tap(mover, "More")
    assert chat.board.button("d3 🌳2 grows to 5")
    assert chat.board.photo != before.photo

    chat.tap(mover, "Back")
    assert chat.board.buttons == before.buttons
    chat.tap(mover, "c3")
    chat.tap(mover, "destroys")
    assert Move.objects.filter(by="player").get().move == "c3xc4"
    assert "destroys 🔥3" in chat.board.text


def test_only_the_mover_can_pick_a_dragon(chat, fox, crane, tiger):
    chat.start_dragon(fox, crane)
    set_position(chat, arena=FIGHT)
    board = chat.board
    assert "Not your turn" in chat.tap(chat.waiter, "c3").text
    assert "not playing" in chat.tap(tiger, "c3").text
    assert chat.board == board


@pytest.mark.parametrize("typed", ["c3 c4", "C3-C4", "c3xc4", "ｃ３　ｃ４", "c3 → c4"])
def test_a_move_can_be_typed(chat, fox, crane, typed):
    chat.start_dragon(fox, crane)
    set_position(chat, arena=FIGHT)
    chat.say(chat.mover, f"/move {typed}")
    assert Move.objects.filter(by="player").get().move == "c3xc4"


def test_a_wrong_typed_move_is_told_why(chat, fox, crane):
    chat.start_dragon(fox, crane)
    assert "cards first" in chat.say(chat.mover, "/move c1 c2").text
    set_position(chat, arena=FIGHT)
    for typed, cause in [
        ("c3", "Example: /move c1 c4"),
        ("a1 a2", "no dragon on a1"),
        ("c4 c5", "no dragon on c4"),
        ("c3 c5", "cannot reach c5"),
    ]:
        assert cause in chat.say(chat.mover, f"/move {typed}").text
    assert not Move.objects.filter(by="player").exists()


def test_a_player_can_look_at_their_hand_at_any_time(chat, fox, crane, tiger):
    chat.start_dragon(fox, crane)
    for player in (fox, crane):
        hand = view_of(chat.match, chat.match.seat_of(player.id).number).hand
        answer = chat.tap(player, "My hand")
        assert answer.show_alert and cards_text(hand) in answer.text
    assert "not playing" in chat.tap(tiger, "My hand").text


def test_the_clock_finishes_a_half_played_turn_and_the_third_time_forfeits(chat, fox, crane):
    chat.start_dragon(fox, crane)
    chat.play_turn()
    sleeper = chat.mover
    chat.tap(sleeper, "Draw", on=chat.panel(sleeper))
    for last_chance in (False, True):
        chat.run_out_the_clock()
        assert chat.mover is not sleeper
        chat.play_turn()
        assert f"{sleeper.name}, it is your turn" in chat.messages()[-1].text
        assert ("One more time-out" in chat.messages()[-1].text) is last_chance
    chat.run_out_the_clock()

    record = record_of(chat.match)
    assert verify(record).reason == "forfeit"
    assert record["moves"][-1]["by"] == "clock"
    assert f"{sleeper.name} timed out three times" in chat.board.text


def test_a_turn_played_in_time_resets_the_count_of_time_outs(chat, fox, crane):
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    seat = chat.match.turn_seat
    chat.run_out_the_clock()
    chat.play_turn()
    assert chat.match.seated[seat].timeouts == 1
    chat.play_turn()
    assert chat.match.seated[seat].timeouts == 0


@pytest.mark.postgresql
def test_resigning_asks_once_more(chat, fox, crane):
    chat.start_dragon(fox, crane, "20")
    chat.skip_first_turns()
    chat.tap(fox, "Resign")
    assert "other player" in chat.tap(crane, data=f"yield:{chat.match.pk}:0").text
    chat.tap(fox, "Keep playing", on=chat.panel(fox))
    assert not chat.over

    chat.tap(fox, "Resign", on=chat.panel(fox))
    chat.tap(fox, "Yes, Fox resigns", on=chat.panel(fox))
    assert record_of(chat.match)["result"] == {"reason": "resign", "points": [-20, 20]}
    assert "Crane: +20 points\n" in chat.board.text
    assert "Not rated: each side must finish 5 turns first." in chat.board.text
    assert "Crane  +20" in chat.say(fox, "/points").text
    assert "No rated duel" in chat.say(fox, "/top").text
    assert "Matches: 1 · wins: 0 · points: −20\nRating: 1000" in chat.say(fox, "/stats").text


@pytest.mark.parametrize("command", ["/resign", "/leave"])
def test_a_typed_resignation_is_asked_about_in_private(chat, fox, crane, command):
    chat.start_dragon(fox, crane)
    chat.skip_first_turns()
    chat.tap(crane, "Resign", on=chat.say(crane, command))
    assert not [message for message in chat.messages(fox) if "resign this" in message.text]
    assert "It costs 10 points" in chat.panel(crane).text and not chat.over
    chat.tap(crane, "Yes", on=chat.panel(crane))
    assert chat.match.reason == "resign"


def test_five_towers_pay_double_and_get_their_own_picture(chat, fox, crane):
    chat.start_dragon(fox, crane, "classic")
    squares = ("a5", "c5", "e5", "g5", "i4")
    arena = {
        at: Dragon(Side.SOUTH, element, 1) for at, element in zip(squares, Element, strict=True)
    }
    set_position(chat, arena=arena)
    chat.tap(chat.mover, "i5 🏆 wins!")

    assert "all five towers" in chat.board.text
    assert Transfer.objects.get().amount == 20
    names = [str(seat) for seat in chat.match.seated]
    assert pixels(chat.board.photo) == pixels(draw_five_towers(view_of(chat.match), names))


def test_a_reply_challenges_that_person_only(chat, telegram, fox, crane, tiger):
    boast = telegram.say(crane, chat.place, "No one beats me")
    assert "Crane, you are challenged" in chat.say(fox, "/dragon", reply_to=boast).text
    assert "for Crane only" in chat.tap(tiger, "Join").text
    chat.tap(crane, "Join")
    assert chat.match.status == "live"


def test_the_computer_plays_in_private_chat_for_no_points(chat, workers, fox):
    alone = chat.private(fox)
    alone.tap(fox, "Easy", on=alone.say(fox, "/dragon quick 2h classic"))
    assert alone.match.clock == 7200
    while True:
        alone.wait_for(lambda: not alone.match.computer_to_move)
        alone.rest()
        if alone.match.turn >= 6:
            break
        assert alone.tap(fox, "Hint").text.startswith("💡")
        alone.step(fox, alone.board)
    alone.tap(fox, "Yes", on=alone.say(fox, "/resign"))

    record = record_of(alone.match)
    assert verify(record) and record["rules"]["top_level"] == 3
    assert "computer" in {move["by"] for move in record["moves"]}
    assert not Transfer.objects.exists()
    assert alone.match.seated[0].player.rating == 1000


def test_there_is_no_hint_between_people(chat, fox, crane):
    chat.start_dragon(fox, crane)
    assert not any("Hint" in button.text for button in chat.board.buttons)
    assert "against the computer" in chat.tap(chat.mover, data=f"hint:{chat.match.pk}").text


def test_a_challenge_can_be_declined(chat, telegram, fox, crane):
    assert "as a reply" in chat.say(fox, "/dragon @crane").text
    chat.say(fox, "/dragon", reply_to=telegram.say(crane, chat.place, "Hello"))
    chat.tap(crane, "Leave")
    assert "declined" in chat.board.text


def test_a_match_that_ends_for_want_of_dragons_says_so(chat, fox, crane):
    chat.start_dragon(fox, crane, "classic")
    set_position(chat, arena={"c3": WATER3}, deck=())
    chat.say(chat.mover, "/pass")
    assert "a side has no dragon" in chat.board.text and chat.match.reason == "levels"
