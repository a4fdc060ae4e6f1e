"""Who meets whom. Players are their seeds, from 1 for the highest rated."""

from collections.abc import Sequence

# None is an empty place: a bye, or a pairing from which no one came through.
Pair = tuple[int | None, int | None]


def knockout_rounds(players: int) -> int:
    return (players - 1).bit_length()


def league_rounds(players: int) -> int:
    return players - 1 + players % 2


def bracket(players: int) -> list[Pair]:
    """The first round. The highest seeds have the byes, and meet as late as can be."""
    order = [1]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    return neighbours([seed if seed <= players else None for seed in order])


def neighbours(winners: Sequence[int | None]) -> list[Pair]:
    """The knockout round that follows from these winners, in the bracket's order."""
    return list(zip(winners[::2], winners[1::2], strict=True))


def league_round(players: int, number: int) -> list[Pair]:
    """By the circle method, with the two highest seeds meeting last. An odd one out rests."""
    places = league_rounds(players)
    facing_first, *rest = (2 + (place - number) % places for place in range(places))
    pairs = [(1, facing_first), *zip(rest[: places // 2], reversed(rest), strict=False)]
    return [(min(pair), max(pair)) for pair in pairs if max(pair) <= players]
