"""Five Elements Dragon behind the common game protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.games.chance import Chance
from core.games.dragon.rules import saving, turn
from core.games.dragon.rules.moves import can_march, clock_move, legal_moves
from core.games.dragon.rules.state import Duel, Settings, Step, View
from core.games.protocol import Game, Json, Outcome, Played, Turn, whole_number


class FiveElementsDragon(Game[Duel, View]):
    name = "dragon"
    min_seats = max_seats = 2
    default_settings = Settings().to_json()
    added_keys = ("shown",)

    def start(self, settings: Mapping[str, Any], seats: int, chance: Chance) -> Duel:
        whole_number("the number of seats", seats, self.min_seats, self.max_seats)
        return turn.start(Settings.from_json(settings), chance)

    def play(self, state: Duel, seat: int, move: str, chance: Chance) -> Played[Duel]:
        return turn.play(state, seat, move)

    def turn(self, state: Duel) -> Turn | None:
        return None if state.outcome else Turn(state.turn_number, state.seat_of(state.mover))

    def moves(self, state: Duel) -> list[str]:
        return legal_moves(state.view(state.mover))

    def forced_move(self, state: Duel) -> str | None:
        if _hand_decides(state) or (state.step is Step.ARENA and can_march(state)):
            return None
        moves = self.moves(state)
        return moves[0] if len(moves) == 1 else None

    def clock_move(self, state: Duel) -> str:
        return clock_move(state.view(state.mover))

    def outcome(self, state: Duel) -> Outcome | None:
        return state.outcome

    def points(self, state: Duel) -> Sequence[int]:
        return state.points

    def view(self, state: Duel, seat: int | None) -> View:
        return state.view(None if seat is None else state.side_of(seat))

    def dump(self, state: Duel) -> Json:
        return saving.dump(state)

    def load(self, saved: Json) -> Duel:
        return saving.load(saved)


def _hand_decides(duel: Duel) -> bool:
    """Whether the mover has a choice depends on their hand, so not asking them would tell of it."""
    if duel.step is Step.DRAW:
        return duel.rules.has_calls and any(duel.piles)
    return duel.step is Step.DISCARD and len(duel.hands[duel.mover]) > 1


DRAGON = FiveElementsDragon()
