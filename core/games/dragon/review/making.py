"""Making a review, within a fixed amount of work."""

from collections.abc import Callable, Iterable
from itertools import islice

from core.games.dragon.review.analyst import Analyst, Frame
from core.games.dragon.review.luck import strokes_of_luck
from core.games.dragon.review.moments import first_loss, turning_points
from core.games.dragon.review.shape import Point, Review

# For a first look at one arena move. The closer looks take multiples of it.
POSITIONS = 6_000
# A longer duel shares the work of this many moves among its own.
FULL_LOOKS = 300
MOST_MOVES = 2_000
# The share of the work that is done once every move has had its first look.
_FIRST_LOOKS = 0.5


class TooLong(ValueError):
    """A duel of more moves than any rate card allows."""


def review(
    frames: Iterable[Frame],
    progress: Callable[[float], object] = lambda share: None,
    positions: int = POSITIONS,
) -> Review:
    """The same frames always give the same review.

    `progress` is told shares that rise to 1, and before each search, so that it can do other work.
    """
    played = list(islice(frames, MOST_MOVES + 2))
    last = len(played) - 1
    if last > MOST_MOVES:
        raise TooLong(f"over {MOST_MOVES:,} moves, which is too long to review")
    done = 0.0
    analyst = Analyst(played, first_look(positions, last), lambda: progress(done))

    points: list[Point] = [{"move": 0, "turn": 0, "chances": [0.5, 0.5]}]
    losses = {}
    for number, duel in enumerate(analyst.duels[1:], start=1):
        losses[number] = first_loss(analyst, number)
        if duel.outcome or duel.mover is not analyst.duels[number - 1].mover:
            points.append(_point(analyst, number))
        done = _FIRST_LOOKS * number / last

    moments = []
    for seat, share in ((0, 0.7), (1, 0.9)):
        own = {n: loss for n, loss in losses.items() if analyst.moves[n].seat == seat}
        moments += turning_points(analyst, own)
        done = share
    luck = strokes_of_luck(analyst)
    progress(1.0)
    moments.sort(key=lambda moment: moment["move"])
    return {"points": points, "moments": moments, "luck": luck}


def first_look(positions: int, moves: int) -> int:
    return positions * FULL_LOOKS // max(moves, FULL_LOOKS)


def _point(analyst: Analyst, number: int) -> Point:
    chance = round(analyst.chance_after(number, seat=0), 3)
    turn = analyst.duels[number - 1].turn_number
    return {"move": number, "turn": turn, "chances": [chance, round(1 - chance, 3)]}
