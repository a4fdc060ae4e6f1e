"""/puzzle, and the taps that play one."""

from django.utils.translation import gettext

from bot.features.puzzles import screens, words
from bot.games.registry import puzzles
from bot.routing.interaction import Answer, Interaction
from bot.ui.board_links import opener
from bot.ui.screen import Screen, start_link
from core.models import PuzzleAttempt
from core.people import members
from core.puzzles import attempts, choosing, in_groups
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    if interaction.private:
        interaction.reply(_screen(interaction, attempts.daily(puzzles(), interaction.player)))
        return
    # A member with no username is noted only once they are a player.
    player, group = interaction.player, interaction.group
    members.note_seen(group.chat_id or 0, interaction.user.id, interaction.user.username)
    if player.puzzle_attempts.filter(day=choosing.today(), result=attempts.Result.SOLVED).exists():
        in_groups.count_again(player, choosing.today())
    if interaction.tap_id:
        interaction.answer = Answer(url=start_link(interaction.bot_name, words.DAILY))
    else:
        interaction.reply(screens.elsewhere_screen())


def tap(interaction: Interaction) -> None:
    if not interaction.words:
        command(interaction)
    elif not interaction.private:
        raise Refused(Why.OLD_BUTTON)
    elif interaction.words == ["next"]:
        # In a message of its own, so that a result stays there to be shared.
        interaction.reply(_screen(interaction, attempts.another(puzzles(), interaction.player)))
    else:
        interaction.show(_after_tap(interaction))


def _after_tap(interaction: Interaction) -> Screen:
    player, attempt_id = interaction.player, interaction.number(0)
    if interaction.word(1) == "move":
        turn, move = interaction.number(2), interaction.word(3)
        attempt, wrong = attempts.move(puzzles(), player, attempt_id, turn, move)
        return screens.refutation_screen(attempt, move) if wrong else _screen(interaction, attempt)
    attempt = attempts.find(puzzles(), player, attempt_id)
    match interaction.word(1):
        case "yield":
            attempt = attempts.give_up(puzzles(), player, attempt_id)
        case "ask" if attempt.is_open:
            return screens.question_screen(attempt)
        case "step" if not attempt.is_open:
            return screens.solution_screen(attempt, interaction.bot_name, interaction.number(2))
        case "pick" | "ask":
            pass
        case _:
            raise Refused(Why.OLD_BUTTON)
    return _screen(interaction, attempt, chosen=interaction.word(2))


def _screen(interaction: Interaction, attempt: PuzzleAttempt, chosen: str = "") -> Screen:
    bot_name = interaction.bot_name
    if attempt.solved:
        return screens.solved_screen(attempt, bot_name)
    if not attempt.is_open:
        return screens.solution_screen(attempt, bot_name, None)
    page = words.DAILY if attempt.day else words.ANOTHER
    app = opener(gettext("📱 Board"), page, interaction.chat_id, bot_name, interaction.main_app)
    return screens.turn_screen(attempt, chosen, app)
