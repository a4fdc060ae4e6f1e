import pytest
from telegram.error import BadRequest, Forbidden, InvalidToken, NetworkError, TimedOut

from bot.delivery import api_calls
from bot.delivery.errors import ErrorKind, diagnose
from bot.messages import capabilities, tracking
from bot.models import MissingCapability, TrackedMessage
from bot.practice import errors
from bot.practice.errors import ApiError, bad_request, forbidden
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.elements import Element
from core.games.registry import view_of
from tests.journeys.chat import GroupChat, offers_the_open_throw, over_http, turn_buttons
from tests.journeys.positions import set_position


@pytest.mark.parametrize(
    ("error", "error_kind"),
    [
        (BadRequest(f"Bad Request: {errors.NOT_MODIFIED}"), ErrorKind.UNCHANGED),
        (BadRequest(f"Bad Request: {errors.TOO_OLD}"), ErrorKind.TOO_LATE),
        (BadRequest("Bad Request: TOPIC_CLOSED"), ErrorKind.SHUT_OUT),
        (BadRequest("Bad Request: chat not found"), ErrorKind.SHUT_OUT),
        (BadRequest("Bad Request: CHAT_RESTRICTED"), ErrorKind.SHUT_OUT),
        (BadRequest("Bad Request: have no write access to the chat"), ErrorKind.SHUT_OUT),
        (BadRequest("Bad Request: CHAT_SEND_PHOTOS_FORBIDDEN"), ErrorKind.NO_PHOTOS),
        (BadRequest("Bad Request: something new"), ErrorKind.REJECTED),
        (Forbidden("Forbidden: bot was blocked by the user"), ErrorKind.SHUT_OUT),
        (Forbidden("Forbidden: bot can't initiate conversation with a user"), ErrorKind.SHUT_OUT),
        (InvalidToken(), ErrorKind.AWAY),
        (TimedOut(), ErrorKind.AWAY),
        (NetworkError("Bad Gateway"), ErrorKind.AWAY),
    ],
)
def test_each_error_has_a_meaning(error, error_kind):
    assert diagnose(error) is error_kind


def test_a_board_survives_every_error_that_passes(table, refuse, fox, crane, tiger):
    passing = [
        bad_request("message to edit not found"),
        bad_request("message can't be edited"),
        bad_request("can't parse entities: unexpected end tag"),
        bad_request("message caption is too long"),
        bad_request("reply markup is too long"),
        ApiError(401, "Unauthorized"),
        errors.flood(1),
        ApiError(502, "Bad Gateway"),
    ]
    for error in passing:
        while view_of(table.match).next_banker is None or table.over:
            table.skip_to_result()
            table.start_dice(fox, crane, tiger)
        waiting = refuse("edit", error)
        table.throw()
        assert not waiting and offers_the_open_throw(table), error
        assert not (table.match.unshown_since or table.match.failures), error


def test_an_edit_that_changes_nothing_counts_as_shown(table, telegram, refuse):
    edits = len(telegram.calls("edit"))
    refuse("edit", bad_request(errors.NOT_MODIFIED))
    table.throw()
    assert len(telegram.calls("edit")) == edits + 1 and not table.match.unshown_since


@pytest.mark.parametrize(
    "error",
    [
        bad_request("chat not found"),
        bad_request("TOPIC_CLOSED"),
        forbidden("bot was kicked from the supergroup chat"),
    ],
    ids=str,
)
def test_a_chat_that_shuts_the_bot_out_stops_the_clock_until_a_later_try(table, refuse, error):
    refuse("edit", error)
    table.throw()
    assert table.match.unreachable_since and table.match.unshown_since
    assert TrackedMessage.objects.get().retry_at

    tracking.redraw(TrackedMessage.objects.all())
    table.say(table.mover, "/points")
    assert offers_the_open_throw(table)
    assert not (table.match.unreachable_since or table.match.unshown_since)


def test_a_board_goes_on_in_words_where_photos_are_forbidden(chat, telegram, fox):
    telegram.forbid_photos(chat.place)
    lobby = chat.say(fox, "/dice")
    assert lobby.button("Join") and not lobby.photo


