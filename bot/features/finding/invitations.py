"""Inviting a friend, and all that may come of following the link."""

from django.utils.translation import gettext

from bot.features.finding import invitation_screens as screens
from bot.features.finding.handlers import bring, require_private, tapped_terms
from bot.messages import prompts
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.ui.refusals import refusal_text
from bot.ui.table_buttons import is_quick
from core.finding import links, offers, readiness
from core.models import Match, Status
from core.refusals import Refused, Why


def invite(interaction: Interaction) -> None:
    terms = tapped_terms(interaction)
    if terms.clock is not None:
        bring(interaction, offers.invite(interaction.player, interaction.luck, terms))
    else:
        interaction.reply(screens.when_screen(terms))


def follow_link(interaction: Interaction) -> None:
    if match := offers.accepted_by(interaction.word(0), interaction.player):
        bring(interaction, match, afresh=True)
    elif lobby := _offered(interaction):
        interaction.matches_touched.add(lobby.pk)
        interaction.reply(screens.invited_screen(lobby, interaction.bot_name))


def accept(interaction: Interaction) -> None:
    """A rematch too."""
    require_private(interaction)
    if match := offers.accepted_by(interaction.word(0), interaction.player):
        bring(interaction, match, afresh=True)
    elif _offered(interaction):
        _answered(interaction, _accept_as_shown(interaction))


def _accept_as_shown(interaction: Interaction) -> Match:
    token, player = interaction.word(0), interaction.player
    try:
        return offers.accept(token, player, interaction.luck, is_quick(interaction.word(1)))
    except Refused as refusal:
        if refusal.why != Why.TERMS_CHANGED:
            raise
    lobby = offers.offered(token, player)
    interaction.tell(gettext("The terms have changed. Read them, and try again."), alert=True)
    interaction.reply(screens.invited_screen(lobby, interaction.bot_name))
    return lobby


def decline(interaction: Interaction) -> None:
    require_private(interaction)
    if _offered(interaction):
        _answered(interaction, offers.decline(interaction.word(0), interaction.player))
        told = gettext("You declined, and I have told them.")
        interaction.reply(screens.onward_screen(told, interaction.bot_name))


def ready(interaction: Interaction) -> None:
    require_private(interaction)
    match = offers.ready(match_lookup.tapped(interaction), interaction.player, interaction.luck)
    _answered(interaction, match)
    if match.status == Status.LOBBY and (other := readiness.awaited(match)):
        interaction.tell(screens.waiting_words(other), alert=True)


def _offered(interaction: Interaction) -> Match | None:
    """One that is gone leads on, since it may be the first that they see of the bot."""
    try:
        links.open_invitation(interaction.word(0), interaction.player)
        return offers.offered(interaction.word(0), interaction.player)
    except Refused as refusal:
        if refusal.why != Why.OFFER_GONE:
            raise
        interaction.reply(screens.onward_screen(refusal_text(refusal), interaction.bot_name))
        return None


def _answered(interaction: Interaction, match: Match) -> None:
    interaction.matches_touched.add(match.pk)
    prompts.answered(interaction.chat_id, interaction.message_id, match.pk)
