import pytest

from core import audit
from core.games.dragon.rules.arena import Dragon
from core.games.dragon.rules.elements import Element
from core.games.registry import view_of
from core.models import Move, Status
from tests.journeys.chat import GroupChat, over_http
from tests.journeys.positions import set_position

AFFLICTIONS = {
    "slow": lambda faults, chat: faults.delay(600, chat=chat),
    "flooded": lambda faults, chat: faults.fail(429, retry_after=600, chat=chat),
    "failing": lambda faults, chat: faults.fail(502, probability=1, chat=chat),
}


@over_http
def test_slow_flooded_and_dead_chats_delay_no_other(chat, telegram, players, fox, monkeypatch):
    """Eight of each outnumber the sender's threads, and ask for the same picture first."""
    monkeypatch.setattr("bot.runtime.GRACE_SECONDS", 0.1)
    sick = []
    for afflict in [*AFFLICTIONS.values()] * 8:
        sick.append(telegram.add_group("Sick", players))
        afflict(telegram.faults, sick[-1].id)
        telegram.say(fox, sick[-1], "/dice")
    dead = telegram.add_group("Dead", players)
    with telegram.lock:
        telegram.say(fox, dead, "/dice")
        telegram.remove_bot(dead)
    chat.wait_for(lambda: telegram.faults.struck["429"] == 8 and telegram.calls("send", dead))

    telegram.say(fox, chat.place, "/dice")
    [lobby] = chat.wait_for(chat.messages)
    telegram.answer(telegram.tap(players[1], lobby, "Join"))
    chat.wait_for(lambda: "Crane" in chat.board.text)
    assert not any(telegram.bot_messages(place) for place in sick)
    assert not any(call.status == 200 for place in sick for call in telegram.calls("", place))


@over_http
def test_the_clock_stops_while_a_picked_dragons_squares_cannot_be_shown(chat, telegram, fox, crane):
    chat.start_dragon(fox, crane)
    dragon = Dragon(view_of(chat.match).mover, Element.WATER, 1)
    set_position(chat, arena={"c3": dragon, "i1": dragon})
    deadline = chat.match.deadline
    telegram.faults.fail(502, method="edit", probability=1)
    telegram.tap(chat.mover, chat.board, "💧1 c3 ›")
    chat.wait_for(lambda: chat.match.unshown_since)
    telegram.faults.clear()
    chat.rest()
    assert chat.board.button("Back")
    assert not chat.match.unshown_since and chat.match.deadline > deadline


@pytest.mark.parametrize("pacing", [True])
def test_a_full_table_tapping_as_fast_as_it_can_meets_no_429(pacers_clock, bot, telegram):
    players = [telegram.add_user(f"Koi{number}") for number in range(12)]
    chat = GroupChat(telegram, telegram.add_group("Full", players), players)
    chat.say(players[0], "/dice")
    for tap in [telegram.tap(player, chat.board, "Join") for player in players[1:]]:
        telegram.answer(tap)
    chat.tap(players[0], "Start")

    while not chat.over:
        board = chat.board
        # Once more than a minute's allowance is spent, they all get up.
        leaving = Move.objects.count() > 22
        tappers = players if leaving else [chat.mover, chat.mover, chat.waiter]
        for player in tappers:
            telegram.tap(player, board, "Leave" if leaving else "Throw")
        chat.rest()

    assert chat.match.status == Status.FINISHED and "Match over" in chat.board.text
    assert len(telegram.calls("edit")) > telegram.limits.group_per_minute
    assert not [call for call in telegram.calls() if call.status == 429]
    assert not Move.objects.filter(by="clock").exists() and not list(audit.findings())
