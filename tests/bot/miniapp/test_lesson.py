"""The lesson on the live board."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from bot.games.dragon.lesson.course import LESSON
from core.games.registry import policy_of
from core.models import Match, Player
from tests.bot.miniapp.screen import Screen
from tests.journeys.test_lesson import SOLUTIONS

HEAR_THE_PAGE = "told = []; TelegramWebviewProxy = { postEvent: (...event) => told.push(event) }"


def test_the_server_judges_each_move_for_anyone_and_stores_nothing(page):
    def ask(step, *moves):
        return page().http.get("lesson", params={"step": step, "move": moves})

    start = ask("beat").json()["state"]
    assert {"i1xg1", "i1xi2"} <= set(start["legal"])
    wrong = ask("beat", "i1xi2").json()["state"]
    assert "Water feeds wood" in wrong["objection"]
    assert wrong | {"objection": ""} == start
    right = ask("beat", "i1xg1").json()["state"]
    assert (right["played"], right["legal"], right["objection"]) == (["i1xg1"], [], "")
    assert right["view"]["position"]["arena"]["g1"]["element"] == "water"

    for bad in [["flying"], ["beat", "i1-a9"], ["beat", "i1xg1", "pass"], ["tips", "pass"]]:
        assert ask(*bad).status_code == 400, bad
    assert not Match.objects.exists() and not Player.objects.exists()


def test_a_newcomer_plays_the_lesson_by_touch_and_then_the_computer(root, telegram, phone, fox):
    asked = []
    phone.on("request", lambda request: asked.append(request.url))
    own = Screen(phone, root, telegram, fox)
    learn = phone.get_by_role("button", name="Learn")
    expect(learn).to_be_visible()
    assert not [url for url in asked if "lesson" in url]
    learn.tap()

    for exercise in LESSON:
        expect(phone.get_by_role("heading", level=1)).to_have_text(str(exercise.title))
        if exercise.name == "hold":
            own.make("b5-c5")
            expect(phone.get_by_text("only a 🔥 dragon gains its seal")).to_be_visible()
        for task, move in zip(exercise.tasks, SOLUTIONS[exercise.name][0], strict=True):
            expect(phone.get_by_text(str(task.order))).to_be_visible()
            own.make(move)
        phone.get_by_role("button", name="Next:").tap()

    expect(own.button("Back to the invitation")).to_have_count(0)
    own.button("Play a quick game: easy computer").tap()
    expect(own.hand).to_be_visible()
    match = Match.objects.get()
    assert policy_of(match.game).variant(match.rules).quick
    assert {seat.computer for seat in match.seated} == {"", "easy"}


def test_the_end_leads_back_to_the_invitation(root, phone):
    phone.add_init_script(HEAR_THE_PAGE)
    query = urlencode({"match": "learn", "back": "https://t.me/bot?start=invite_a-B"})
    phone.goto(f"{root}/app/?{query}#tgWebAppVersion=8.0")
    phone.get_by_role("button", name="Three tips").tap()
    phone.get_by_role("button", name="Back to the invitation").tap()
    assert phone.evaluate("told.slice(-2)") == [
        ["web_app_open_tg_link", '{"path_full":"/bot?start=invite_a-B"}'],
        ["web_app_close", "{}"],
    ]
