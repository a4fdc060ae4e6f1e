import re
from fnmatch import fnmatchcase
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.games.dragon.chat.buttons import PANEL_ROWS
from bot.games.dragon.chat.words import icon
from bot.games.dragon.lesson.course import COURSE, EXERCISES, LESSON, MORE, the_end
from bot.games.dragon.lesson.exercise import Attempt
from bot.games.dragon.lesson.screens import Visit, lesson_screen
from bot.practice.world import BOT_USERNAME
from bot.ui.screen import start_link
from bot.ui.text import ANSWER_LIMIT, CAPTION_LIMIT, length, plain
from core.games.dragon.rules.arena import Side, reach
from core.games.dragon.rules.moves import marches
from core.models import Match, Offer

# What a learner plays, and then the arena (the teacher's dragons in brackets) and their seals.
SOLUTIONS = {
    "summon": (["claim", "summon fire3 c1", "discard wood1"], "?1 🔥3", 0),
    "call": (["call earth4"], "", 0),
    "walk": (["c1-c4"], "c4 🔥3, g9 (🪙2)", 0),
    "hold": (["c4-c5"], "b5 💧1, c5 🔥1, g9 (🪙2)", 1),
    "feed": (["a1xa2"], "a1 💧2, a2 (🌳3)", 0),
    "beat": (["i1xg1"], "g1 💧2, i2 (🌳2)", 0),
    "wear": (["a1xa2", "a1xa2"], "a2 ⛰2, a9 (🌳1)", 0),
    "outrank": (["i1xh2"], "h2 🪙2, i2 (🪙2)", 0),
    "costly": (["c3xc5"], "c5 🔥1, g9 (🪙2)", 1),
    "futile": (["e3xe4"], "d4 🌳3, e3 🔥1, e4 (🪙2), f4 💧2", 0),
    "shelter": (["b1-a1"], "*[ac]1 🔥1*", 0),
    "rebirth": (["a5-b3", "b3-c5"], "c5 🔥3, g9 (🪙2)", 2),
    "fusion": (["c1-d2"], "d2 🌳2, e1 🪙2, f2 🔥3, g9 (🪙2)", 0),
    "grow": (["h4-i5"], "c9 (🔥2), i5 🌳3", 0),
    "count": (["d5-e5"], "e5 ⛰1, g6 (🪙4), h6 (💧3)", 3),
    "win": (["h4xi5"], "f7 (🌳3), g5 🪙1, i5 💧2", 5),
}
ENDINGS = {"count": "towers", "win": "five_towers"}
each_exercise = pytest.mark.parametrize("exercise", COURSE, ids=lambda exercise: exercise.name)


def attempts(attempt):
    """Every point that right moves can reach, depth first."""
    yield attempt
    for move in attempt.options:
        if not attempt.task.objection(move):
            yield from attempts(attempt.after(move))


@pytest.fixture
def alone(chat, fox):
    return chat.private(fox)


def tap(alone, label=None, data=None):
    return alone.tap(alone.place, label, on=alone.messages()[-1], data=data)


def play(alone, move):
    """Taps the move's button, after that of its dragon if need be."""

    def offered(*ends):
        return next((b for b in alone.messages()[-1].buttons if b.data.endswith(ends)), None)

    if not offered(f":{move}", f",{move}"):
        tap(alone, offered(f":{move[:2]}"))
    return tap(alone, offered(f":{move}", f",{move}"))


def play_through(alone, part):
    """Gives what is told at the end of each exercise."""
    told = {}
    for number, exercise in enumerate(part, start=1):
        for move in SOLUTIONS[exercise.name][0]:
            [before] = alone.messages()
            assert f"{number}/{len(part)}" in before.text
            assert not play(alone, move).text
            assert alone.messages()[-1].photo != before.photo
        told[exercise.name] = alone.messages()[-1].text
        assert "✅" in told[exercise.name]
        tap(alone, "Next")
    assert "Three tips" in alone.messages()[-1].text
    return told


