"""What every move by a player begins with."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.routing.interaction import Interaction, name_of_user
from core.accounts import players
from core.matches import moves
from core.models import GameName, Match, Seat
from core.refusals import Refused, Why


@contextmanager
def seated(interaction: Interaction, match_id: int, game: GameName) -> Iterator[tuple[Match, Seat]]:
    with moves.at_seat(match_id, interaction.user.id) as (match, seat):
        if match.game != game:
            raise Refused(Why.OLD_BUTTON)
        if seat.player:
            players.keep_current(seat.player, name_of_user(interaction.user), interaction.language)
        yield match, seat


@contextmanager
def on_turn(
    interaction: Interaction, match_id: int, game: GameName
) -> Iterator[tuple[Match, Seat]]:
    """A button names the decision that it was made for, after its match."""
    with seated(interaction, match_id, game) as (match, seat):
        moves.check_turn(match, seat, interaction.number(1) if interaction.tap_id else None)
        yield match, seat
