"""The exercises in order, and how each looks in the chat."""

from django.utils.text import capfirst
from django.utils.translation import gettext

from bot.games.dragon.chat.buttons import Controls, movable, turn_buttons
from bot.games.dragon.chat.words import deed, icon
from bot.games.dragon.lesson import attacks, basics, squares
from bot.games.dragon.lesson.exercise import Attempt, Exercise
from bot.ui.screen import Button, Picture, Screen, button, digest, start_link
from bot.ui.text import clauses, fill, joined, paragraphs, tagged
from core.games.dragon.pictures.panel import draw_panel
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rules.arena import Square
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.state import Step, View
from core.games.protocol import Event

COURSE = (
    basics.SUMMON,
    basics.CALL,
    basics.WALK,
    basics.HOLD,
    attacks.FEED,
    attacks.BEAT,
    attacks.WEAR_DOWN,
    attacks.OUTRANK,
    attacks.COSTLY,
    attacks.NO_MOVE,
    attacks.SHELTER,
    squares.REBIRTH,
    squares.FUSION,
    squares.GROW,
    squares.COUNT,
    squares.WIN,
)
EXERCISES = {exercise.name: exercise for exercise in COURSE}
_UPKEEP = ("reborn", "gave", "fused", "grew")


def lesson_link(bot_name: str) -> Button:
    return Button(gettext("🎓 Dragon lesson"), url=start_link(bot_name, "learn"))


def invitation_screen(bot_name: str) -> Screen:
    text = gettext("The Dragon lesson takes five minutes, in private chat.")
    return Screen(fill(text), [[lesson_link(bot_name)]])


def lesson_screen(attempt: Attempt, chosen: Square = "") -> Screen:
    exercise, view, task = attempt.exercise, attempt.view, attempt.task
    if task is None:
        text = paragraphs(_heading(attempt), _news(attempt), fill(str(exercise.moral)))
        return Screen(text, _onward(exercise), _picture(view, ""))

    # Once read, the idea makes room for the squares' buttons.
    idea = "" if chosen else fill(str(exercise.idea))
    # As in a match, a lone dragon is picked unasked.
    if view.step is Step.ARENA and len(dragons := movable(view)) == 1:
        chosen = dragons[0]
    # No blank lines: each would push half a rank of the arena off a phone.
    text = joined([_heading(attempt), _news(attempt) or idea, tagged("b", f"👉 {task.order}")])
    buttons = [*turn_buttons(view, chosen, _controls(attempt)), _back_and_skip(exercise)]
    return Screen(text, buttons, _picture(view, chosen))


def _heading(attempt: Attempt) -> str:
    number = COURSE.index(attempt.exercise) + 1
    done = number - bool(attempt.task)
    bar = "●" * done + "○" * (len(COURSE) - done)
    return joined([tagged("b", f"🎓 {attempt.exercise.title}"), f"{bar} {number}/{len(COURSE)}"])


def _news(attempt: Attempt) -> str:
    if not attempt.news:
        return ""
    lines = [f"✅ {capfirst(deed(attempt.news[0]))}"]
    lines += [capfirst(deed(event)) for event in attempt.news if event["kind"] == "sealed"]
    if upkeep := [_change(event) for event in attempt.news if event["kind"] in _UPKEEP]:
        told = gettext("✨ As your next turn begins: %(changes)s")
        lines.append(told % {"changes": clauses(upkeep)})
    return joined(lines)


def _change(event: Event) -> str:
    """A match's news leaves the giver out, but a learner should see both ends of a fusion."""
    if event["kind"] != "gave":
        return deed(event)
    element, level = event["dragon"]
    facts = {"square": event["square"], "dragon": icon(Card(Element(element), level))}
    return gettext("%(square)s drops to %(dragon)s") % facts


def _picture(view: View, chosen: Square) -> Picture:
    # No learner's name, so that one upload serves everyone.
    names = [gettext("You"), gettext("Teacher")]

    def draw() -> bytes:
        if view.outcome and view.outcome.reason == FIVE_TOWERS:
            return draw_five_towers(view, names)
        return draw_panel(view, names, chosen or None)

    return Picture(digest("lesson", view, view.hand, chosen), draw, shared=True)


def _controls(attempt: Attempt) -> Controls:
    """The data is the exercise, the moves made in it, and the dragon picked."""
    name, moves = attempt.exercise.name, attempt.moves
    return Controls(
        move=lambda label, move: button(label, "learn", name, ",".join((*moves, move))),
        pick=lambda label, square: button(label, "learn", name, ",".join(moves), square),
    )


def _back_and_skip(exercise: Exercise) -> list[Button]:
    place = COURSE.index(exercise)
    # Not "Back", which a turn's own buttons use for putting a dragon down.
    ways = ((gettext("◀️ Previous"), place - 1), (gettext("Skip ▶️"), place + 1))
    return [button(label, "learn", COURSE[to].name) for label, to in ways if 0 <= to < len(COURSE)]


def _onward(exercise: Exercise) -> list[list[Button]]:
    if later := COURSE[COURSE.index(exercise) + 1 :]:
        label = gettext("Next: %(title)s ▶️") % {"title": later[0].title}
        return [
            [button(label, "learn", later[0].name)],
            [button(gettext("🔁 Try it again"), "learn", exercise.name)],
        ]
    return [
        [button(gettext("🐉 Play the computer: easy"), "open", "dragon", "easy", "quick")],
        [button(gettext("🔥 Play the computer: normal"), "open", "dragon", "normal", "quick")],
        [
            button(gettext("📖 Rules"), "rules"),
            button(gettext("🔁 Start over"), "learn", COURSE[0].name),
        ],
    ]
