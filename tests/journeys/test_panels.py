"""A player's own panel: in the group where that is safe, and otherwise in private chat."""

import json
import random
import re
from dataclasses import replace

import pytest

from bot.games.dragon.chat.words import cards_text
from core.games.dragon.pictures.board import draw_board
from core.games.dragon.pictures.panel import draw_card_backs, draw_panel
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.cards import CARDS, in_order
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.state import Step
from core.games.registry import position_of, view_of
from core.models import Move
from tests.core.pictures.positions import pixels
from tests.journeys.chat import turn_buttons
from tests.journeys.positions import set_position

PAIRS = in_order(CARDS[n] for n in ["wood1", "fire2", "earth3", "metal4"] * 2 + ["water5"])
TWO_DRAGONS = {"a1": Dragon(Side.SOUTH, Element.WOOD, 2), "i1": Dragon(Side.SOUTH, Element.FIRE, 2)}


@pytest.fixture
def duel(chat, fox, crane):
    chat.start_dragon(fox, crane)
    return chat


def own_view(chat, player):
    return view_of(chat.match, chat.match.seat_of(player.id).number)


def shows_hand(chat, message, player):
    view = own_view(chat, player)
    if view.step is Step.ARENA and (view.side is view.mover or view.last_round):
        view = replace(view, hand=())
    elif cards_text(view.hand) not in message.text:
        return False
    return pixels(message.photo) == pixels(draw_panel(view, ["Fox", "Crane"]))


def record_public_messages(telegram, chat):
    """Every state of every message that the whole group could see, however briefly."""
    seen = set()
    telegram.watchers.append(lambda: seen.update(map(as_seen, telegram.bot_messages(chat.place))))
    return seen


def as_seen(message):
    # The time taken to draw is given back to the clock, which may then name the next second.
    text = re.sub(r"until \d\d:\d\d:\d\d", "until", message.text)
    return text, message.photo, json.dumps([(b.text, b.data) for b in message.buttons])


def test_my_turn_opens_a_panel_that_only_its_owner_sees(duel):
    mover, waiter = duel.mover, duel.waiter
    panel = duel.panel(mover)

    assert panel.receiver is mover and shows_hand(duel, panel, mover)
    assert duel.messages() == duel.messages(waiter) == [duel.board]
    assert shows_hand(duel, duel.panel(waiter), waiter)
    assert not turn_buttons(duel.panel(waiter))
    assert not any(name in button.data for button in turn_buttons(panel) for name in CARDS)


def test_the_groups_message_is_the_same_whatever_the_hands(duel, fox):
    before = duel.board
    state = position_of(duel.match)
    set_position(duel, state.step, hands=tuple(state.deck[: len(hand)] for hand in state.hands))
    duel.say(fox, "/board")

    assert as_seen(duel.board) == as_seen(before)
    assert pixels(duel.board.photo) == pixels(draw_board(view_of(duel.match), ["Fox", "Crane"]))


def test_a_plain_turn_takes_five_taps_and_two_edits_of_the_groups_message(duel, telegram):
    deck = (CARDS["water1"], *position_of(duel.match).deck)
    piles = ((), (CARDS["wood5"],))
    hands = (PAIRS, PAIRS)
    set_position(
        duel, Step.DRAW, arena=TWO_DRAGONS, deck=deck, piles=piles, hands=hands, fresh_discard=True
    )
    mover, edits, taps = duel.mover, duel.board.edits, len(telegram.taps())

    assert duel.tap(mover, "Draw", on=duel.panel(mover)).text == "You drew 💧1."
    for label in ("🗑💧5", "a1", "a3"):
        duel.tap(mover, label, on=duel.panel(mover))

    assert duel.mover is not mover
    assert len(telegram.taps()) - taps == 5
    assert duel.board.edits - edits == 2


def test_a_turn_with_a_refill_and_a_summons_is_two_edits_too(duel):
    pile = tuple(CARDS[name] for name in ("wood1", "wood5", "fire5", "metal1"))
    hands = (PAIRS[:6], PAIRS)
    deck = (CARDS["water1"], CARDS["water2"])
    set_position(duel, Step.REFILL, arena=TWO_DRAGONS, piles=((), pile), hands=hands, deck=deck)
    mover, edits = duel.mover, duel.board.edits

    duel.tap(mover, "🌳1 ✨", on=duel.panel(mover))
    duel.play_turn(random.Random(1))

    assert Move.objects.filter(move__startswith="summon wood1").exists()
    assert duel.board.edits - edits == 2


def test_a_step_with_one_move_is_played_unasked(duel):
    duel.play_turn()
    first_turn = Move.objects.filter(turn=1).order_by("number")
    assert [(m.move.split()[0], m.by) for m in first_turn if "summon" not in m.move] == [
        ("draw", "auto"),
        ("discard", "player"),
        ("pass", "auto"),
    ]


