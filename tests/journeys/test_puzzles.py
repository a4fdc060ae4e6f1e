"""Puzzles in private chat, and the daily one in a group."""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
import time_machine
from django.utils import timezone, translation

from bot.delivery.jobs.puzzle import GAP, PuzzleJob
from bot.features.puzzles import screens
from bot.games.registry import puzzles
from bot.ui.text import CAPTION_LIMIT, length, plain
from core.games.dragon.puzzles import judge, shipped
from core.models import GroupPuzzle, PuzzleAttempt
from core.moderation import group_settings
from core.people import groups
from core.puzzles import attempts, choosing, in_groups
from tests.core.factories import player
from tests.journeys.chat import GroupChat

SQUARE = re.compile(r"\b[a-i][1-9]\b")
DAY = timedelta(days=1)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2031, 3, 4, 12, tzinfo=UTC)) as traveller:
        yield traveller


def todays():
    return shipped()[choosing.of_day(puzzles().difficulties(), choosing.today())]


def wrong_move(puzzle):
    """One that takes a reply to refute, if there is any."""
    answered = [move for moves in puzzle.answers.refuted.values() for move in moves]
    return next(m for m in [*answered, *judge(puzzle).legal] if m not in puzzle.solutions)


def last(alone):
    return alone.messages()[-1]


def tap(alone, label=None, data=None):
    alone.tap(alone.place, label, on=last(alone), data=data)
    return last(alone)


def play(alone, move):
    def offered(end):
        return next((b for b in last(alone).buttons if (b.data or "").endswith(end)), None)

    if not offered(f":{move}"):
        tap(alone, offered(f":pick:{move[:2]}"))
    return tap(alone, offered(f":{move}"))


def solve(alone):
    alone.say(alone.place, "/puzzle")
    return [play(alone, move) for move in todays().line()[::2]][-1]


def shared(message):
    return parse_qs(urlsplit(message.button("Share").url).query)["text"][0]


@pytest.fixture
def alone(chat, fox):
    return chat.private(fox)


def test_a_wrong_move_is_refuted_and_the_shared_result_gives_nothing_away(alone, fox):
    puzzle = todays()
    first = alone.say(fox, "/puzzle")
    assert f"in {puzzle.turns} turns" in first.text and not SQUARE.search(first.text)
    refuted = play(alone, wrong := wrong_move(puzzle))
    assert refuted.photo != first.photo
    assert set(SQUARE.findall(f"{wrong} {puzzle.answers.refutation(wrong)}".replace("x", " "))) <= (
        set(SQUARE.findall(refuted.text))
    )
    assert tap(alone, "Try again").text == first.text
    solved = solve(alone)
    marks = "🟨" + "🟩" * (puzzle.turns - 1)
    assert shared(solved) == f"🧩 Dragonbowl · Daily puzzle 2031-03-04\n{marks}  ⚡ 1 day in a row"
    assert "Daily" not in tap(alone, "Next puzzle").text
    assert PuzzleAttempt.objects.get(day=None).puzzle != puzzle.id


def test_the_solution_is_shown_only_to_whoever_gave_up_and_then_nothing_counts(
    alone, chat, fox, crane
):
    alone.say(fox, "/puzzle")
    pk, right = PuzzleAttempt.objects.get().pk, todays().solutions[0]
    other = chat.private(crane)
    theirs = other.say(crane, "/puzzle")
    assert "out of date" in alone.tap(fox, on=last(alone), data=f"puzzle:{pk}:step:1").text
    assert "streak" in tap(alone, "Solution").text
    solution = tap(alone, "Give up")
    assert right[3:] in solution.text and "🟥" in shared(solution)
    assert "Solution 2/" in tap(alone, data=f"puzzle:{pk}:step:2").text
    assert "out of date" in other.tap(crane, on=theirs, data=f"puzzle:{pk}:step:1").text
    tap(alone, data=f"puzzle:{pk}:move:0:{right}")
    assert PuzzleAttempt.objects.get(pk=pk).moves == []


def test_a_second_tap_is_no_miss_and_bad_buttons_are_refused(alone, fox):
    alone.say(fox, "/puzzle")
    pk = PuzzleAttempt.objects.get().pk
    for _ in range(2):
        tap(alone, data=f"puzzle:{pk}:move:0:{todays().solutions[0]}")
    for data in ("x", "0:pick", f"{pk}:x", f"{pk}:move", f"{pk}:move:1:z9-z9"):
        refusal = alone.tap(fox, on=last(alone), data=f"puzzle:{data}").text
        assert "out of date" in refusal or "do not allow" in refusal, data
    attempt = PuzzleAttempt.objects.get()
    assert (len(attempt.moves), attempt.missed) == (1, [])


def test_the_menu_leads_to_it_and_forgetting_deletes_it(alone, fox):
    alone.say(fox, "/help")
    tap(alone, "Learn")
    assert "fifth seal" in tap(alone, "Daily puzzle").text
    alone.say(fox, "/forgetme")
    tap(alone, "Yes")
    assert not PuzzleAttempt.objects.exists()


def finish(who, attempt, solved=True):
    if not solved:
        return attempts.give_up(puzzles(), who, attempt.pk)
    for turn, move in enumerate(shipped()[attempt.puzzle].line()[::2]):
        attempts.move(puzzles(), who, attempt.pk, turn, move)
    return attempt


