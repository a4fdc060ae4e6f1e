"""Puzzles on the live board."""

from playwright.sync_api import expect

from bot.games.registry import puzzles
from bot.miniapp.set_positions import position_json
from core.games.dragon.puzzles import judge, shipped
from core.models import PuzzleAttempt
from tests.bot.miniapp.screen import Screen
from tests.bot.miniapp.test_lesson import HEAR_THE_PAGE
from tests.journeys.test_puzzles import clock, todays, wrong_move

__all__ = ["clock"]


def test_only_its_owner_plays_an_attempt_and_gets_the_solution_by_giving_up(page, fox, crane):
    own, other = page(fox).http, page(crane).http
    assert page().http.post("puzzles").status_code == 401
    first = own.post("puzzles").json()
    assert first["state"] == other.post("puzzles").json()["state"]
    assert not first["solution"] and not first["state"]["log"]

    at = f"puzzles/{first['id']}"
    refusals = [
        other.post(f"{at}/solution"),
        own.post("puzzles/x/solution"),
        own.post("puzzles", json={"daily": 1}),
        own.post(f"{at}/moves", json={"turn": "0", "move": "pass"}),
        own.post(f"{at}/moves", json={"turn": 0, "move": "draw"}),
        own.post(f"{at}/share"),
    ]
    assert [each.status_code for each in refusals] == [404, 404, 400, 400, 422, 409]

    wrong = own.post(f"{at}/moves", json={"turn": 0, "move": wrong_move(todays())}).json()
    assert wrong["refutation"]["objection"] and not wrong["refutation"]["legal"]
    assert (wrong["state"], wrong["solution"]) == (first["state"], [])
    solution = own.post(f"{at}/solution").json()["solution"]
    assert solution[-1]["played"] == todays().line()
    assert solution[-1]["view"]["position"]["five_towers"]


def test_a_player_solves_the_daily_one_by_touch_shares_it_and_gives_up_the_next(
    root, telegram, phone, fox
):
    phone.add_init_script(HEAR_THE_PAGE)
    own, puzzle = Screen(phone, root, telegram, fox), todays()
    phone.get_by_role("button", name="Daily puzzle").tap()
    own.make(wrong_move(puzzle))
    expect(phone.locator(".objection")).to_be_visible()
    own.button("Try again").tap()
    for turn, move in enumerate(puzzle.line()[::2]):
        expect(phone.locator(".task")).to_contain_text(f"in {puzzle.turns - turn} turn")
        own.make(move)
    expect(phone.get_by_text("1 day in a row")).to_be_visible()
    own.button("Share").tap()
    phone.wait_for_function("() => told.some(([, data]) => data?.includes('/share/url'))")

    own.button("Next puzzle").tap()
    own.button("Solution").tap()
    own.button("Give up").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Solution")
    expect(phone.locator(".caption")).to_contain_text("You:")
    own.button("Next turn").tap()
    expect(phone.locator(".caption")).to_contain_text("Computer:")
    own.button("Next puzzle").tap()
    expect(own.button("Solution")).to_be_visible()
    results = PuzzleAttempt.objects.order_by("pk").values_list("result", flat=True)
    assert list(results) == ["solved", "given_up", "open"]


def test_the_computers_victory_after_a_wrong_move_is_not_celebrated():
    tries = ((name, judge(each, ["pass"])) for name, each in shipped().items())
    name = next(name for name, tried in tries if tried.duel.outcome)
    refuted = position_json("dragon", puzzles().position(name, ["pass"]))
    assert "That loses the match." in refuted["objection"]
    assert not refuted["view"]["position"]["five_towers"]