def test_a_newcomer_plays_the_whole_lesson_in_one_message_and_then_the_computer(alone, fox):
    alone.say(fox, "/start learn")
    told = play_through(alone, LESSON)
    tap(alone, "More exercises")
    told |= play_through(alone, MORE)

    assert "exactly three of each card" in lesson_text("call")
    assert "🔥 seal (2 of 5)" in told["rebirth"]
    assert "d2 drops to 🌳2, f2 fuses to 🔥3" in told["fusion"]
    assert "i5 grows to 🌳3" in told["grow"]
    assert "○" not in told["win"]
    assert not Match.objects.exists()
    assert alone.messages()[-1].buttons[0].data == "open:dragon:easy:quick"
    tap(alone, "easy")
    assert Match.objects.get().friendly


def lesson_text(name):
    return plain(lesson_screen(Attempt.at(EXERCISES[name]), Visit("bot")).text)


def test_the_lesson_stays_short():
    texts = [*the_end().tips]
    for exercise in LESSON:
        texts += [exercise.title, exercise.idea, exercise.moral]
        texts += [task.order for task in exercise.tasks]
    assert len(re.findall(r"\S*\w\S*", plain(" ".join(map(str, texts))))) <= 330
    assert sum(len(exercise.tasks) for exercise in LESSON) <= 11


def test_an_invited_friend_learns_first_and_comes_back_to_the_invitation(
    chat, alone, fox, crane, settings
):
    settings.PUBLIC_URL = "https://bowl.example"
    inviter = chat.private(crane)
    inviter.tap(crane, on=inviter.say(crane, "/learn"), data="invite:dragon::quick::120")
    token = Offer.objects.get().token
    invitation = alone.say(fox, f"/start invite_{token}")
    chat.telegram.follow(fox, invitation.button("Learn first"))
    chat.rest()
    first = alone.messages()[-1]
    assert parse_qs(urlsplit(first.button("board").web_app).query) == {
        "match": ["learn"],
        "back": [start_link(BOT_USERNAME, f"invite_{token}")],
    }

    for label in ("Claim", "c1", "🌳1"):
        assert not tap(alone, label).text
    assert "Your first dragon" in alone.messages()[-1].text
    tap(alone, "Next")
    for _ in LESSON[1:]:
        tap(alone, "Skip")
    chat.telegram.follow(fox, alone.messages()[-1].button("Back to the invitation"))
    chat.rest()
    assert token in alone.messages()[-1].button("Accept").data


def test_the_board_is_offered_only_where_there_is_one(settings):
    settings.PRACTICE, settings.PUBLIC_URL = False, ""
    screen = lesson_screen(Attempt.at(LESSON[0]), Visit("bot"))
    assert not any(button.url for row in screen.buttons for button in row)


@each_exercise
def test_a_released_button_still_finishes_its_exercise(exercise):
    attempt, objection = Attempt.at(exercise).judge(SOLUTIONS[exercise.name][0])
    assert (attempt.task, objection) == (None, "")
    assert Attempt.at(exercise).judge(attempt.shorthand())[0].duel == attempt.duel


@each_exercise
def test_every_right_way_through_an_exercise_has_the_effect_that_it_teaches(exercise):
    _, arena, towers = SOLUTIONS[exercise.name]
    ends = [attempt.duel for attempt in attempts(Attempt.at(exercise)) if attempt.task is None]
    assert ends
    for duel in ends:
        dragons = [
            f"{square} ({icon(dragon)})" if dragon.side else f"{square} {icon(dragon)}"
            for square, dragon in sorted(duel.arena.items())
        ]
        assert fnmatchcase(", ".join(dragons), arena)
        assert len(duel.seals[Side.SOUTH]) == towers
        assert (duel.outcome and duel.outcome.reason) == ENDINGS.get(exercise.name)
        assert not duel.outcome or duel.outcome.winner == Side.SOUTH


