"""Standings: players in order of their points."""

from collections import Counter
from collections.abc import Mapping, Sequence

from core.models import Player

Standings = list[tuple[Player, int]]


def ranked(totals: Mapping[tuple[str, int], int], game: str | None = None) -> Standings:
    """Most first, from points by game and player id. None is all games."""
    points: Counter[int] = Counter()
    for (played, player), won in totals.items():
        if game in (None, played):
            points[player] += won
    players = Player.objects.in_bulk(points)
    return [(players[pk], points[pk]) for pk in sorted(points, key=lambda pk: (-points[pk], pk))]


def places(standings: Sequence[tuple[Player, int]]) -> list[int]:
    """Equal figures share a place."""
    first_with: dict[int, int] = {}
    return [first_with.setdefault(figure, row) for row, (_, figure) in enumerate(standings, 1)]