def test_a_board_follows_an_upgrade_that_only_an_error_tells_of(bot, telegram, players, fox, crane):
    old = GroupChat(telegram, telegram.add_group("Old", players, kind="group"), players)
    old.start_dice(fox, crane, players[2])
    mover, board = old.mover, old.board
    new = GroupChat(telegram, telegram.upgrade(old.place, announce=False), players)
    old.tap(mover, "Throw", on=board)
    assert offers_the_open_throw(new)


def test_a_board_whose_topic_is_deleted_moves_to_the_general_one(bot, telegram, players):
    forum = telegram.add_group("Forum", players, kind="forum")
    topic = GroupChat(telegram, forum, players, telegram.add_topic(forum, "Games"))
    topic.start_dice(*players)
    mover, board = topic.mover, topic.board
    telegram.delete_topic(forum, topic.topic)
    topic.tap(mover, "Throw", on=board)
    assert offers_the_open_throw(GroupChat(telegram, forum, players))


def test_a_move_stands_although_its_answer_comes_too_late(table, telegram, refuse):
    waiting = refuse("answer", bad_request(errors.TOO_OLD))
    tap = telegram.tap(table.mover, table.board, "Throw")
    table.wait_for(lambda: not waiting)
    table.rest()
    assert not tap.answer and table.match.move_count == 1 and offers_the_open_throw(table)


@over_http
def test_polling_outlasts_conflicts_and_a_refused_token(chat, refuse, fox):
    refuse("getUpdates", errors.conflict(errors.OTHER_POLLER))
    refuse("getUpdates", errors.conflict(errors.WEBHOOK_ACTIVE))
    waiting = refuse("getUpdates", ApiError(401, "Unauthorized"))
    chat.wait_for(lambda: not waiting)
    assert chat.say(fox, "/dice").button("Join").data == f"join:{chat.match.pk}"


def test_a_panel_that_its_owner_blocks_holds_no_clock(chat, telegram, refuse, fox, crane):
    chat.start_dragon(fox, crane)
    refuse("sendPhoto", forbidden("bot was blocked by the user"))
    telegram.follow(chat.mover, chat.board.button("Private chat"))
    chat.rest()
    assert TrackedMessage.objects.get().place == "board" and not chat.match.unshown_since


def test_a_stale_tap_or_a_stray_429_is_not_held_against_ephemerals(
    chat, refuse, fox, crane, monkeypatch
):
    chat.start_dragon(fox, crane)
    # Or the messages so far, sent with no pacing, would explain the 429.
    monkeypatch.setattr("bot.delivery.pacing.MINUTE", 0)
    refuse("editEphemeral", errors.flood(1))
    offered = turn_buttons(chat.panel(chat.mover))
    assert offered and all(f":{chat.match.pk}:{chat.match.decision}:" in b.data for b in offered)
    waiting = refuse("sendPhoto", bad_request(errors.TOO_OLD))
    chat.tap(chat.waiter, "My turn")
    assert (
        not waiting
        and not capabilities.known(capabilities.FREE_EPHEMERALS)
        and not MissingCapability.objects.exists()
    )


def test_an_edit_that_got_through_unanswered_can_be_taken_back(chat, telegram, fox, crane):
    chat.start_dragon(fox, crane)
    side = view_of(chat.match).mover
    set_position(chat, arena={at: Dragon(Side(side), Element.WATER, 1) for at in ("c3", "i1")})
    before, mover = chat.board, chat.mover
    telegram.faults.drop(method="edit")
    telegram.faults.fail(502, method="edit", probability=1)
    telegram.tap(mover, before, "💧1 c3 ›")
    chat.wait_for(lambda: chat.board.buttons != before.buttons)
    telegram.answer(telegram.tap(mover, chat.board, "Back"))
    telegram.faults.clear()
    chat.rest()
    assert (chat.board.buttons, chat.board.photo) == (before.buttons, before.photo)


def test_a_message_that_cannot_be_made_does_not_block_its_chat(chat, fox, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(api_calls, "_markup", lambda outgoing: 1 / 0)
        assert chat.say(fox, "/points") is None
    assert "cannot be sent" in caplog.text
    assert chat.say(fox, "/dice").button("Join").data == f"join:{chat.match.pk}"
