"""Throwing the dice."""

from bot.games.chinchirorin.screens import own_result
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.routing.seat import on_turn
from bot.ui.text import name_of
from core.games.chinchirorin.rules import THROW
from core.games.protocol import By
from core.matches.moves import play
from core.models import GameName


def throw(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped(interaction)
    else:
        tables = match_lookup.open_here(interaction).filter(game=GameName.CHINCHIRORIN)
        match_id = match_lookup.the_one(
            interaction, match_lookup.own(interaction, tables), tables[:1]
        )
    with on_turn(interaction, match_id, GameName.CHINCHIRORIN) as (match, seat):
        moves = play(match, seat, THROW, By.PLAYER)
    if interaction.tap_id:
        interaction.tell(own_result(moves[0].events[0], [name_of(each) for each in match.seated]))
