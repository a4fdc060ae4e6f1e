import json
import re

import pytest
from django.core.management import call_command

from core.games.records import verify
from core.games.registry import view_of
from core.ledger import points
from core.matches.records import record_of
from core.models import Move, Status, Transfer
from core.models.locks import locked_match
from core.moderation.reversals import reverse_round


@pytest.mark.postgresql
def test_a_whole_match_is_played_by_buttons(chat, fox, crane, tiger, tmp_path):
    lobby = chat.say(fox, "/dice 50 15s")
    assert "rate 50" in lobby.text and "15 s" in lobby.text
    assert chat.match.commitment in lobby.text
    chat.tap(crane, "Join")
    chat.tap(tiger, "Join")
    chat.tap(fox, "Start")

    while not chat.over:
        assert f"👉 {chat.mover.name}" in chat.board.text
        answer = chat.tap(chat.mover, "Throw")
        last = Move.objects.latest("number").throws[-1]
        dice = "spilled" if last == "spill" else "-".join(last)
        assert dice in answer.text and dice in chat.board.text

    [result] = chat.messages()
    assert result.id == lobby.id and result.photo
    assert "Match over" in result.text and chat.match.commitment in result.text
    balances = points.balances(chat.match.group)
    for seat in chat.match.seated:
        assert balances.get(seat.player_id, 0) == seat.points

    call_command("records", tmp_path)
    [file] = tmp_path.iterdir()
    assert verify(json.loads(file.read_text())).commitment in lobby.text


@pytest.mark.postgresql
def test_a_whole_match_is_played_by_commands(chat, fox, crane):
    chat.say(fox, "/dice")
    chat.say(crane, "/join 大吉")
    chat.say(fox, "/go")
    while not chat.over:
        chat.say(chat.mover, "/roll")

    record = record_of(chat.match)
    assert verify(record).reason == "cycle"
    assert record["seats"][1]["luck"] == "大吉"
    assert record["seats"][0]["luck"].isdigit()


def test_a_worker_finishes_a_match_with_nobody_tapping(chat, workers, fox, crane):
    chat.start_dice(fox, crane, terms="5s")
    chat.wait_for(lambda: chat.over or chat.age(seconds=5))
    chat.rest()

    record = record_of(chat.match)
    assert verify(record)
    assert record["moves"][0]["by"] == "clock"
    assert "player" not in {move["by"] for move in record["moves"]}
    assert "Match over" in chat.board.text


@pytest.mark.parametrize(("joins", "notice"), [(True, "Not your turn"), (False, "not playing")])
def test_a_tap_with_no_go_in_the_round_gets_a_private_notice(
    chat, fox, crane, tiger, joins, notice
):
    chat.start_dice(fox, crane)
    if joins:
        chat.tap(tiger, "Join")
    board = chat.board

    assert notice in chat.tap(tiger, "Throw").text
    assert chat.messages() == [board]
    assert not Move.objects.filter(move="throw").exists()


def test_a_bystander_tapping_fifty_times_causes_no_message(chat, telegram, fox, crane, tiger):
    chat.start_dice(fox, crane)
    board = chat.board
    taps = [telegram.tap(tiger, board, "Throw") for _ in range(50)]

    assert all("not playing" in telegram.answer(tap).text for tap in taps)
    chat.rest()
    assert chat.messages() == [board]


def test_a_button_of_the_last_round_or_match_changes_nothing(chat, fox, crane, tiger):
    chat.start_dice(fox, crane, tiger)
    old = chat.board
    while view_of(chat.match).round == 1:
        assert "🎲" in chat.tap(chat.mover, "Throw", on=old).text
    made = chat.match.move_count
    assert re.search("out of date|settled that round", chat.tap(chat.mover, "Throw", on=old).text)
    assert chat.match.move_count == made
    assert chat.match.refused_taps.get().why == "old_button"

    chat.skip_to_result()
    chat.start_dice(fox, crane)
    assert "over" in chat.tap(chat.mover, "Throw", on=old).text
    assert chat.match.move_count == 0


def test_a_throw_for_a_round_that_the_banker_settled_is_told_what_it_paid(chat, players):
    chat.start_dice(*players)
    answers = set()
    while not chat.over:
        board, late, number = chat.board, chat.waiter, view_of(chat.match).round
        chat.throw()
        paid = Transfer.objects.filter(round=number)
        settled = paid.first()
        while not chat.over and view_of(chat.match).round == number:
            chat.throw()
        answer = chat.tap(late, "Throw", on=board).text
        answers.add(bool(settled))
        assert ("The banker settled that round" in answer) is bool(settled)
        if settled:
            won = paid.filter(payee__telegram_id=late.id).exists()
            assert f"You {'win' if won else 'pay'} {settled.amount}" in answer
    assert answers == {True, False}


