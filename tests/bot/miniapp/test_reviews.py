"""A duel's review on the live board, and trying again."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from bot.ui.board_links import key_of
from core.matches.records import record_of
from core.models import Match, Review, Transfer
from core.models.locks import locked_match
from core.moderation import reversals
from tests.bot.miniapp.client import until, user_at
from tests.bot.miniapp.screen import Screen
from tests.core.reviews.duels import hasty_reviews, make_waiting, play_record  # noqa: F401
from tests.faults.tables import fresh

pytestmark = pytest.mark.usefixtures("hasty_reviews")


def test_a_review_is_asked_for_read_and_tried_again_with_nothing_stored(duel, mover, page):
    for call in ("/review", "/retry"):
        assert mover.post(duel, call, moment=1).json()["code"] == "no_review"
    match, watcher = play_record(duel), page()
    record, transfers = record_of(match), Transfer.objects.count()
    assert watcher.get(match, "/review").json() == {"status": "unasked"}
    assert watcher.post(match, "/review").status_code == 401
    assert mover.post(match, "/review").json() == {"status": "waiting", "ahead": 0, "percent": 0}
    make_waiting()

    review = mover.get(match, "/review").json()
    assert len(review["chances"]) == len(mover.get(match, "/history").json()["steps"])
    watched = watcher.get(match, "/review").json()
    assert watched["chances"] == review["chances"] and not watched["can_retry"]
    assert not any(moment["position"]["hand"] for moment in watched["moments"])

    moment = review["moments"][0]

    def retry(**body):
        return mover.post(match, "/retry", **{"moment": moment["move"]} | body)

    start = retry().json()
    assert {moment["played"], moment["better"]} <= set(start["legal"])
    tried = retry(past=start["past"], move=moment["better"]).json()
    assert tried["played"][0] == moment["better"]
    assert tried["task"] == "You found the better move!"
    assert retry(past=tried["past"], move=tried["legal"][0]).json()["task"] == "Play on to the end."
    assert retry(past=tried["past"]).json()["view"] == tried["view"]
    assert retry(past=tried["past"][1:]).status_code == retry(moment="1").status_code == 400
    assert retry(move="resign").status_code == 422
    assert retry(moment=match.move_count + 1).status_code == 409
    assert (record_of(fresh(match)), Transfer.objects.count()) == (record, transfers)
    assert Match.objects.count() == 1


def test_beat_hands_a_review_to_a_worker(workers, duel, mover):
    match = play_record(duel)
    mover.post(match, "/review")
    until(lambda: Review.objects.get().content)


def test_a_player_goes_from_the_result_to_a_turning_point_and_plays_on(root, telegram, phone, duel):
    match = play_record(duel)
    own = Screen(phone, root, telegram, user_at(match, 0), match)
    with phone.expect_response(
        lambda response: response.request.method == "POST" and response.url.endswith("/review")
    ):
        own.button("Review").tap()
    expect(phone.get_by_text("Reviewing the match: 0%.")).to_be_visible()
    make_waiting()
    expect(phone.get_by_text("Better: ")).to_be_visible()

    with phone.expect_response("**/retry") as started:
        own.button("Try again").tap()
    own.make(started.value.json()["legal"][-1])
    expect(phone.get_by_text("Make a better move")).to_have_count(0)
    own.button("Review").first.tap()
    expect(phone.get_by_text("Better: ")).to_be_visible()
    own.button("Next turn").tap()
    expect(phone.get_by_text("Better: ")).to_have_count(0)


@pytest.fixture
def reviewed(duel, mover):
    """The match, and its review as the players get it."""
    match = play_record(duel)
    mover.post(match, "/review")
    make_waiting()
    return match, mover.get(match, "/review").json()


def test_a_reason_names_its_you_to_all_but_that_player(page, reviewed):
    match, _ = reviewed
    names = [str(seat) for seat in match.seated]
    for reader in (0, 1, None):
        client = page() if reader is None else page(user_at(match, reader))
        moments = client.get(match, "/review").json()["moments"]
        assert {moment["seat"] for moment in moments} == {0, 1}
        for moment in moments:
            addressed = moment["why"].startswith(f"To {names[moment['seat']]}: “")
            assert addressed == (moment["seat"] != reader)


def open_review(phone, root, telegram, match):
    own = Screen(phone, root, telegram, user_at(match, 0), match)
    own.button("Review").tap()
    return own


def test_each_move_has_its_own_chance_and_colour_and_marks_keep_apart(
    root, telegram, phone, reviewed
):
    match, review = reviewed
    first = review["moments"][0]
    # What a search this hasty need not find: a card move, and neighbours at the chart's corner.
    first["position"]["hand"] = [["fire1", 1], ["water2", 1], ["wood3", 1]]
    first |= {"played": "discard fire1", "better": "discard wood3", "seat": 0, "hidden": True}
    first |= {"chance_played": 0.35, "chance_better": 0.43}
    last = len(review["chances"]) - 1
    review["chances"][-3:] = [0, 0, 0]
    review["moments"] = [first | {"step": last - back} for back in (2, 1, 0)]
    review["luck"] = [{"step": last, "seat": 0, "text": "Bad luck"}]
    phone.route(f"**/{key_of(match)}/review", lambda route: route.fulfill(json=review))
    own = open_review(phone, root, telegram, match)

    expect(phone.get_by_text("Played: ")).to_contain_text("35%")
    expect(phone.get_by_text("Better: ")).to_contain_text("43%")
    expect(own.hand.locator(".played")).to_have_accessible_name("Fire 1")
    expect(own.hand.locator(".hinted")).to_have_accessible_name("Wood 3")
    plot = phone.locator(".plot").bounding_box()
    marks = [each.bounding_box() for each in phone.locator(".plot button").all()]
    assert len(marks) == 4
    for mark in marks:
        assert mark["x"] + mark["width"] <= plot["x"] + plot["width"]
        assert mark["y"] + mark["height"] <= plot["y"] + plot["height"]
    for left, right in combinations(sorted(marks, key=lambda mark: mark["x"]), 2):
        assert left["x"] + left["width"] <= right["x"]


def test_a_long_reason_is_shown_whole(root, telegram, phone, reviewed):
    match, review = reviewed
    for moment in review["moments"]:
        moment["why"] = "This lets your rival take both cards. " * 4
    phone.route(f"**/{key_of(match)}/review", lambda route: route.fulfill(json=review))
    open_review(phone, root, telegram, match)
    expect(phone.get_by_text("take both cards")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".findings .stepper")).to_be_in_viewport(ratio=1)


def test_the_review_of_a_void_match_says_so(root, telegram, phone, reviewed):
    with locked_match(reviewed[0].pk) as match:
        reversals.void(match)
    open_review(phone, root, telegram, match)
    expect(phone.locator(".review").get_by_role("alert")).to_contain_text("Match void")


def test_a_reload_keeps_the_turning_point_and_the_attempt(root, telegram, phone, reviewed):
    own = open_review(phone, root, telegram, reviewed[0])
    number = phone.locator(".moment-title .mark")
    first = number.inner_text()
    own.button("Next turning point").tap()
    expect(number).not_to_have_text(first)
    chosen = number.inner_text()

    def answer_to(act):
        with phone.expect_response("**/retry") as asked:
            act()
        return asked.value.json()

    start = answer_to(own.button("Try again").tap)
    tried = answer_to(lambda: own.make(start["legal"][-1]))
    expect(phone.get_by_text("Make a better move")).to_have_count(0)
    assert answer_to(phone.reload)["played"] == tried["played"] != []
    assert answer_to(own.button("Start over").tap)["played"] == []
    own.button("Review").first.tap()
    expect(number).to_have_text(chosen)
    phone.reload()
    expect(number).to_have_text(chosen)
