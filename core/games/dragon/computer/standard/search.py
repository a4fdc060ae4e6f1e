"""Looking ahead in the arena, by alpha-beta search. Dragons yet to be summoned are not foreseen."""

from collections.abc import Sequence
from math import inf

from core.games.dragon.computer.grid import WIN, Row
from core.games.dragon.computer.standard.army import Army, Move, counted, marched
from core.games.dragon.computer.standard.candidates import blows, candidates
from core.games.dragon.computer.standard.judge import Camp, Judge

# A move that looks this much worse than the best is not followed up.
HOPELESS = 150


class Search:
    """`widths` says how many moves are followed up at each turn ahead.

    That bounds the work with no clock, so a seed gives the same match on any machine.
    Beyond those, up to `kills` kills are followed.
    `turns` is how many the match has left. A score is for the side that is to move.
    """

    def __init__(self, judge: Judge, kills: int) -> None:
        self.judge = judge
        self.kills = kills
        # The last best move at each turn. It is often best again, so it is tried first.
        self._favourites: dict[int, Move] = {}

    def moves(self, own: Camp, foe: Army) -> list[Move]:
        return candidates(own, foe, self.judge.woken(foe), self.judge.cap)

    def ranked(
        self, own: Camp, foe: Army, turns: int, moves: Sequence[Move]
    ) -> list[tuple[float, Move]]:
        """The moves as they look once any exchange of kills is over, best first."""
        found = [(self._after(own, foe, turns, move, None, -inf, inf), move) for move in moves]
        return sorted(found, key=lambda each: -each[0])

    def best(
        self,
        own: Camp,
        foe: Army,
        turns: int,
        moves: Sequence[Move],
        widths: Row,
        alpha: float = -inf,
        beta: float = inf,
    ) -> tuple[float, Move]:
        if widths:
            ranked = self.ranked(own, foe, turns, moves)
            top = ranked[0][0]
            if abs(top) > WIN / 2:
                return ranked[0]
            moves = [move for score, move in ranked[: widths[0]] if score > top - HOPELESS]
        elif (favourite := self._favourites.get(turns)) in moves:
            moves = sorted(moves, key=lambda move: move != favourite)
        best = -inf, moves[0]
        for move in moves:
            score = self._after(own, foe, turns, move, widths[1:] if widths else None, alpha, beta)
            if score > best[0]:
                best = score, move
                alpha = max(alpha, score)
                if alpha >= beta:
                    break
        self._favourites[turns] = best[1]
        return best

    def _after(
        self,
        own: Camp,
        foe: Army,
        turns: int,
        move: Move,
        widths: Row | None,
        alpha: float,
        beta: float,
        killed: int = 0,
    ) -> float:
        """With no widths, only kills are followed."""
        moved, foe = marched(own.army, foe, move)
        # The turns left are added, so that a win is taken early and a loss put off.
        if not moved.wanted:
            return 2 * WIN + turns
        if turns == 1:
            return WIN * counted(moved, foe)
        replying = self.judge.woken(foe)
        if widths is None:
            return -self._fight_out(replying, moved, turns - 1, -beta, -alpha, killed)
        replies = self.moves(replying, moved)
        return -self.best(replying, moved, turns - 1, replies, widths, -beta, -alpha)[0]

    def _fight_out(
        self, own: Camp, foe: Army, turns: int, alpha: float, beta: float, killed: int
    ) -> float:
        best = self.judge.score(own, self.judge.woken(foe))
        if best < beta and killed < self.kills:
            for move in blows(own, foe, decisive=True):
                score = self._after(own, foe, turns, move, None, max(alpha, best), beta, killed + 1)
                best = max(best, score)
                if best >= beta:
                    break
        return best
