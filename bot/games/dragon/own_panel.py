"""Where a tap on the public board takes a player."""

from bot.games.dragon.screens import hand_link
from bot.messages import capabilities, posts
from bot.models import Place
from bot.routing.interaction import Answer, Interaction
from core.models import Match, PanelPlace, Seat


def open_own_panel(interaction: Interaction, match: Match, seat: Seat) -> bool:
    """Whether it opens in the group. If not, the tap's answer leads to private chat."""
    prefers_private = seat.player and seat.player.panel_place == PanelPlace.PRIVATE
    if prefers_private or no_panel_in_group(match, seat):
        interaction.answer = Answer(url=hand_link(interaction.bot_name, match.pk, chosen=False))
        return False
    posts.open_panel(match, seat, Place.EPHEMERAL, interaction.tap_id)
    interaction.opens_panel = True
    return True


def no_panel_in_group(match: Match, seat: Seat) -> bool:
    whole_group = capabilities.known(capabilities.ephemerals_in(match.group.chat_id or 0))
    return match.direct or whole_group or capabilities.known(capabilities.ephemerals_for(seat.pk))
