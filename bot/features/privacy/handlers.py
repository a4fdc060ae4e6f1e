"""/privacy and /forgetme."""

from django.utils.translation import gettext

from bot.features.privacy.screens import (
    forget_question,
    forgotten_screen,
    privacy_screen,
    waiting_screen,
)
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.screen import Screen
from bot.ui.text import fill
from core.models import Player
from core.people import cooling_off
from core.privacy import erasure


def explain(interaction: Interaction) -> None:
    interaction.reply(privacy_screen())


def ask_again(interaction: Interaction) -> None:
    player = interaction.player
    if player.forget_requested_at:
        interaction.reply(_request(interaction, player))
    else:
        interaction.reply(forget_question(player, cooling_off.is_behind(player)))


def decide(interaction: Interaction) -> None:
    player = Player.objects.filter(
        pk=interaction.number(0), telegram_id=interaction.user.id
    ).first()
    if player is None:
        if Player.objects.filter(pk=interaction.number(0), telegram_id=None).exists():
            raise UserError(gettext("That request has been carried out, and cannot be undone."))
        raise UserError(gettext("That question is for someone else."))
    with interaction.chat_language():
        if interaction.word(1) == "yes":
            interaction.show(_request(interaction, player))
        else:
            erasure.withdraw(player)
            interaction.show(Screen(fill(gettext("Nothing has been removed."))))


def _request(interaction: Interaction, player: Player) -> Screen:
    if erasure.request(player, interaction.group, interaction.topic):
        return forgotten_screen(player)
    return waiting_screen(player, erasure.waits_for(player))
