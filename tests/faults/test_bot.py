import threading

import pytest
from django.db import OperationalError, connections
from django.utils import timezone

from bot.dispatch import routes
from bot.routing import route
from core import audit
from core.db.threads import Database
from core.matches import timeouts
from core.models import Match, Move, StoredUpdate
from tests.faults.connections import drop_connections
from tests.journeys.chat import GroupChat, over_http


@pytest.fixture
def idle_chat(transactional_db, telegram, players):
    """With no bot running yet."""
    return GroupChat(telegram, telegram.add_group("Friends", players), players)


def facts(match):
    return match.state, match.turn, match.decision, list(match.transfers.values())


@over_http
@pytest.mark.postgresql
def test_dice_go_on_through_a_restart_at_each_step(idle_chat, start_bot, fox, crane):
    chat = idle_chat
    steps = [
        lambda: chat.say(fox, "/dice"),
        lambda: chat.tap(crane, "Join"),
        lambda: chat.tap(fox, "Start"),
        chat.throw,
        chat.run_out_the_clock,
    ]
    for step in steps:
        with start_bot():
            step()
    assert list(Move.objects.order_by("number").values_list("by", flat=True)) == ["player", "clock"]
    assert len(chat.messages()) == 1 and not list(audit.findings())


def test_a_duel_goes_on_through_a_restart_at_each_step(idle_chat, start_bot, fox, crane):
    chat = idle_chat
    with start_bot():
        chat.start_dragon(fox, crane)
        chat.play_turn()
        player, turn = chat.mover, chat.match.turn
        chat.panel(player)
    while chat.match.turn == turn:
        before, panel = facts(chat.match), chat.panel(player)
        with start_bot():
            chat.rest()
            assert (facts(chat.match), chat.panel(player)) == (before, panel)
            assert chat.step(player, panel).text.startswith(("✓", "You drew"))
    assert not list(audit.findings())


@over_http
@pytest.mark.postgresql
def test_a_tap_stored_by_a_bot_that_then_died_is_played_by_the_next(
    idle_chat, start_bot, telegram, fox, crane, monkeypatch
):
    def database_is_away(ask):
        raise OperationalError

    chat = idle_chat
    with monkeypatch.context() as patch, start_bot():
        chat.start_dice(fox, crane)
        patch.setitem(routes.TAPS, "throw", route.Route(database_is_away, unlimited=True))
        tap = telegram.tap(chat.mover, chat.board, "Throw")
        chat.wait_for(lambda: not telegram.updates)
    assert not tap.answer and not Move.objects.exists()
    with start_bot():
        chat.rest()
    assert Move.objects.get().by == "player"


@pytest.mark.postgresql
def test_a_tap_being_handled_as_the_deadline_passes_beats_the_clock(
    chat, telegram, fox, crane, monkeypatch
):
    throw, may_go_on = routes.TAPS["throw"], threading.Event()

    def slow(ask):
        if not may_go_on.is_set():
            raise OperationalError
        throw.handler(ask)

    chat.start_dice(fox, crane)
    monkeypatch.setitem(routes.TAPS, "throw", throw._replace(handler=slow))
    tap = telegram.tap(chat.mover, chat.board, "Throw")
    chat.wait_for(StoredUpdate.objects.filter(handled=False).exists)
    monkeypatch.setattr(chat, "rest", lambda: None)
    chat.run_out_the_clock(at=StoredUpdate.objects.get(handled=False).received_at)
    may_go_on.set()
    assert telegram.answer(tap).text.startswith("🎲")
    assert Move.objects.get().by == "player"


@over_http
def test_no_one_times_out_while_telegram_is_unreachable(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    telegram.faults.unreachable = True
    chat.wait_for(lambda: telegram.faults.struck["unreachable"])
    tap = telegram.tap(chat.mover, chat.board, "Throw")
    match = chat.match
    Match.objects.update(deadline=timezone.now())
    timeouts.advance(match.pk, match.version)
    telegram.faults.unreachable = False
    assert telegram.answer(tap).text.startswith("🎲")
    assert Move.objects.get().by == "player"


@pytest.mark.postgresql
def test_a_command_that_arrives_twice_has_one_effect(chat, telegram, fox, crane, tiger):
    chat.start_dice(fox, crane, tiger)
    thrower = chat.mover
    with telegram.lock, telegram.updates.arrived:
        telegram.say(thrower, chat.place, "/roll")
        update = telegram.updates.waiting[-1].body
    chat.rest()
    while chat.over or chat.mover is not thrower:
        chat.start_dice(fox, crane, tiger) if chat.over else chat.throw()
    made = Move.objects.count()
    telegram.inject(update)
    assert "Fox" in chat.say(fox, "/stats").text
    assert Move.objects.count() == made


@pytest.mark.postgresql
def test_later_updates_flow_past_those_that_cannot_be_read_or_raise(
    chat, telegram, fox, monkeypatch, caplog
):
    def half_done(ask):
        routes.opening.dice(ask)
        raise ZeroDivisionError

    monkeypatch.setitem(routes.COMMANDS, "help", route.Route(half_done))
    here = {"id": chat.place.id, "type": "supergroup"}
    telegram.inject({"message": {"chat": here, "text": "/dice \0", "date": "never"}})
    telegram.inject({"callback_query": [1, 2]})
    telegram.inject({"news_of_the_future": {}})
    assert "nothing was changed" in chat.say(fox, "/help").text
    assert not Match.objects.exists()
    assert chat.say(fox, "/dice").button("Join")


@over_http
@pytest.mark.postgresql
def test_the_next_command_works_after_idle_connections_are_dropped(
    idle_chat, start_bot, fox, crane, monkeypatch
):
    wrappers, note = [], Database._set_up_thread

    def spy(pool):
        note(pool)
        wrappers.append(connections["default"])

    monkeypatch.setattr(Database, "_set_up_thread", spy)
    with start_bot():
        idle_chat.start_dice(fox, crane)
        drop_connections(wrappers)
        idle_chat.say(idle_chat.mover, "/roll")
    assert wrappers and Move.objects.count() == 1


def test_a_match_that_cannot_be_drawn_leaves_its_chat_to_the_others(chat, fox, crane, caplog):
    chat.start_dice(fox, crane)
    broken = chat.match
    Match.objects.update(state={}, version=broken.version + 1)
    chat.wait_for(lambda: chat.say(fox, "/points") and chat.match.failures)
    chat.start_dragon(fox, crane)
    assert chat.board.button("My turn")
