"""How the lesson looks in the chat."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.text import capfirst
from django.utils.translation import gettext

from bot.games.dragon.chat.buttons import Controls, movable, turn_buttons
from bot.games.dragon.chat.words import deed, icon
from bot.games.dragon.lesson import course
from bot.games.dragon.lesson.exercise import Attempt, Exercise
from bot.ui.board_links import app_url
from bot.ui.invitations import INVITE_LINK
from bot.ui.screen import RELEASE, WEB_APP, Button, Picture, Screen, button, digest, start_link
from bot.ui.text import clauses, fill, joined, paragraphs, tagged
from core.games.dragon.pictures.panel import draw_panel
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.rules.arena import Square
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.ending import FIVE_TOWERS
from core.games.dragon.rules.state import Step, View
from core.games.protocol import Event

_UPKEEP = ("reborn", "gave", "fused", "grew")


class Visit(NamedTuple):
    bot_name: str
    # The token of the invitation that the learner came from. Every button hands it on.
    invitation: str = ""

    @property
    def way_back(self) -> str:
        return self.invitation and start_link(self.bot_name, f"{INVITE_LINK}_{self.invitation}")

    def button(self, label: str, step: str, moves: Sequence[str] = (), chosen: str = "") -> Button:
        words = ":".join((step, ",".join(moves), chosen, self.invitation))
        return button(label, "learn", words.rstrip(":"))


def lesson_link(bot_name: str) -> Button:
    return Button(gettext("🎓 Dragon lesson"), url=start_link(bot_name, "learn"))


def elsewhere_screen(bot_name: str) -> Screen:
    text = gettext("The Dragon lesson takes three minutes, in private chat.")
    return Screen(fill(text), [[lesson_link(bot_name)]])


def lesson_screen(attempt: Attempt, visit: Visit, chosen: Square = "") -> Screen:
    exercise, view, task = attempt.exercise, attempt.view, attempt.task
    if task is None:
        text = paragraphs(_heading(attempt), _news(attempt), fill(str(exercise.moral)))
        return Screen(text, _onward(exercise, visit), _picture(view, ""))

    # Once read, the idea makes room for the squares' buttons.
    idea = "" if chosen else fill(str(exercise.idea))
    # As in a match, a lone dragon is picked unasked.
    if view.step is Step.ARENA and len(dragons := movable(view)) == 1:
        chosen = dragons[0]
    # No blank lines: each would push half a rank of the arena off a phone.
    text = joined([_heading(attempt), _news(attempt) or idea, tagged("b", f"👉 {task.order}")])
    buttons = [*turn_buttons(view, chosen, _controls(attempt, visit)), _ways(attempt, visit)]
    return Screen(text, buttons, _picture(view, chosen))


def end_screen(visit: Visit) -> Screen:
    end, last = course.the_end(), Attempt.at(course.LESSON[-1])
    won = last.after(last.exercise.tasks[0].goal)
    back = Button("⚔️ " + gettext("Back to the invitation"), url=visit.way_back)
    return Screen(
        joined([tagged("b", f"🎓 {end.title}"), *(fill(f"• {tip}") for tip in end.tips)]),
        [
            *([[back]] if visit.invitation else []),
            [button(f"🐉 {end.play_label}", "open", "dragon", *end.play_words)],
            [visit.button(end.more.title, end.more.name), button(gettext("📖 Rules"), "rules")],
        ],
        _picture(won.view, ""),
    )


def _heading(attempt: Attempt) -> str:
    part = course.part_with(attempt.exercise)
    number = part.index(attempt.exercise) + 1
    done = number - bool(attempt.task)
    bar = "●" * done + "○" * (len(part) - done)
    return joined([tagged("b", f"🎓 {attempt.exercise.title}"), f"{bar} {number}/{len(part)}"])


def _news(attempt: Attempt) -> str:
    if not attempt.events:
        return ""
    news = attempt.events[-1]
    lines = [f"✅ {capfirst(deed(news[0]))}"]
    lines += [capfirst(deed(event)) for event in news if event["kind"] == "sealed"]
    if upkeep := [_change(event) for event in news if event["kind"] in _UPKEEP]:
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
    names = course.names()

    def draw() -> bytes:
        if view.outcome and view.outcome.reason == FIVE_TOWERS:
            return draw_five_towers(view, names)
        return draw_panel(view, names, chosen or None)

    return Picture(digest(RELEASE, "lesson", view, view.hand, chosen), draw, shared=True)


def _controls(attempt: Attempt, visit: Visit) -> Controls:
    def data(*further: str) -> Sequence[str]:
        # Spelled out, they would leave a token no room in a button's 64 bytes.
        return attempt.shorthand(*further) if visit.invitation else (*attempt.moves, *further)

    name = attempt.exercise.name
    return Controls(
        move=lambda label, move: visit.button(label, name, data(move)),
        pick=lambda label, square: visit.button(label, name, data(), square),
    )


def _ways(attempt: Attempt, visit: Visit) -> list[Button]:
    exercise = attempt.exercise
    steps, place = course.steps_around(exercise), course.part_with(exercise).index(exercise)
    skip = visit.button(gettext("Skip ▶️"), steps[place + 1].name)
    if exercise is not course.LESSON[0]:
        # Not "Back", which a turn's own buttons use for putting a dragon down.
        return [visit.button(gettext("◀️ Previous"), steps[place - 1].name), skip]
    if not app_url():
        return [skip]
    query = {"match": "learn"} | ({"back": visit.way_back} if visit.invitation else {})
    label = gettext("📱 On the board")
    return [Button(label, WEB_APP, f"{app_url()}?{urlencode(query)}"), skip]


def _onward(exercise: Exercise, visit: Visit) -> list[list[Button]]:
    following = course.steps_around(exercise)[course.part_with(exercise).index(exercise) + 1]
    label = gettext("Next: %(title)s") % {"title": following.title}
    return [
        [visit.button(f"{label} ▶️", following.name)],
        [visit.button(gettext("🔁 Try it again"), exercise.name)],
    ]
