"""Opening a table."""

from dataclasses import replace

from django.utils.translation import gettext

from bot.features.lobby import seats
from bot.features.lobby.terms import read_terms
from bot.games.registry import FRONTENDS
from bot.messages import prompts, tracking
from bot.routing import match_lookup, people
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from core.games.policy import Terms
from core.games.registry import POLICIES, policy_of
from core.matches import opening, rematches
from core.refusals import Refused, Why


def command(game: str, interaction: Interaction) -> None:
    """/dice, /dragon and their like. A duel's, sent as a reply or with a name, is a challenge."""
    duel = policy_of(game).engine.max_seats == 2
    mentions = interaction.mentions or any("@" in word for word in interaction.words)
    if duel and mentions and interaction.private:
        raise UserError(gettext("To challenge someone by name, send that in a group of theirs."))
    rival = people.take_named(interaction) if duel and mentions else None
    terms = read_terms(game, interaction.words)
    if rival and terms.computer:
        raise UserError(gettext("Name a person or a computer level, not both."))
    if duel and not (rival or terms.computer or interaction.private):
        rival = people.replied_to(interaction)
    terms = replace(terms, challenged=rival)
    _open(interaction, terms, interaction.topic)


def from_button(interaction: Interaction) -> None:
    game, level = interaction.word(0), interaction.word(1)
    if game not in POLICIES or (level and level not in policy_of(game).levels):
        raise Refused(Why.OLD_BUTTON)
    quick = policy_of(game).has_quick_game and interaction.word(2) != "full"
    rate, clock = (interaction.number(at) if interaction.word(at) else None for at in (3, 4))
    terms = Terms(game, rate, clock, quick, level, classic=interaction.word(5) == "classic")
    _open(interaction, terms, interaction.topic)


def rematch(interaction: Interaction) -> None:
    match = match_lookup.tapped_here(interaction)
    interaction.about = None
    terms = rematches.terms_for(match, interaction.player)
    if waiting := rematches.lobby_to_join(match):
        seats.sit_down(interaction, waiting.pk, interaction.luck)
    else:
        _open(interaction, terms, interaction.topic or match.topic)


def _open(interaction: Interaction, terms: Terms, topic: int | None) -> None:
    if question := FRONTENDS[terms.game].question_before_opening(interaction, terms):
        interaction.reply(question)
        return
    if interaction.tap_id and opening.has_unplayed(interaction.group, interaction.player, terms):
        raise Refused(Why.SEATED_ELSEWHERE)
    match = opening.open_table(
        interaction.group,
        interaction.player,
        interaction.luck,
        terms,
        topic,
        interaction.asker.admin,
        interaction.member,
    )
    tracking.put_up_board(match, interaction.thread)
    if interaction.tap_id:
        prompts.answered(interaction.chat_id, interaction.message_id, match.pk)
    seats.note_start(match)
    interaction.matches_touched.add(match.pk)
    if interaction.tap_id:
        interaction.tell(gettext("Your table is on its way."))
