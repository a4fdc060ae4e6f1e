"""What a web process holds of its matches between moves."""

import pytest

from bot.messages import tracking
from bot.miniapp import held_states, playing
from bot.miniapp.held_states import HeldStates
from bot.miniapp.state import State
from bot.models import Place
from core.matches import held
from tests.bot.miniapp.client import user_at
from tests.faults.tables import DICE, DRAGON, fresh, move, start


def test_the_match_that_has_waited_longest_makes_room_and_none_is_held_for_long(db, monkeypatch):
    monkeypatch.setattr(held_states, "MOST_HELD", 2)
    states, state = HeldStates(), State(start(DRAGON))
    for key in "abac":
        states.keep(key, state)
    assert [states.take(key) for key in "aab"] == [state, None, None]
    monkeypatch.setattr(held_states, "HELD_SECONDS", 0)
    assert states.take("c") is None


@pytest.mark.postgresql
@pytest.mark.parametrize("game", [DICE, DRAGON])
def test_a_held_move_takes_no_lock_and_shows_what_a_new_reading_would(page, game, monkeypatch):
    match = start(game)
    monkeypatch.delattr(playing.moves, "make_move")
    for _ in range(3):
        caller = page(user_at(match, fresh(match).turn_seat))
        made, read = caller.move(match).raise_for_status().json(), caller.state(match)
        for state in made, read:
            del state["view"]["clock"]["left"]
        assert made["view"].pop("recent")[-1] == read["view"].pop("recent")[-1]
        assert made == read


@pytest.mark.postgresql
def test_a_match_that_has_moved_on_elsewhere_is_not_moved_again(duel, mover):
    state = mover.state(duel)
    move(duel)
    answer = mover.post(duel, "/moves", decision=state["decision"], move=state["legal"][0])
    assert answer.json()["code"] == "stale_decision"


@pytest.mark.parametrize(
    ("seat", "for_chat"), [("group", True), ("waiter", True), ("mover", False), (None, False)]
)
def test_the_bot_is_told_unless_no_message_waits(duel, mover, seat, for_chat, monkeypatch):
    told, change = [], held.Writer.change
    monkeypatch.setattr(
        held.Writer, "change", lambda *a: (told.append(a[1].wakes_bot), change(*a))[1]
    )
    if seat == "group":
        tracking.put_up_board(duel)
    elif seat:
        number = duel.turn_seat ^ (seat == "waiter")
        duel.tracked_messages.create(place=Place.PRIVATE, seat=number, chat_id=1)
    with mover.socket(duel) as own:
        state = own.confirm_next()
        own.send(decision=state["decision"], move=state["legal"][0])
        assert own.next_with("answers")["status"] == 200
    assert set(told) == {for_chat}
