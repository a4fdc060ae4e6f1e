"""Chinchirorin behind the common game protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

from core.games.chance import Chance
from core.games.chinchirorin.rules import rounds
from core.games.chinchirorin.rules.pay_table import PayTable
from core.games.chinchirorin.rules.state import Table
from core.games.protocol import Game, Json, Outcome, Played, Turn, whole_number


class Chinchirorin(Game[Table, Table]):
    name = "chinchirorin"
    min_seats = rounds.MIN_SEATS
    max_seats = rounds.MAX_SEATS
    default_settings = PayTable().to_json()

    def start(self, settings: Mapping[str, Any], seats: int, chance: Chance) -> Table:
        whole_number("the number of seats", seats, self.min_seats, self.max_seats)
        return rounds.start(PayTable.from_json(settings), seats, chance)

    def play(self, state: Table, seat: int, move: str, chance: Chance) -> Played[Table]:
        return rounds.play(state, seat, move, chance)

    def turn(self, state: Table) -> Turn | None:
        return None if state.outcome else Turn(state.goes + 1, state.thrower)

    def moves(self, state: Table) -> list[str]:
        return [] if state.outcome else [rounds.THROW]

    def forced_move(self, state: Table) -> str | None:
        # Throwing is the fun of the game, so only a leaver's go is thrown unasked.
        return rounds.THROW if not state.outcome and state.thrower in state.leaving else None

    def clock_move(self, state: Table) -> str:
        return rounds.THROW

    def outcome(self, state: Table) -> Outcome | None:
        return state.outcome

    def points(self, state: Table) -> Sequence[int]:
        return state.points

    def view(self, state: Table, seat: int | None) -> Table:
        return state

    def dump(self, state: Table) -> Json:
        return state.to_json()

    def load(self, saved: Json) -> Table:
        return Table.from_json(saved)


CHINCHIRORIN = Chinchirorin()
