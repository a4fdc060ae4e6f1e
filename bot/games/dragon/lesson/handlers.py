"""/learn. Nothing is stored: a button names the exercise and every move made in it."""

from bot.games.dragon.lesson.course import COURSE, EXERCISES, invitation_screen, lesson_screen
from bot.games.dragon.lesson.exercise import Attempt
from bot.routing.interaction import Interaction
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    with interaction.chat_language():
        if interaction.private:
            interaction.reply(lesson_screen(Attempt.at(COURSE[0])))
        else:
            interaction.reply(invitation_screen(interaction.bot_name))


def tap(interaction: Interaction) -> None:
    if not interaction.words:
        command(interaction)
        return
    if (
        not interaction.private
        or interaction.word(0) not in EXERCISES
        or len(interaction.words) > 3
    ):
        raise Refused(Why.OLD_BUTTON)

    attempt, chosen = Attempt.at(EXERCISES[interaction.word(0)]), interaction.word(2)
    moves = interaction.word(1).split(",") if interaction.word(1) else []
    for number, move in enumerate(moves, start=1):
        if attempt.task is None or move not in attempt.options:
            raise Refused(Why.OLD_BUTTON)
        if objection := attempt.task.objection(move):
            # No button leads on from an unhelpful move.
            if number < len(moves) or chosen:
                raise Refused(Why.OLD_BUTTON)
            interaction.tell(f"💡 {objection}", alert=True)
            return
        attempt = attempt.after(move)

    if chosen:
        _pick(interaction, attempt, chosen)
    interaction.show(lesson_screen(attempt, chosen))


def _pick(interaction: Interaction, attempt: Attempt, square: str) -> None:
    """Any dragon may be looked at, but one that cannot do the task says so at once."""
    marches = attempt.marches_from(square)
    if attempt.task is None or not marches:
        raise Refused(Why.OLD_BUTTON)
    objections = [attempt.task.objection(march) for march in marches]
    if all(objections):
        interaction.tell(f"💡 {objections[0]}", alert=True)
