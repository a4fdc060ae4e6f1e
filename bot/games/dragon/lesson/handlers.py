"""/learn. Nothing is stored: a button names the exercise and every move made in it."""

import re

from bot.games.dragon.lesson.course import END, EXERCISES, LESSON
from bot.games.dragon.lesson.exercise import Attempt
from bot.games.dragon.lesson.screens import Visit, elsewhere_screen, end_screen, lesson_screen
from bot.games.set_positions import NotOffered
from bot.routing.interaction import Interaction
from core.refusals import Refused, Why

_TOKEN = re.compile(r"[\w-]{0,32}", re.ASCII)


def command(interaction: Interaction, invitation: str = "") -> None:
    with interaction.chat_language():
        if interaction.private:
            visit = Visit(interaction.bot_name, invitation)
            interaction.reply(lesson_screen(Attempt.at(LESSON[0]), visit))
        else:
            interaction.reply(elsewhere_screen(interaction.bot_name))


def follow_link(interaction: Interaction) -> None:
    """An invitation's link has its token. Whether that still stands is told on coming back."""
    token = interaction.word(0)
    command(interaction, token if _TOKEN.fullmatch(token) else "")


def tap(interaction: Interaction) -> None:
    if not interaction.words:
        command(interaction)
        return
    name, played, chosen, invitation = map(interaction.word, range(4))
    if not interaction.private or len(interaction.words) > 4 or not _TOKEN.fullmatch(invitation):
        raise Refused(Why.OLD_BUTTON)
    visit = Visit(interaction.bot_name, invitation)
    if name == END:
        interaction.show(end_screen(visit))
        return
    if name not in EXERCISES:
        raise Refused(Why.OLD_BUTTON)

    try:
        attempt, objection = Attempt.at(EXERCISES[name]).judge(played.split(",") if played else [])
    except NotOffered:
        raise Refused(Why.OLD_BUTTON) from None
    if objection:
        interaction.tell(f"💡 {objection}", alert=True)
        return
    if chosen:
        _pick(interaction, attempt, chosen)
    interaction.show(lesson_screen(attempt, visit, chosen))


def _pick(interaction: Interaction, attempt: Attempt, square: str) -> None:
    """Any dragon may be looked at, but one that cannot do the task says so at once."""
    marches = attempt.marches_from(square)
    if attempt.task is None or not marches:
        raise Refused(Why.OLD_BUTTON)
    objections = [attempt.task.objection(march) for march in marches]
    if all(objections):
        interaction.tell(f"💡 {objections[0]}", alert=True)
