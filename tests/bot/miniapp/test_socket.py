"""The page's WebSocket, with no bot running."""

import time
from contextlib import ExitStack
from datetime import timedelta

import pytest
from websockets import ConnectionClosedError, InvalidStatus
from websockets.sync.client import connect

from bot.miniapp import limits, streams
from tests.bot.miniapp.client import until, user_at
from tests.faults.tables import fresh


@pytest.mark.postgresql
def test_a_move_is_answered_with_its_state_and_reaches_the_others(duel, mover, waiter, page):
    with mover.socket(duel) as own, waiter.watching(duel) as theirs, page().socket(duel) as public:
        first = own.receive()
        assert first["legal"] == mover.state(duel)["legal"] != []
        assert (public.receive()["legal"], next(theirs)["legal"]) == ([], [])
        own.send(id=7, decision=first["decision"], move=first["legal"][0])
        answer = own.receive()
        assert answer["version"] == fresh(duel).version > first["version"]
        assert (answer["answers"], answer["status"]) == (7, 200) and answer["view"]
        assert public.receive()["version"] == next(theirs)["version"] == fresh(duel).version


def test_a_refused_move_leaves_the_socket_open(duel, mover, waiter, page):
    right = {"decision": duel.decision, "move": mover.state(duel)["legal"][0]}
    for caller, changed, expected in [
        (page(), {}, (401, "no_login")),
        (waiter, {}, (422, "not_your_turn")),
        (mover, {"decision": duel.decision - 1}, (409, "stale_decision")),
        (mover, {"move": 0}, (400, "bad_request")),
    ]:
        with caller.socket(duel) as socket:
            socket.send(**right | changed)
            answer = socket.next_with("answers")
            assert (answer["status"], answer["code"]) == expected
            socket.send(ping=True)
            assert socket.receive() == {"pong": True}
    assert fresh(duel).version == duel.version


def test_a_move_counts_though_its_page_closes_at_once(duel, mover):
    with mover.socket(duel) as socket:
        socket.confirm_next()
        socket.send(decision=0, move="resign")
    until(lambda: not fresh(duel).is_open)


def test_messages_keep_their_order_from_the_login_on_though_the_page_reads_late(
    duel, page, monkeypatch
):
    for name in ("REQUESTS", "SOCKET_MESSAGES"):
        monkeypatch.setattr(limits, name, limits.Rate(10_000, 1))
    # Their answers are more than the network's buffers hold.
    ids = [f"{number:01900}" for number in range(5000)]
    with page().socket(duel) as socket:
        for each in ids:
            socket.send(id=each, decision=1, move="pass")
        assert [socket.next_with("answers")["answers"] for _ in ids] == ids


def test_a_message_may_come_in_pieces(duel, mover):
    with mover.socket(duel) as socket:
        socket.confirm_next()
        socket.connection.send(['{"pi', 'ng": true}'])
        assert socket.next_with("pong") == {"pong": True}


def test_a_bad_login_or_key_is_shown_nothing(duel, mover, page, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 0.5)
    with page(user_at(duel, 0), auth_date=time.time() - 86_401).socket(duel) as socket:
        assert socket.receive()["code"] == "old_login"
    with mover.socket(f"{duel.pk}-{'0' * 32}") as socket:
        assert socket.receive()["code"] == "no_match"
    for first, code in [
        ('{"login": "user=1&hash=2"}', "bad_login"),
        ('{"login": "\\ud800"}', "bad_request"),
        ('{"login": 1}', "bad_request"),
        ('{"ping": true}', "bad_request"),
        (b"\xff", "bad_request"),
        (None, "bad_request"),
    ]:
        with mover.socket(duel, log_in=False) as socket:
            if first:
                socket.connection.send(first)
            assert socket.receive()["code"] == code
            assert list(socket.connection) == []


def test_a_message_that_is_too_long_or_means_nothing_ends_the_socket(duel, mover):
    for message, expected in [
        ({"ping": "x" * limits.BODY_BYTES}, (413, "too_large")),
        ({"shown": "1"}, (400, "bad_request")),
        ({"id": [1], "decision": 1, "move": "pass"}, (400, "bad_request")),
    ]:
        with mover.socket(duel) as socket:
            socket.send(**message)
            assert socket.refusal() == expected
    with mover.socket(duel, log_in=False) as socket, pytest.raises(ConnectionClosedError) as closed:
        socket.send(login="x" * limits.SOCKET_MESSAGE_BYTES)
        socket.receive()
    assert closed.value.rcvd.code == 1009


def test_messages_past_the_rate_end_the_socket(duel, mover, monkeypatch):
    monkeypatch.setattr(limits, "SOCKET_MESSAGES", limits.Rate(3, 1))
    with mover.socket(duel) as socket:
        for _ in range(4):
            socket.send(ping=True)
        assert socket.refusal() == (429, "too_fast")


def test_sockets_that_have_not_logged_in_are_counted_until_they_do(duel, mover, monkeypatch):
    monkeypatch.setattr(limits, "UNKNOWN_SOCKETS_AN_ADDRESS", 1)
    with mover.socket(duel, log_in=False) as first:
        with mover.socket(duel, log_in=False) as second:
            assert second.refusal() == (429, "too_fast")
        first.send(login="")
        first.next_with("view")
        with mover.socket(duel) as third:
            assert third.receive()["legal"]


def test_sockets_and_streams_share_a_users_limit(duel, mover):
    with ExitStack() as stack:
        for _ in range(limits.STREAMS_A_USER):
            stack.enter_context(mover.watching(duel))
        with mover.socket(duel) as socket:
            assert socket.refusal() == (429, "too_many_boards")


def test_a_board_that_falls_silent_is_open_no_longer(duel, waiter, monkeypatch):
    def is_open():
        return fresh(duel).seated[1 - duel.turn_seat].board_is_open

    monkeypatch.setattr("core.matches.open_boards.LEASE", timedelta(days=1))
    with waiter.socket(duel) as socket:
        socket.confirm_next()
        until(is_open)
        monkeypatch.setattr(streams, "SILENT_SECONDS", 0)
        until(lambda: not is_open())


@pytest.mark.parametrize("path", ["/admin/", "/app/static/main.js", "/healthz"])
def test_no_other_path_takes_a_socket(root, path):
    with pytest.raises(InvalidStatus) as refused:
        connect(root.replace("http", "ws") + path, proxy=None)
    assert refused.value.response.status_code == 403
