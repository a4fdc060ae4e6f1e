"""Why a record is refused, in one line that is safe to print."""

ECHO_LENGTH = 40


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


def printable(text: str) -> str:
    """Spells out whatever could break a line, steer a terminal or fail to encode."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def quoted(text: str) -> str:
    """A stranger's text, cut short enough to echo."""
    shown = printable(text[: ECHO_LENGTH + 1])
    return f'"{shown}"' if len(shown) <= ECHO_LENGTH else f'"{shown[:ECHO_LENGTH]}..."'
