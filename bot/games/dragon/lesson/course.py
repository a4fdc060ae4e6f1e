"""The exercises in order, and the end that they lead to. The chat and the board share these."""

from collections.abc import Sequence

from django.utils.translation import gettext

from bot.games.dragon.lesson import attacks, basics, squares
from bot.games.dragon.lesson.exercise import Exercise
from bot.games.set_positions import LessonEnd, LessonStep

LESSON = (
    basics.SUMMON,
    basics.CALL,
    basics.WALK,
    basics.HOLD,
    attacks.FEED,
    attacks.BEAT,
    squares.REBIRTH,
    squares.WIN,
)
# Offered at the end, since a first game can do without them.
MORE = (
    attacks.WEAR_DOWN,
    attacks.OUTRANK,
    attacks.COSTLY,
    attacks.NO_MOVE,
    attacks.SHELTER,
    squares.FUSION,
    squares.GROW,
    squares.COUNT,
)
COURSE = (*LESSON, *MORE)
EXERCISES = {exercise.name: exercise for exercise in COURSE}
END = "tips"


def part_with(exercise: Exercise) -> Sequence[Exercise]:
    return LESSON if exercise in LESSON else MORE


def steps_around(exercise: Exercise) -> list[LessonStep]:
    """Its part of the course, and then the end."""
    steps = [LessonStep(each.name, str(each.title)) for each in part_with(exercise)]
    return [*steps, LessonStep(END, the_end().title)]


def the_end() -> LessonEnd:
    return LessonEnd(
        title=gettext("Three tips"),
        tips=[
            gettext("Keep your pairs, and discard single cards."),
            gettext("A higher level destroys any dragon that yours does not feed."),
            gettext("On your own gate, a dragon cannot be attacked."),
        ],
        play_label=gettext("Play a quick game: easy computer"),
        play_words=("easy", "quick"),
        more=LessonStep(MORE[0].name, gettext("More exercises")),
    )


def names() -> list[str]:
    """By seat. Not the learner's own, so that one picture serves everyone."""
    return [gettext("You"), gettext("Teacher")]
