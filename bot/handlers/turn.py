"""What every move by a player begins with."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.handlers.ask import Ask, name_of_user
from core.models import GameName, Match, Seat
from core.services import play, players
from core.services.refusals import Refused, Why


@contextmanager
def seated(ask: Ask, match_id: int, game: GameName) -> Iterator[tuple[Match, Seat]]:
    with play.at_seat(match_id, ask.user.id) as (match, seat):
        if match.game != game:
            raise Refused(Why.OLD_BUTTON)
        if seat.player:
            players.keep_current(seat.player, name_of_user(ask.user), ask.language)
        yield match, seat


@contextmanager
def on_turn(ask: Ask, match_id: int, game: GameName) -> Iterator[tuple[Match, Seat]]:
    """A button names the decision that it was made for, after its match."""
    with seated(ask, match_id, game) as (match, seat):
        play.check_turn(match, seat, ask.number(1) if ask.tap_id else None)
        yield match, seat
