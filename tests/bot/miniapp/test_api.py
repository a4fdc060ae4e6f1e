"""The API over HTTP, with no bot running."""

import random
import time
from contextlib import ExitStack

import httpx
import pytest

from bot.miniapp import limits
from bot.practice.chats import User
from bot.ui.board_links import key_of
from core.demo import play
from core.demo.play import play_on
from core.games.policy import Terms
from core.games.registry import engine_of, position_of
from core.matches import computer
from core.models import GameName, Match, Sanction, Status
from core.people.groups import meet_group
from core.people.players import meet_player
from tests.bot.miniapp.client import user_at
from tests.faults.tables import DICE, fresh, move, start

STRANGER = User(9_000_001, "Heron", "vi")


def refusal(response):
    assert response.json()["reason"]
    return response.status_code, response.json()["code"]


def test_only_the_mover_has_legal_moves_and_a_watcher_has_no_seat(duel, mover, waiter, page):
    assert mover.state(duel)["legal"] == engine_of(duel).moves(position_of(duel))
    assert waiter.state(duel)["legal"] == []
    assert waiter.state(duel)["view"]["seat"] == 1 - duel.turn_seat
    for watcher in (page(), page(STRANGER)):
        state = watcher.state(duel)
        assert (state["legal"], state["view"]["seat"]) == ([], None)
        assert not any(state["view"]["can"].values())


def test_each_refusal_of_a_move_has_its_status_and_changes_nothing(duel, mover, waiter, page):
    right = {"decision": duel.decision, "move": mover.state(duel)["legal"][0]}
    yesterday = page(user_at(duel, duel.turn_seat), auth_date=time.time() - 86_401)
    forged = page()
    forged.http.headers["Authorization"] = mover.http.headers["Authorization"].replace("a", "b", 3)
    for caller, changed, expected in [
        (page(), {}, (401, "no_login")),
        (forged, {}, (401, "bad_login")),
        (yesterday, {}, (401, "old_login")),
        (page(STRANGER), {}, (403, "not_seated")),
        (mover, {"decision": duel.decision - 1}, (409, "stale_decision")),
        (mover, {"move": "a1-i9"}, (422, "illegal_move")),
        (waiter, {}, (422, "not_your_turn")),
        (mover, {"decision": None}, (400, "bad_request")),
        (mover, {"move": 0}, (400, "bad_request")),
        (mover, {"move": "x" * limits.BODY_BYTES}, (413, "too_large")),
    ]:
        assert refusal(caller.post(duel, "/moves", **right | changed)) == expected
    for body in (b"[" * 2000, b"[]", b"\xff"):
        sent = mover.http.post(f"matches/{key_of(duel)}/moves", content=body)
        assert refusal(sent) == (400, "bad_request")
    assert fresh(duel).version == duel.version
    assert duel.refused_taps.count() == 3
    assert refusal(yesterday.get(duel)) == (401, "old_login")
    assert yesterday.http.get("page").json()["words"]


def test_neither_the_id_nor_the_slug_nor_another_matchs_key_opens_a_match(duel, mover):
    right = {"decision": duel.decision, "move": mover.state(duel)["legal"][0]}
    borrowed = f"{duel.pk}-{key_of(start()).partition('-')[2]}"
    for key in (str(duel.pk), duel.slug, borrowed, f"{'9' * 30}-{'0' * 32}"):
        for rest in ("", "/events", "/log", "/history"):
            assert refusal(mover.get(key, rest)) == (404, "no_match")
        for decision in (duel.decision, 0):
            sent = mover.post(key, "/moves", **right | {"decision": decision})
            assert refusal(sent) == (404, "no_match")
    assert fresh(duel).version == duel.version and not duel.refused_taps.exists()


def test_a_refusal_is_in_the_users_language_or_else_the_browsers(page):
    visitor = page()
    visitor.http.headers["Accept-Language"] = "fr, ja-JP;q=0.8, en;q=0.5"
    assert visitor.http.get("page").json()["language"] == "ja"
    assert len({each.get("1").json()["reason"] for each in (visitor, page(), page(STRANGER))}) == 3


