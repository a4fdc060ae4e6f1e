"""Throwing the dice."""

from django.utils.translation import gettext

from bot.games.chinchirorin.chat.news import own_result
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.routing.seat import decision_seen, make_move
from bot.ui.text import names_of
from core.games.chinchirorin.policy import POLICY
from core.games.chinchirorin.rules.rounds import THROW


def throw(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped(interaction)
    else:
        tables = match_lookup.open_here(interaction).filter(game=POLICY.name)
        match_id = match_lookup.the_one(
            interaction, match_lookup.own(interaction, tables), tables[:1]
        )
    made = make_move(interaction, match_id, POLICY.name, decision_seen(interaction), THROW)
    if interaction.tap_id and not made.moves:
        interaction.tell(gettext("✓ Your throw is in. It is played if and when your go comes."))
    elif interaction.tap_id:
        names = names_of(made.match.seated)
        # Whoever leaves with this round is logged before its last throw.
        go = next(move for move in made.moves if move.move == THROW)
        interaction.tell(own_result(go.events[0], names))