@pytest.mark.parametrize("support", ["ignored", "refused"])
def test_no_hand_leaks_when_the_server_lacks_ephemeral_messages(duel, telegram, support):
    telegram.ephemeral.support = support
    seen = record_public_messages(telegram, duel)
    mover, waiter = duel.mover, duel.waiter

    duel.tap(mover, "My turn")
    notice = duel.messages()[-1]
    assert duel.messages() == [duel.board, notice] and "private chat" in notice.text
    telegram.follow(mover, notice.buttons[0])
    # A public post proves that the server lacks them. A refusal may be about one player.
    link = duel.tap(waiter, "My turn").url
    assert bool(link) == (support == "ignored")
    telegram.follow(waiter, link or duel.tap(waiter, "My turn").url)
    duel.rest()

    for player in (mover, waiter):
        assert shows_hand(duel, duel.private(player).messages()[-1], player)
    harmless = {duel.board.photo, None} | ({draw_card_backs()} if support == "ignored" else set())
    assert {photo for _, photo, _ in seen} == harmless
    assert not any("Your hand:" in text or "move:" in buttons for text, _, buttons in seen)


@pytest.mark.parametrize("edit_takes_upload", [True, False])
def test_no_hand_leaks_when_the_server_stops_honouring_ephemeral_messages(
    duel, telegram, edit_takes_upload
):
    telegram.ephemeral.edit_takes_upload = edit_takes_upload
    mover = duel.mover
    panel = duel.panel(mover)
    telegram.ephemeral.support = "ignored"
    seen = record_public_messages(telegram, duel)

    duel.step(mover, panel)
    duel.tap(mover, "My turn")

    assert seen and not any("Your hand:" in text for text, _, _ in seen)


@pytest.mark.parametrize(
    "unknown",
    [{"tap_message": "absent"}, {"tap_message": "inaccessible"}, {"edit_takes_upload": False}],
    ids=str,
)
def test_the_panel_works_with_either_answer_to_the_open_questions(duel, telegram, unknown):
    telegram.ephemeral = replace(telegram.ephemeral, **unknown)
    for _ in range(3):
        mover = duel.mover
        duel.tap(mover, "My turn")
        assert shows_hand(duel, duel.panel(mover), mover)
        duel.play_turn()
        assert shows_hand(duel, duel.panel(mover), mover)
    assert duel.match.turn == 4
    assert duel.messages() == [duel.board]


def test_a_vanished_panel_stops_nothing_and_opens_again(duel, telegram):
    waiter = duel.waiter
    telegram.vanish(duel.panel(waiter))
    duel.play_turn()

    assert duel.match.unshown_since is None
    assert shows_hand(duel, duel.panel(waiter), waiter)


def test_the_choice_of_private_chat_is_remembered_until_it_is_changed(duel, telegram, fox, crane):
    telegram.follow(fox, duel.board.button("Private chat"))
    duel.rest()
    duel.resign(crane)
    duel.start_dragon(fox, crane)

    panel = duel.private(fox).messages()[-1]
    assert shows_hand(duel, panel, fox)
    assert duel.tap(fox, "My turn").url

    duel.tap(fox, "To group", on=panel)
    assert not duel.tap(fox, "My turn").url
    assert shows_hand(duel, duel.panel(fox), fox)


def test_a_hand_link_that_is_passed_on_shows_no_hand(duel, telegram, tiger):
    telegram.follow(tiger, duel.board.button("Private chat"))
    duel.rest()
    [reply] = duel.private(tiger).messages()
    assert reply.text == "You are not playing in this match."


def test_a_player_who_blocks_the_bot_still_reaches_their_hand(duel, telegram):
    waiter = duel.waiter
    telegram.follow(waiter, duel.board.button("Private chat"))
    duel.rest()
    telegram.block(waiter)
    duel.play_turn()

    assert duel.match.unshown_since is None
    assert not duel.tap(waiter, "My turn").url
    assert shows_hand(duel, duel.panel(waiter), waiter)


def test_each_hand_belongs_to_the_right_one_of_two_groups(duel, telegram, players, fox, crane):
    other = type(duel)(telegram, telegram.add_group("Rivals", players), players)
    other.start_dragon(fox, crane, "10m")
    for chat in (duel, other):
        telegram.follow(fox, chat.board.button("Private chat"))
        chat.rest()
        if chat.mover is not fox:
            chat.play_turn()

    first, second = (each for each in duel.private(fox).messages() if each.photo)
    assert "Friends" in first.text and shows_hand(duel, first, fox)
    assert "Rivals" in second.text and shows_hand(other, second, fox)
    moves = duel.match.move_count, other.match.move_count
    duel.step(fox, first)
    assert duel.match.move_count > moves[0] and other.match.move_count == moves[1]
    assert "Which match" in duel.private(fox).say(fox, "/resign").text