@pytest.mark.postgresql
def test_a_move_reaches_every_stream_whichever_way_it_was_made(duel, mover, waiter, page):
    with waiter.watching(duel) as theirs, page().watching(duel) as public:
        assert next(theirs)["version"] == next(public)["version"] == duel.version
        for make in (mover.move, move):
            make(fresh(duel))
            now = fresh(duel)
            for stream, seat in ((theirs, 1 - duel.turn_seat), (public, None)):
                state = next(each for each in stream if each["version"] == now.version)
                assert state["view"]["seat"] == seat
                assert state["view"]["recent"][-1]["number"] == now.move_count
    logged = page().get(duel, "/log?after=1").json()["moves"]
    assert [each["number"] for each in logged] == list(range(2, now.move_count + 1))


def test_one_move_is_told_to_each_watcher_in_their_own_language(duel, mover, page):
    watchers, told = (page(), page(STRANGER)), []
    with watchers[0].watching(duel) as english, watchers[1].watching(duel) as vietnamese:
        next(english), next(vietnamese)
        version = mover.move(duel).json()["version"]
        for watcher, stream in zip(watchers, (english, vietnamese), strict=True):
            newest = next(each for each in stream if each["version"] == version)["view"]["recent"]
            assert newest[-1] == watcher.get(duel, "/log").json()["moves"][-1]
            told.append(newest[-1]["events"][0]["sentences"][0])
    assert told[0] != told[1]
    assert all(str(duel.seated[duel.turn_seat]) in sentence for sentence in told)


def test_a_duel_is_resigned_off_turn_stepped_through_and_played_again(duel, mover, waiter, page):
    assert refusal(mover.get(duel, "/history")) == (409, "not_finished")
    play_on(duel, random.Random(1), last_turn=12)
    view = waiter.post(duel, "/moves", decision=0, move="resign").json()["view"]
    assert view["outcome"] == {"reason": fresh(duel).reason, "winner": duel.turn_seat}
    assert view["ending"].endswith(f": {view['seats'][view['seat']]['name']} resigned.")
    assert view["seats"][duel.turn_seat]["points"] == duel.transfers.get().amount
    assert mover.get(duel, "/history").json()["steps"][-1]["moves"] == view["moves"]
    assert [row["result"] for row in waiter.http.get("home").json()["matches"]] == ["lost"]

    assert refusal(page(STRANGER).post(duel, "/rematch")) == (403, "not_seated")
    key = waiter.post(duel, "/rematch").json()["key"]
    Match.objects.filter(previous=duel).update(unshown_since=None)
    with waiter.watching(key) as states:
        assert next(states)["view"]["status"] == Status.LOBBY
        for caller in (mover, mover, waiter):
            assert caller.post(duel, "/rematch", luck="clover").json() == {"key": key}
        assert next(each for each in states if each["view"]["status"] == Status.LIVE)
    assert Match.objects.get(previous=duel).seated[1].luck == "clover"


def test_a_rematch_is_not_for_someone_whom_telegram_lists_as_thrown_out(page, telegram):
    fox, crane = users = [telegram.add_user(name) for name in ("Fox", "Crane")]
    chat = telegram.add_group("Den", users)
    chat.members[telegram.bot.id] = "administrator"
    people = [meet_player(user.id, user.name, "en") for user in users]
    duel = play.start(meet_group(chat.id, "Den", False, "en"), people, Terms(GameName.DRAGON))
    page(fox).move(duel, "resign")
    # No notice of it reaches the bot, as in a large group.
    chat.members[fox.id] = "kicked"
    assert refusal(page(fox).post(duel, "/rematch")) == (403, "not_a_member")
    page(crane).post(duel, "/rematch").raise_for_status()
    Match.objects.update(unshown_since=None)
    assert refusal(page(fox).post(duel, "/rematch")) == (403, "not_a_member")
    chat.members[fox.id] = "member"
    page(fox).post(duel, "/rematch").raise_for_status()
    assert Match.objects.get(previous=duel).status == Status.LIVE


