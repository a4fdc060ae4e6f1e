"""What a duel tells its players of their cards, their clock and their giving up."""

from collections import Counter

from bot.games.dragon.chat.words import cards_text
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.registry import view_of
from core.models import Move, Transfer
from tests.core.pictures.positions import pixels
from tests.journeys.positions import set_position


def hand(chat, member):
    return Counter(view_of(chat.match, chat.match.seat_of(member.id).number).hand)


def test_only_its_owner_is_told_what_a_refill_brought(chat, fox, crane):
    chat.start_dragon(fox, crane, "quick")
    first = chat.mover
    assert "New this turn" in chat.panel(first).text
    chat.play_turn()
    kept = hand(chat, first)
    chat.play_turn()

    new = tuple((hand(chat, first) - kept).elements())
    assert new and f"New this turn: {cards_text(new)}\n" in chat.panel(first).text
    assert "New this turn" not in chat.board.text + chat.panel(chat.waiter).text


def test_a_far_square_is_a_page_away_and_no_message_passes_six_rows(chat, fox, crane):
    chat.start_dragon(fox, crane)
    set_position(chat, arena={"e4": Dragon(Side.SOUTH, Element.WATER, 5)})
    mover = chat.mover
    assert len(chat.panel(mover).keyboard) <= 6 and len(chat.board.keyboard) <= 6
    assert "e9" not in [button.text for button in chat.panel(mover).buttons]
    chat.tap(mover, "More", on=chat.panel(mover))
    assert len(chat.panel(mover).keyboard) <= 6
    chat.tap(mover, "e9", on=chat.panel(mover))
    assert Move.objects.filter(by="player").get().move == "e4-e9"


def test_no_caption_comes_between_the_arena_and_its_buttons(chat, fox, crane):
    chat.start_dragon(fox, crane)
    assert not chat.board.caption_above
    set_position(chat, arena={"e4": Dragon(Side.SOUTH, Element.WATER, 5)})
    mover = chat.mover
    assert chat.board.caption_above
    assert chat.panel(mover).caption_above
    chat.tap(mover, "More", on=chat.panel(mover))
    assert chat.panel(mover).caption_above
    chat.telegram.follow(mover, chat.panel(mover).button("Private"))
    chat.rest()
    private = chat.private(mover)
    private.tap(mover, "More", on=private.messages()[-1])
    assert private.messages()[-1].caption_above
    private.tap(mover, "Resign", on=private.messages()[-1])
    assert not private.messages()[-1].caption_above


def test_the_deadline_is_shown_for_each_readers_zone_and_its_passing_is_told(chat, fox, crane):
    chat.start_dragon(fox, crane)
    chat.play_turn()
    chat.play_turn()
    [shown] = [each for each in chat.board.entities if each.type == "date_time"]
    deadline = chat.match.deadline.timestamp()
    assert deadline - chat.match.clock < shown.unix_time <= deadline
    chat.run_out_the_clock()
    assert "Time ran out: " in chat.board.text
    told = f"The clock played for {chat.waiter.name}. 2 more time-outs in a row lose."
    assert told in chat.board.text and told in chat.panel(chat.waiter).text
    chat.play_turn()
    chat.play_turn()
    assert "The clock played" not in chat.board.text


def test_resigning_is_asked_in_private_with_its_cost_and_the_result_explains_it(chat, fox, crane):
    chat.start_dragon(fox, crane, "20")
    set_position(chat, round=2, seals=(frozenset(), frozenset(ELEMENTS[:4])))
    loser, board = chat.mover, chat.board
    chat.tap(loser, "Resign")
    assert chat.board == board
    assert "It costs 40 points: ×2, since your opponent has four seals" in chat.panel(loser).text
    chat.tap(loser, "Yes", on=chat.panel(loser))
    assert "Against four seals, that pays the rate of 20 ×2" in chat.board.text


def test_the_third_time_out_forfeits_and_pays_double_against_four_seals(chat, fox, crane):
    chat.start_dragon(fox, crane, "20")
    set_position(chat, round=2, seals=(frozenset(), frozenset(ELEMENTS[:4])))
    sleeper = chat.mover
    chat.match.seats.filter(player__telegram_id=sleeper.id).update(timeouts=2)
    chat.run_out_the_clock()
    assert chat.match.reason == "forfeit" and Transfer.objects.get().amount == 40
    assert f"{sleeper.name} timed out three times" in chat.board.text
    assert "Against four seals, that pays the rate of 20 ×2" in chat.board.text


def test_one_dragon_wins_the_fifth_seal_in_one_tap_and_is_paid_double(chat, fox, crane):
    chat.start_dragon(fox, crane, "20")
    held = frozenset(ELEMENTS) - {Element.FIRE}
    arena = {"c4": Dragon(Side.SOUTH, Element.FIRE, 1)}
    set_position(chat, round=2, arena=arena, seals=(held, frozenset()))
    chat.tap(chat.mover, "c5 🏆 wins!")
    assert chat.match.reason == "five_towers" and Transfer.objects.get().amount == 40
    assert "all five seals, against 0. That pays the rate of 20 ×2" in chat.board.text
    names = [str(seat) for seat in chat.match.seated]
    assert pixels(chat.board.photo) == pixels(draw_five_towers(view_of(chat.match), names))


def test_a_duel_played_in_private_chat_is_aborted_and_played_again_from_there(chat, fox, crane):
    chat.start_dragon(fox, crane)
    first = chat.match
    for player in (fox, crane):
        chat.telegram.follow(player, chat.board.button("Private chat"))
    chat.rest()
    chat.tap(fox, "Resign")
    question = chat.private(fox).messages()[-1]
    assert "no one pays" in question.text
    chat.tap(fox, "Yes", on=question)
    assert "Fox left in the first round" in chat.board.text

    for player in (fox, crane):
        chat.tap(player, "Rematch", on=chat.private(player).messages()[-1])
    assert (chat.match.previous, chat.match.status) == (first, "live")
