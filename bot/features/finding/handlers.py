"""/find, rematches of direct duels, and /avoid."""

from django.utils.translation import gettext

from bot.features.finding import screens
from bot.features.lobby.terms import example_command, read_terms
from bot.messages import prompts, tracking
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from core.finding import avoiding, offers, search
from core.games.policy import Terms
from core.matches import direct_duels
from core.models import Match, Status
from core.refusals import Refused, Why

EXAMPLE = "/find quick 2m"


def find(interaction: Interaction) -> None:
    if not interaction.private:
        interaction.reply(screens.elsewhere_screen(interaction.bot_name))
        return
    terms = tapped_terms(interaction) if interaction.tap_id else _typed(interaction)
    bring(interaction, search.find(interaction.player, interaction.luck, terms))


def choose(interaction: Interaction) -> None:
    """A link must not start a duel by itself."""
    waiting = search.waiting_terms(interaction.player)
    interaction.reply(screens.choice_screen(direct_duels.games()[0], waiting))


def rematch(interaction: Interaction) -> None:
    bring(interaction, offers.rematch(_result(interaction), interaction.player, interaction.luck))


def avoid(interaction: Interaction) -> None:
    if not interaction.private:
        raise UserError(gettext("That one is for private chat with me."))
    if interaction.taps_a_choice:
        avoiding.avoid(_result(interaction), interaction.player)
    interaction.reply(screens.avoided_screen(avoiding.avoided_by(interaction.player)))


def take_back(interaction: Interaction) -> None:
    require_private(interaction)
    avoiding.take_back(interaction.player, interaction.number(0))
    interaction.show(screens.avoided_screen(avoiding.avoided_by(interaction.player)))


def _typed(interaction: Interaction) -> Terms:
    game = direct_duels.games()[0]
    try:
        return read_terms(game, interaction.words)
    except UserError as error:
        raise UserError(str(error).replace(example_command(game), EXAMPLE)) from None


def tapped_terms(interaction: Interaction) -> Terms:
    require_private(interaction)
    if interaction.word(0) not in direct_duels.games():
        raise Refused(Why.OLD_BUTTON)
    return Terms(
        interaction.word(0),
        quick=interaction.word(2) == "quick",
        clock=interaction.number(4) if interaction.word(4) else None,
        classic=interaction.word(5) == "classic",
    )


def _result(interaction: Interaction) -> Match:
    if match := Match.objects.filter(pk=match_lookup.tapped(interaction)).first():
        return match
    raise Refused(Why.OLD_BUTTON)


def require_private(interaction: Interaction) -> None:
    if not interaction.private:
        raise Refused(Why.OLD_BUTTON)


def bring(interaction: Interaction, match: Match, afresh: bool = False) -> None:
    """Asking twice brings the same lobby back into view."""
    interaction.matches_touched.add(match.pk)
    if afresh or match.status == Status.LOBBY:
        tracking.repost(match.tracked_messages.filter(chat_id=interaction.chat_id))
    if interaction.tap_id:
        prompts.answered(interaction.chat_id, interaction.message_id, match.pk)
