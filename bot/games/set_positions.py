"""Positions outside any match, which the live board shows and the server judges, and lessons."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from core.games.protocol import Event


class NotOffered(Exception):
    """No such position, or a move that cannot be made in it."""


class SetPosition(NamedTuple):
    # The engine's view for `seat`.
    view: Any
    seat: int
    names: Sequence[str]
    # Empty when nothing is left to do.
    legal: Sequence[str]
    # The moves accepted so far, each with what it brought about.
    played: Sequence[tuple[str, Sequence[Event]]]
    # Plain, but for <b>.
    text: str
    task: str = ""
    # Why the move just tried was taken back.
    objection: str = ""


class LessonStep(NamedTuple):
    name: str
    title: str


class LessonPage(NamedTuple):
    position: SetPosition
    # The last is the lesson's end.
    steps: Sequence[LessonStep]
    at: int


class LessonEnd(NamedTuple):
    title: str
    tips: Sequence[str]
    # A first match against the computer, by the words that would follow the game's command.
    play_label: str
    play_words: Sequence[str]
    more: LessonStep


# From a step's name, empty for the first, and the moves tried in it. In the active language.
Lesson = Callable[[str, Sequence[str]], LessonPage | LessonEnd]