def test_a_match_for_fun_shows_no_rate_and_offers_no_dispute(chat, fox, crane):
    chat.say(fox, "/dice")
    assert "<blockquote expandable>" in chat.board.html and "rate 10" in chat.board.text
    for button in ("Add computer", "Start"):
        chat.tap(fox, button)
    chat.skip_to_result()
    assert "for fun" in chat.board.text and "rate" not in chat.board.text
    assert not any("Dispute" in button.text for button in chat.board.buttons)
    assert "Dispute of" in chat.say(fox, "/dispute").text


def test_a_double_tap_throws_once(chat, telegram, fox, crane):
    chat.start_dice(fox, crane)
    mover, board = chat.mover, chat.board
    taps = [telegram.tap(mover, board, "Throw") for _ in range(2)]

    assert ["🎲" in telegram.answer(tap).text for tap in taps] == [True, False]
    assert Move.objects.count() == 1


def test_a_button_stays_good_while_others_join_and_leave(chat, fox, crane, tiger, carp):
    chat.start_dice(fox, crane, carp)
    mover, board, deadline = chat.mover, chat.board, chat.match.deadline
    assert "next round" in chat.tap(tiger, "Join").text
    chat.tap(chat.waiter, "Leave")

    assert chat.match.deadline == deadline
    assert "🎲" in chat.tap(mover, "Throw", on=board).text
    chat.skip_to_result()
    assert verify(record_of(chat.match))
    assert len(chat.match.seated) == 4


@pytest.mark.parametrize("who", ["mover", "waiter"])
def test_leaving_dodges_no_result(chat, fox, crane, who):
    chat.start_dice(fox, crane)
    chat.tap(getattr(chat, who), "Leave")
    chat.finish_dice()

    record = record_of(chat.match)
    assert verify(record)
    assert {move.round for move in Move.objects.all()} == {1}
    assert sum(Transfer.objects.values_list("amount", flat=True)) == max(record["result"]["points"])


def test_who_has_left_cannot_come_back(chat, fox, crane, tiger):
    chat.start_dice(fox, crane, tiger)
    leaver = chat.waiter
    chat.tap(leaver, "Leave")
    while view_of(chat.match).round == 1:
        chat.throw()
    assert "cannot come back" in chat.tap(leaver, "Join").text


def test_three_time_outs_in_a_row_leave_the_table(chat, players):
    chat.start_dice(*players)
    sleeper = chat.match.seated[chat.match.turn_seat]
    type(sleeper).objects.filter(pk=sleeper.pk).update(timeouts=2)
    chat.run_out_the_clock()

    moves = list(Move.objects.order_by("number").values_list("seat", "move", "by"))
    assert moves[:2] == [(sleeper.number, "leave", "clock"), (sleeper.number, "throw", "clock")]
    assert "timed out three times" in chat.board.text


def test_rematch_opens_one_new_lobby_and_the_result_stays(chat, fox, crane):
    chat.start_dice(fox, crane, terms="25 10s")
    chat.skip_to_result()
    result = chat.board
    chat.tap(crane, "Rematch", on=result)
    chat.tap(fox, "Rematch", on=result)

    assert chat.messages() == [result, chat.board]
    assert (chat.match.status, chat.match.rate, chat.match.clock) == (Status.LOBBY, 25, 10)
    assert [str(seat) for seat in chat.match.seated] == ["Crane", "Fox"]


def test_computer_seats_throw_by_themselves_and_move_no_points(chat, workers, fox):
    chat.say(fox, "/dice 1h")
    for button in ("Add computer", "Add computer", "Remove computer", "Start"):
        chat.tap(fox, button)

    def hurry():
        if chat.match.computer_to_move:
            chat.age(seconds=3)
        elif not chat.over:
            chat.say(fox, "/roll")
        return chat.over

    chat.wait_for(hurry)
    record = record_of(chat.match)
    assert verify(record) and record["seats"][1]["luck"] == ""
    assert {move["by"] for move in record["moves"]} == {"player", "computer"}
    assert not Transfer.objects.exists()


def test_the_score_follows_a_round_that_is_reversed_in_mid_match(chat, players):
    chat.start_dice(*players)
    while not Transfer.objects.filter(round__lt=view_of(chat.match).round).exists():
        chat.throw()
    number = Transfer.objects.earliest("pk").round
    with locked_match(chat.match.pk) as match:
        reverse_round(match, number)
    chat.rest()

    assert f"reversed by a moderator: {number}" in chat.board.text
    assert all(f"{player.name}  0" in chat.board.text for player in players)
