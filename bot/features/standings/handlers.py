"""/points, /stats and /rates."""

from django.utils.translation import gettext

from bot.features.standings.screens import points_screen, rates_screen, stats_screen
from bot.routing.interaction import Interaction, is_person
from bot.ui.refusals import UserError
from bot.ui.screen import Screen
from core.games.registry import POLICIES
from core.ledger import points as ledger
from core.ledger import stats as tallies
from core.ledger.corrections import corrections_of
from core.models import Player
from core.rates import current as rate_cards


def points(interaction: Interaction) -> None:
    interaction.need_group()
    interaction.reply(group_points(interaction))


def group_points(interaction: Interaction) -> Screen:
    return points_screen(ledger.standings(interaction.group), interaction.user.id)


def stats(interaction: Interaction) -> None:
    """One's own, or those of the person replied to."""
    other = interaction.replied.from_user if interaction.replied else None
    if other and is_person(other):
        player = Player.objects.filter(telegram_id=other.id).first() or Player(name=other.full_name)
    else:
        if interaction.words:
            raise UserError(
                gettext("For someone's record, send /stats as a reply to their message.")
            )
        player = interaction.player
    interaction.reply(record_of(interaction, player))


def record_of(interaction: Interaction, player: Player) -> Screen:
    group = None if interaction.private else interaction.group
    record, corrections = tallies.record_of(player, group), corrections_of(player, group)
    listed = [each for each, _ in ledger.standings(group)] if group else []
    computers = {
        game: tallies.against_computers(player, group, policy) for game, policy in POLICIES.items()
    }
    # It tells of their private chat too, so it is for them alone to ask.
    own = POLICIES.items() if player.telegram_id == interaction.user.id else ()
    progress = {game: tallies.progress(player, policy) for game, policy in own}
    return stats_screen(player, record, corrections, listed, computers, progress)


def rates(interaction: Interaction) -> None:
    interaction.reply(group_rates(interaction))


def group_rates(interaction: Interaction) -> Screen:
    version = rate_cards.in_force(interaction.group)
    usual = rate_cards.default_rate(interaction.group, version)
    highest = rate_cards.highest_rate(interaction.group, version)
    return rates_screen(version, usual, highest)