@pytest.mark.postgresql
def test_a_streak_lasts_through_today_and_ends_with_a_day_missed_or_given_up(db, clock):
    who, streaks = player(1), []
    for solved in (True, True, None, True, False, True):
        before = attempts.streak(who.pk, choosing.today())
        if solved is not None:
            finish(who, attempts.daily(puzzles(), who), solved)
        streaks.append((before, attempts.streak(who.pk, choosing.today())))
        clock.shift(DAY)
    assert streaks == [(0, 1), (1, 2), (2, 2), (0, 1), (1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("days_late", "next_begun", "counts"), [(1, False, True), (1, True, False), (2, False, False)]
)
def test_a_daily_puzzle_left_open_counts_only_until_the_next_is_begun_or_over(
    db, clock, days_late, next_begun, counts
):
    who, day = player(1), choosing.today()
    left = attempts.daily(puzzles(), who)
    clock.shift(days_late * DAY)
    if next_begun:
        attempts.daily(puzzles(), who)
    finish(who, left).refresh_from_db()
    assert left.solved and left.day == (day if counts else None)
    assert attempts.streak(who.pk, day + DAY) == int(counts)


def test_practice_follows_ones_level_and_spoils_no_coming_day(db):
    difficulties = {f"{number:03}": number % 10 + 1 for number in range(400)}
    who, met = player(1), []
    for result in ["solved"] * 14 + ["given_up"] * 8:
        met.append(choosing.near_level(difficulties, who))
        who.puzzle_attempts.create(puzzle=met[-1], result=result)
    levels = [difficulties[each] for each in met]
    assert levels[0] <= 2 and levels[14] >= 8 and levels[-1] <= 2
    coming = {choosing.of_day(difficulties, choosing.today() + ahead * DAY) for ahead in range(60)}
    assert len(coming) == 60 and len(set(met) - coming) == len(met)


@pytest.mark.parametrize("language", ["en", "ja", "vi"])
def test_screens_fit_telegram(db, language):
    for puzzle in list(shipped().values())[:8]:
        attempt = PuzzleAttempt(pk=10**12, puzzle=puzzle.id, player_id=1, day=choosing.today())
        with translation.override(language):
            shown = [
                screens.turn_screen(attempt, puzzle.solutions[0][:2], None),
                screens.refutation_screen(attempt, wrong_move(puzzle)),
                screens.solution_screen(attempt, "bot", 99),
            ]
        for screen in shown:
            assert length(plain(screen.text)) <= CAPTION_LIMIT
            assert all(len(each.data) <= 64 for row in screen.buttons for each in row)


def test_upkeep_is_told_under_its_own_sides_name():
    told = [
        step.text.splitlines()
        for puzzle in list(shipped())[:20]
        for step in puzzles().solution(puzzle, ())
        if "✨" in step.text
    ]
    assert {(move.split(": ")[0], upkeep.split(": ✨")[0]) for move, upkeep in told} == {
        ("Computer", "You"),
        ("You", "Computer"),
    }


def posts(chat):
    """Once the sender has dealt with all that is due."""
    chat.wait_for(lambda: not in_groups.due(timezone.now()).exists())
    chat.rest()
    return [message for message in chat.messages() if "Solved in this group" in message.text]


def switch(chat, admin, option):
    message = chat.say(admin, "/settings")
    chat.tap(admin, "Daily puzzle", on=message)
    chat.tap(admin, option, on=chat.telegram.current(message))


@pytest.mark.postgresql
def test_a_group_that_asks_gets_one_message_a_day_which_counts_its_solvers(
    chat, telegram, fox, crane, carp, clock
):
    solve(chat.private(crane))
    assert chat.say(fox, "/puzzle").button("Daily puzzle") and not posts(chat)
    for option in ("every day", "Off", "every day"):
        switch(chat, carp, option)
    [post] = posts(chat)
    assert post.photo and post.text.endswith(": 0")

    solve(chat.private(telegram.add_user("Stranger")))
    solve(chat.private(fox))
    clock.shift(GAP)
    assert posts(chat)[0].text.endswith(": 1")
    assert chat.tap(crane, "Solve", on=post).url.endswith("start=puzzle")
    clock.shift(GAP)
    assert [each.text[-1] for each in posts(chat)] == ["2"]

    clock.shift(DAY)
    assert [each.text[-1] for each in posts(chat)] == ["2", "0"]
    switch(chat, carp, "Off")
    clock.shift(DAY)
    assert len(posts(chat)) == 2


def test_no_restart_or_restore_posts_it_twice(start_bot, telegram, players, clock, monkeypatch):
    chat = GroupChat(telegram, telegram.add_group("Friends", players), players)
    with start_bot(), monkeypatch.context() as crash:
        # As if the bot died between sending the message and noting it.
        crash.setattr(PuzzleJob, "delivered", lambda *_: None)
        chat.say(players[0], "/puzzle")
        group = group_settings.configure(groups.find(chat.place.id), daily_puzzle=True)
        assert len(posts(chat)) == 1
    with start_bot():
        in_groups.follow_setting(group)
        assert len(posts(chat)) == 1
        GroupPuzzle.objects.update(day=choosing.today() - DAY, due_at=timezone.now())
        in_groups.doubt_today()
        assert len(posts(chat)) == 1
        clock.shift(3 * DAY)
        assert len(posts(chat)) == 2


def test_it_outlasts_a_flood_wait_and_a_ban_on_photos(chat, telegram, fox, carp, clock):
    telegram.forbid_photos(chat.place)
    flood = telegram.faults.fail(429, method="sendPhoto", retry_after=1)
    switch(chat, carp, "every day")
    chat.wait_for(lambda: flood.struck and not GroupPuzzle.objects.get().day)
    clock.shift(GAP)
    chat.wait_for(lambda: GroupPuzzle.objects.get().message_id)
    [post] = posts(chat)
    assert not post.photo
    solve(chat.private(fox))
    chat.tap(fox, "Solve", on=post)
    assert [each.text[-1] for each in posts(chat)] == ["1"]