def test_a_ban_and_the_list_of_allowed_groups_hold_on_the_live_board(
    duel, mover, waiter, settings, admin_user
):
    mover.move(duel, "resign")
    Sanction.objects.create(
        player=duel.seated[duel.turn_seat].player, kind=Sanction.Kind.BAN, author=admin_user
    )
    assert refusal(mover.post(duel, "/rematch")) == (403, "banned")
    assert refusal(mover.http.post("matches", json={"game": duel.game})) == (403, "banned")
    settings.ALLOWED_GROUPS = frozenset({duel.group.chat_id - 1000})
    assert refusal(waiter.post(duel, "/rematch")) == (403, "group_not_allowed")
    assert Match.objects.count() == 1


def test_home_starts_matches_against_the_computer_and_lists_those_on_turn_first(page):
    own = page(STRANGER)
    asked = {"game": "dragon", "words": ["HARD", "quick", ""]}
    assert refusal(own.http.post("matches", json=asked | {"words": ["soft"]})) == (422, "bad_terms")
    assert refusal(own.http.post("matches", json={"game": ["go"]})) == (400, "bad_request")
    key = own.http.post("matches", json=asked).json()["key"]
    duel = Match.objects.get()
    assert duel.seated[1].computer == "hard"
    computer.take_turn(duel.pk, duel.version)
    assert own.post(key, "/hint").json()["move"] in own.state(key)["legal"]

    own.http.post("matches", json={"game": DICE}).raise_for_status()
    Match.objects.filter(game=DICE).update(turn_seat=1)
    rows = own.http.get("home").json()["matches"]
    assert [(row["game"], row["your_turn"]) for row in rows] == [("dragon", True), (DICE, False)]
    own.move(key, "resign")
    assert own.state(own.post(key, "/rematch").json()["key"])["view"]["status"] == Status.LIVE


def test_an_aborted_duel_is_not_listed_as_a_draw(duel, mover):
    assert mover.move(duel, "resign").json()["view"]["outcome"]["reason"] == "aborted"
    assert [row["result"] for row in mover.http.get("home").json()["matches"]] == [None]


def test_a_table_of_dice_is_played_to_its_end(page):
    table = start(DICE)
    pages = [page(user_at(table, seat.number)) for seat in table.seated]
    view = pages[0].state(table)["view"]
    while view["status"] == Status.LIVE:
        view = pages[view["turn"]].move(table).json()["view"]
    assert [seat["points"] for seat in view["seats"]] == [s.points for s in fresh(table).seated]
    assert page().get(table, "/history").json()["steps"][-1]["position"] == view["position"]


def test_requests_past_the_rate_are_refused_for_that_caller_alone(duel, mover, waiter, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", limits.Rate(3, 1))
    assert [mover.get(duel).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert waiter.get(duel).status_code == 200


def test_streams_past_a_users_limit_are_refused(duel, mover, waiter):
    with ExitStack() as stack:
        for _ in range(limits.STREAMS_A_USER):
            stack.enter_context(mover.watching(duel))
        assert refusal(mover.get(duel, "/events")) == (429, "too_many_boards")
        assert next(stack.enter_context(waiter.watching(duel)))["version"] == duel.version


def test_a_stream_ends_with_its_login(duel, page):
    with page(STRANGER, auth_date=time.time() - 86_397).watching(duel) as states:
        assert {state["version"] for state in states} == {duel.version}


@pytest.mark.parametrize("path", ["/app?match=1", "/app/static/games/dragon/board.js"])
def test_the_page_is_served_for_telegrams_frame(root, path):
    with httpx.Client(base_url=root, follow_redirects=True, verify=False, trust_env=False) as http:
        got, missing = http.get(path), http.get("/app/static/none.js")
    assert (got.status_code, missing.status_code) == (200, 404)
    framers = got.headers["Content-Security-Policy"].partition("frame-ancestors")[2].split()
    hosts = [f"https://{host}.telegram.org" for host in ("web", "webk", "weba", "webz")]
    assert framers == ["'self'", *hosts]
    assert "X-Frame-Options" not in got.headers
