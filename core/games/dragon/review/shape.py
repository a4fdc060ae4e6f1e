"""A review as JSON. Moves are numbered from 1 and spelt as in records; chances run from 0 to 1."""

from typing import NotRequired, TypedDict


class Point(TypedDict):
    """How the match stood after a move. It starts even, at move 0, and ends with the result."""

    move: int
    turn: int
    # By seat. A draw counts as half a win.
    chances: list[float]


class Reason(TypedDict):
    """Something that a line of play brings about. Dragons are spelt as cards are: fire3.

    They are named as they stand before the line, on the squares where its first move leaves them.
    """

    kind: str
    # Whether the opponent does it. Otherwise the better move gains it.
    theirs: bool
    # Whether it takes more than one turn.
    later: bool
    dragon: NotRequired[str]
    target: NotRequired[str]
    square: NotRequired[str]


class Moment(TypedDict):
    """A turning point. Its position is the one after move number `move` - 1."""

    move: int
    turn: int
    seat: int
    played: str
    better: str
    # The seat's chance with each move, by what it could see.
    chance_played: float
    chance_better: float
    reason: Reason
    # The play that shows the reason: from `played` if it is `theirs`, and else from `better`.
    line: list[str]


class Luck(TypedDict):
    """Cards from the deck that changed a seat's chance, against others that could have come."""

    move: int
    turn: int
    seat: int
    cards: list[str]
    change: float


class Review(TypedDict):
    """Each list is in the order of play."""

    points: list[Point]
    moments: list[Moment]
    luck: list[Luck]
