"""/learn. Nothing is stored: a button names the exercise and every move made in it."""

from bot.handlers.ask import Ask
from bot.screens.lesson.course import COURSE, EXERCISES, invitation_screen, lesson_screen
from bot.screens.lesson.exercise import Attempt
from core.services.refusals import Refused, Why


def command(ask: Ask) -> None:
    with ask.chat_language():
        if ask.private:
            ask.reply(lesson_screen(Attempt.at(COURSE[0])))
        else:
            ask.reply(invitation_screen(ask.bot_name))


def tap(ask: Ask) -> None:
    if not ask.words:
        command(ask)
        return
    if not ask.private or ask.word(0) not in EXERCISES or len(ask.words) > 3:
        raise Refused(Why.OLD_BUTTON)

    attempt, chosen = Attempt.at(EXERCISES[ask.word(0)]), ask.word(2)
    moves = ask.word(1).split(",") if ask.word(1) else []
    for number, move in enumerate(moves, start=1):
        if attempt.task is None or move not in attempt.options:
            raise Refused(Why.OLD_BUTTON)
        if objection := attempt.task.objection(move):
            # No button leads on from an unhelpful move.
            if number < len(moves) or chosen:
                raise Refused(Why.OLD_BUTTON)
            ask.tell(f"💡 {objection}", alert=True)
            return
        attempt = attempt.after(move)

    if chosen:
        _pick(ask, attempt, chosen)
    ask.show(lesson_screen(attempt, chosen))


def _pick(ask: Ask, attempt: Attempt, square: str) -> None:
    """Any dragon may be looked at, but one that cannot do the task says so at once."""
    marches = attempt.marches_from(square)
    if attempt.task is None or not marches:
        raise Refused(Why.OLD_BUTTON)
    objections = [attempt.task.objection(march) for march in marches]
    if all(objections):
        ask.tell(f"💡 {objections[0]}", alert=True)
