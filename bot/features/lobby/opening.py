"""Opening a table."""

from dataclasses import replace

from django.utils.translation import gettext

from bot.features.lobby import seats
from bot.features.lobby.terms import read_terms
from bot.games.registry import FACES
from bot.messages import posts, prompts
from bot.routing import match_lookup
from bot.routing.interaction import Interaction, is_person, meet
from bot.ui.refusals import UserError
from core.matches import opening, rematches
from core.policies.registry import POLICIES, policy_of
from core.policies.terms import Terms
from core.refusals import Refused, Why


def command(game: str, interaction: Interaction) -> None:
    """/dice, /dragon and their like. A duel's, sent as a reply, is a challenge."""
    policy = policy_of(game)
    duel = policy.engine.max_seats == 2
    if duel and any(word.startswith("@") for word in interaction.words):
        how = gettext("To challenge someone, send /%(command)s as a reply to their message.")
        raise UserError(how % {"command": policy.short_name})
    terms = read_terms(game, interaction.words)
    rival = interaction.replied.from_user if duel and interaction.replied else None
    if rival and is_person(rival) and not terms.computer and not interaction.private:
        terms = replace(terms, challenged=meet(rival))
    _open(interaction, terms, interaction.topic)


def from_button(interaction: Interaction) -> None:
    game, level, quick = interaction.word(0), interaction.word(1), interaction.word(2) == "quick"
    if game not in POLICIES or (level and level not in policy_of(game).levels):
        raise Refused(Why.OLD_BUTTON)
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
        _open(interaction, terms, match.topic)


def _open(interaction: Interaction, terms: Terms, topic: int | None) -> None:
    if question := FACES[terms.game].question_before_opening(interaction, terms):
        interaction.reply(question)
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
    seats.note_start(match)
    interaction.matches_touched.add(match.pk)
    if interaction.tap_id:
        interaction.tell(gettext("Your table is on its way."))
