"""Opening a table."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext

from bot.features.help.screens import levels_screen
from bot.features.lobby.terms import read_terms
from bot.games.dragon import panels
from bot.messages import posts, prompts
from bot.routing import match_lookup
from bot.routing.interaction import Interaction, is_person, meet
from bot.ui.refusals import UserError
from bot.ui.screen import Holds
from core.games.dragon.computer import Level
from core.matches import opening, rematches
from core.models import GameName
from core.policies.terms import Terms
from core.refusals import Refused, Why

LEVELS_OFFERED_FOR = timedelta(days=1)


def dice(interaction: Interaction) -> None:
    _open(interaction, read_terms(GameName.CHINCHIRORIN, interaction.words), interaction.topic)


def dragon(interaction: Interaction) -> None:
    if any(word.startswith("@") for word in interaction.words):
        raise UserError(gettext("To challenge someone, send /dragon as a reply to their message."))
    terms = read_terms(GameName.DRAGON, interaction.words)
    rival = interaction.replied.from_user if interaction.replied else None
    if rival and is_person(rival) and not terms.computer and not interaction.private:
        terms = replace(terms, challenged=meet(rival))
    _open(interaction, terms, interaction.topic)


def from_button(interaction: Interaction) -> None:
    game, level = interaction.word(0), interaction.word(1)
    if game not in GameName.values or (level and (level not in list(Level) or game != "dragon")):
        raise Refused(Why.OLD_BUTTON)
    rate, clock = (
        interaction.number(place) if interaction.word(place) else None for place in (3, 4)
    )
    _open(
        interaction,
        Terms(GameName(game), rate, clock, interaction.word(2) == "quick", level),
        interaction.topic,
    )


def rematch(interaction: Interaction) -> None:
    match = match_lookup.tapped_here(interaction)
    interaction.about = None
    terms = rematches.terms_for(match, interaction.player)
    if waiting := rematches.lobby_to_join(match):
        panels.sit_down(interaction, waiting.pk, interaction.luck)
    else:
        _open(interaction, terms, match.topic)


def _open(interaction: Interaction, terms: Terms, topic: int | None) -> None:
    if interaction.private and terms.game == GameName.DRAGON and not terms.computer:
        interaction.reply(replace(levels_screen(terms), holds=Holds(at_most=LEVELS_OFFERED_FOR)))
        return
    match = opening.open_table(
        interaction.group,
        interaction.player,
        interaction.luck,
        terms,
        topic,
        interaction.asker.admin,
        interaction.member,
    )
    posts.put_up_board(match, interaction.thread)
    if interaction.tap_id:
        prompts.answered(interaction.chat_id, interaction.message_id, match.pk)
    panels.open_chosen_panels(match)
    interaction.matches_touched.add(match.pk)
    if interaction.tap_id:
        interaction.tell(gettext("Your table is on its way."))
