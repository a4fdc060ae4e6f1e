"""Acting in a player's seat."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.messages import tracking
from bot.routing.interaction import Interaction, name_of_user
from core.matches import moves
from core.matches.moves import Made
from core.models import Match, Seat
from core.models.locks import locked_match
from core.people import players
from core.refusals import Refused, Why


def make_move(
    interaction: Interaction, match_id: int, game: str, decision: int | None, move: str | int
) -> Made:
    # A refusal undoes the whole of a handler's work anyway.
    with locked_match(match_id, savepoint=False) as match:
        match.wakes_bot = False
        made = moves.move_in(match, interaction.user.id, decision, move, game, on_board=False)
    if made.seat.board_is_open:
        # Their panel is otherwise left alone, but this move came from the chat.
        tracking.redraw(made.match.tracked_messages.filter(seat=made.seat.number))
    _keep_current(interaction, made.seat)
    interaction.moved = made.match
    interaction.matches_touched.add(match_id)
    return made


def decision_seen(interaction: Interaction) -> int | None:
    """A button names the decision that it was made for, after its match."""
    return interaction.number(1) if interaction.tap_id else None


@contextmanager
def seated(interaction: Interaction, match_id: int, game: str) -> Iterator[tuple[Match, Seat]]:
    with moves.at_seat(match_id, interaction.user.id) as (match, seat):
        if match.game != game:
            raise Refused(Why.OLD_BUTTON)
        _keep_current(interaction, seat)
        yield match, seat


@contextmanager
def on_turn(interaction: Interaction, match_id: int, game: str) -> Iterator[tuple[Match, Seat]]:
    with seated(interaction, match_id, game) as (match, seat):
        moves.check_turn(match, seat, decision_seen(interaction))
        yield match, seat


def _keep_current(interaction: Interaction, seat: Seat) -> None:
    if seat.player:
        players.keep_current(seat.player, name_of_user(interaction.user), interaction.language)
