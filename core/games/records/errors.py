"""Why a record is refused, in one line that is safe to print."""

from core.games.echo import quoted


class BadRecord(ValueError):
    """Any refusal of a record."""


class Malformed(BadRecord):
    """Not a match record that this version can read."""


class Dishonest(BadRecord):
    """A record of something that cannot have happened."""


class WrongMove(Dishonest):
    """The first move that cannot have been played. Moves count from 1."""

    def __init__(self, number: int, seat: int, move: str, why: str) -> None:
        super().__init__(f"move {number} (seat {seat}, {quoted(move)}): {why}")
        self.number = number