@each_exercise
def test_every_caption_hint_and_button_fits_and_every_trap_can_be_sprung(exercise):
    for attempt in attempts(Attempt.at(exercise)):
        for chosen in ["", *filter(attempt.marches_from, attempt.duel.arena)]:
            screen = lesson_screen(attempt, Visit("bot", "t" * 32), chosen)
            assert len(screen.buttons) <= PANEL_ROWS
            assert not attempt.task or "\n\n" not in screen.text
            assert length(plain(screen.text)) <= CAPTION_LIMIT
            assert all(len(b.data.encode()) <= 64 for row in screen.buttons for b in row)
        if attempt.task:
            hints = {attempt.task.objection(move) for move in attempt.options}
            assert hints >= set(map(str, attempt.task.traps.values()))
            assert max(length(f"💡 {hint}") for hint in hints) <= ANSWER_LIMIT


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [("futile", "d4", "e4"), ("futile", "f4", "e4"), ("outrank", "i1", "i2")],
)
def test_the_attacks_said_to_have_no_effect_are_in_reach_but_no_move(name, start, end):
    attempt = Attempt.at(EXERCISES[name])
    assert end in reach(attempt.duel.arena, start)
    assert f"{start}x{end}" not in attempt.options


def test_only_the_gate_saves_the_sheltering_dragon():
    start = Attempt.at(EXERCISES["shelter"])
    for move in start.options:
        duel = start.after(move).duel
        attacked = any(march.attack for march in marches(duel.arena, "b4", duel.rules))
        assert attacked == bool(start.task.objection(move)), move


def test_an_unhelpful_move_gets_a_hint_and_changes_nothing(alone, fox):
    alone.say(fox, "/learn")
    tap(alone, data="learn:beat")
    before = alone.messages()
    for label, why in [("grows to 4", "Water feeds wood"), ("h1", "g1"), ("Pass", "always pass")]:
        answer = tap(alone, label)
        assert answer.show_alert and why in answer.text
    assert alone.messages() == before


def test_the_wrong_dragon_can_be_looked_at_and_put_down_again(alone, fox):
    alone.say(fox, "/learn")
    tap(alone, data="learn:futile")
    [before] = alone.messages()
    assert "Metal beats wood" in tap(alone, "🌳3 d4").text
    assert not any("⚔️" in button.text for button in alone.messages()[-1].buttons)
    tap(alone, "Back")
    assert alone.messages()[-1].buttons == before.buttons


def test_exercises_can_be_skipped_gone_back_to_and_repeated(alone, fox):
    first = alone.say(fox, "/learn")
    tap(alone, "Skip")
    [second] = alone.messages()
    assert f"2/{len(LESSON)}" in second.text
    play(alone, "call earth4")
    tap(alone, "again")
    assert alone.messages()[-1].text == second.text
    tap(alone, "Previous")
    assert alone.messages()[-1].text == first.text


def test_forged_data_is_refused_as_an_old_button(alone, fox):
    alone.say(fox, "/learn")
    before, old = alone.messages(), tap(alone, data="nonsense").text
    assert old
    for data in [
        "learn:",
        "learn:flying",
        "learn:walk:c1-c9",
        "learn:walk:resign",
        "learn:walk:c1-c4,c4-c5",
        "learn:walk:c1-c2,c2-c4",
        "learn:walk:c1-c4:c4",
        "learn:walk::g9",
        "learn:walk::pa",
        "learn:walk::c1:no token",
        "learn:walk::c1:token:more",
        "learn:walk:99",
        # From the lesson as it was released.
        "learn:rebirth:a1-b3",
        "learn:win::a5",
        "learn:summon::c1",
        "learn:summon:,",
    ]:
        assert tap(alone, data=data).text == old, data
    assert alone.messages() == before


def test_a_group_gets_a_link_to_the_lesson_and_never_the_lesson(chat, fox):
    invitation = chat.say(fox, "/learn")
    assert chat.tap(fox, on=invitation, data="learn:walk").text
    assert chat.messages() == [invitation]
    chat.telegram.follow(fox, invitation.button("lesson"))
    chat.rest()
    assert f"1/{len(LESSON)}" in chat.private(fox).messages()[-1].text
