"""How a puzzle looks in the chat. Each has a picture, so that one message can show them all."""

from datetime import date

from django.utils.translation import gettext

from bot.features.puzzles import words
from bot.games.registry import puzzles
from bot.games.set_positions import SetPosition
from bot.ui.screen import Button, Keyboard, Screen, button
from bot.ui.text import fill, joined, tagged
from core.models import PuzzleAttempt
from core.puzzles import choosing


def daily_button() -> Button:
    return button("🧩 " + gettext("Daily puzzle"), "puzzle")


def elsewhere_screen() -> Screen:
    text = gettext(
        "Puzzles are solved in private chat. An admin can have the daily one posted here: /settings"
    )
    return Screen(fill(text), [[daily_button()]])


def group_screen(day: date, solvers: int) -> Screen:
    puzzle = choosing.of_day(puzzles().difficulties(), day)
    position = puzzles().position(puzzle, ())
    count = gettext("✅ Solved in this group: %(solvers)d") % {"solvers": solvers}
    text = joined([_heading(puzzle, day), position.task, count])
    return Screen(text, [[button(gettext("🧩 Solve it"), "puzzle")]], puzzles().picture(position))


def turn_screen(attempt: PuzzleAttempt, chosen: str, app: Button | None) -> Screen:
    position, turn = puzzles().position(attempt.puzzle, attempt.moves), len(attempt.moves)
    moves = puzzles().buttons(
        position,
        chosen,
        move=lambda label, move: _button(label, attempt, "move", turn, move),
        pick=lambda label, picked: _button(label, attempt, "pick", picked),
    )
    ways = [_solution_button(attempt), *filter(None, [app])]
    # Once read, the news makes room for the squares' buttons.
    lines = ["" if chosen else fill(position.text), tagged("b", f"👉 {position.task}")]
    return _screen(attempt, position, lines, [*moves, ways], chosen)


def refutation_screen(attempt: PuzzleAttempt, wrong: str) -> Screen:
    position = puzzles().position(attempt.puzzle, [*attempt.moves, wrong])
    again = _button("↩️ " + gettext("Try again"), attempt, "pick")
    return _screen(attempt, position, [position.objection], [[again, _solution_button(attempt)]])


def question_screen(attempt: PuzzleAttempt) -> Screen:
    answers = [
        _button(gettext("Play on"), attempt, "pick"),
        _button(gettext("Give up"), attempt, "yield"),
    ]
    position = puzzles().position(attempt.puzzle, attempt.moves)
    return _screen(attempt, position, [words.give_up_question(attempt)], [answers])


def solved_screen(attempt: PuzzleAttempt, bot_name: str) -> Screen:
    position = puzzles().position(attempt.puzzle, attempt.moves)
    return _screen(attempt, position, [fill(position.text)], [_onward(attempt, bot_name)])


def solution_screen(attempt: PuzzleAttempt, bot_name: str, step: int | None) -> Screen:
    """With no `step`, at the move that they did not find."""
    steps = puzzles().solution(attempt.puzzle, attempt.moves)
    last = len(steps) - 1
    at = min(2 * len(attempt.moves) + 1 if step is None else step, last)
    turning = [
        _button(label, attempt, "step", to)
        for label, to in (("◀️", at - 1), ("▶️", at + 1))
        if 0 <= to <= last
    ]
    title = gettext("Solution")
    lines = [tagged("b", f"💡 {title} {at}/{last}"), steps[at].task or steps[at].text]
    return _screen(attempt, steps[at], lines, [turning, _onward(attempt, bot_name)])


def _screen(
    attempt: PuzzleAttempt,
    position: SetPosition,
    lines: list[str],
    buttons: Keyboard,
    chosen: str = "",
) -> Screen:
    # No blank lines: each would push half a rank of the arena off a phone.
    text = joined([_heading(attempt.puzzle, attempt.day), words.score(attempt), *lines])
    return Screen(text, buttons, puzzles().picture(position, chosen))


def _heading(puzzle: str, day: date | None) -> str:
    return joined([tagged("b", f"🧩 {words.title(day)}"), words.detail(puzzle, day)], " · ")


def _onward(attempt: PuzzleAttempt, bot_name: str) -> list[Button]:
    another = button(gettext("Next puzzle") + " ▶️", "puzzle", "next")
    if not words.can_share(attempt):
        return [another]
    return [Button(gettext("📤 Share"), url=words.sharing_link(attempt, bot_name)), another]


def _solution_button(attempt: PuzzleAttempt) -> Button:
    return _button("💡 " + gettext("Solution"), attempt, "ask")


def _button(label: str, attempt: PuzzleAttempt, *data: object) -> Button:
    return button(label, "puzzle", attempt.pk, *data)
