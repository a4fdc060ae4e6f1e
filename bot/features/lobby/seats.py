"""Sitting down, getting up, and starting."""

from django.utils.translation import gettext

from bot.games.dragon import handlers, panels
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from core.matches import lobby
from core.models import GameName, Match, Status


def join(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped_here(interaction).pk
    else:
        here = match_lookup.open_here(interaction)
        free = here.exclude(seats__player=interaction.player)
        tables = free.filter(game=GameName.CHINCHIRORIN)
        lobbies = [
            m
            for m in free.filter(status=Status.LOBBY)
            if m.challenged in (None, interaction.player)
        ]
        # Failing those, the newest says why there is no seat.
        match_id = match_lookup.the_one(interaction, lobbies, tables, here[:1])
    panels.sit_down(interaction, match_id, interaction.text or interaction.luck)


def leave(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped(interaction)
    else:
        here = match_lookup.open_here(interaction)
        challenges = here.filter(status=Status.LOBBY, challenged=interaction.player)
        match_id = match_lookup.the_one(
            interaction, match_lookup.own(interaction, here), challenges, here[:1]
        )
    if Match.objects.filter(pk=match_id, game=GameName.DRAGON, status=Status.LIVE).exists():
        # Leaving a duel is resigning it, which no late tap on a lobby's button should do.
        handlers.confirm_resigning(interaction, match_id)
        return
    match = lobby.leave(match_id, interaction.user.id)
    if interaction.tap_id:
        staying = match.status == Status.LIVE
        interaction.tell(
            gettext("You leave when this round ends.") if staying else gettext("You left.")
        )


def go(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped_here(interaction).pk
    else:
        here = match_lookup.open_here(interaction)
        lobbies = here.filter(status=Status.LOBBY)
        opened = lobbies.filter(opener=interaction.player)
        dice = opened.filter(game=GameName.CHINCHIRORIN)
        others = lobbies.filter(game=GameName.CHINCHIRORIN) if interaction.admin else lobbies.none()
        match_id = match_lookup.the_one(interaction, dice, opened, others, lobbies[:1], here[:1])
    lobby.go(match_id, interaction.user.id, interaction.asker.admin)


def add_computer(interaction: Interaction) -> None:
    lobby.add_computer(match_lookup.tapped(interaction), interaction.user.id)
    interaction.tell(gettext("With a computer at the table, no points move."))


def remove_computer(interaction: Interaction) -> None:
    lobby.remove_computer(match_lookup.tapped(interaction), interaction.user.id)
