"""The lesson on the live board."""

from collections.abc import Sequence

from bot.games.dragon.lesson import course
from bot.games.dragon.lesson.exercise import LEARNER, Attempt
from bot.games.set_positions import LessonEnd, LessonPage, NotOffered, SetPosition


def page(name: str, moves: Sequence[str]) -> LessonPage | LessonEnd:
    if name == course.END and not moves:
        return course.the_end()
    exercise = course.EXERCISES.get(name) if name else course.LESSON[0]
    if exercise is None:
        raise NotOffered
    attempt, objection = Attempt.at(exercise).judge(moves)
    task, view = attempt.task, attempt.view
    position = SetPosition(
        view=view,
        seat=view.seat_of(LEARNER),
        names=course.names(),
        legal=attempt.options,
        played=list(zip(attempt.moves, attempt.events, strict=True)),
        text=str(exercise.idea if task else exercise.moral),
        task=str(task.order) if task else "",
        objection=objection,
    )
    steps = course.steps_around(exercise)
    return LessonPage(position, steps, course.part_with(exercise).index(exercise))
