"""A player's turning points: the moves that cost most, by what that player could see."""

from collections.abc import Mapping
from math import asin, inf, sqrt

from core.games.dragon.computer.analysis import Line
from core.games.dragon.review.analyst import Analyst
from core.games.dragon.review.deeds import lost_for_nothing, winning_move
from core.games.dragon.review.reasons import gives_away, reason_against
from core.games.dragon.review.shape import Moment
from core.games.dragon.rules.moves import FORFEIT, RESIGN, legal_moves
from core.games.dragon.rules.state import View
from core.games.protocol import By

MOST_MOMENTS = 3
# The least that a move must cost: by `_weight`, and in plain chance.
LEAST_LOSS = 0.05
LEAST_CHANCE = 0.02
# How many of a player's moves get a closer look, and how many times the work it takes.
SUSPECTS = 6
CLOSER = 8
MISSED_WIN = inf
# A loss that the very next move shows is surer than one far off, and easier to learn from.
PLAIN_TO_SEE = 3
# Losing one's strongest dragon for nothing is worth telling even in a duel that is all but decided.
FOR_NOTHING = 0.3


def first_loss(analyst: Analyst, number: int) -> float:
    """What a move seems to have cost. Nothing, unless its player chose it."""
    move, view = analyst.moves[number], analyst.view(number)
    chosen = move.by in (By.PLAYER, By.COMPUTER) and move.move != FORFEIT
    if not chosen or view.side_of(move.seat) is not view.mover:
        return 0
    outcome = analyst.duels[number].outcome
    if outcome and outcome.winner == move.seat:
        return 0
    if winning_move(view):
        return MISSED_WIN
    if move.move == RESIGN or len(legal_moves(view)) == 1:
        return 0
    return _weight(view, analyst.best(number), analyst.played(number))


def turning_points(analyst: Analyst, losses: Mapping[int, float]) -> list[Moment]:
    """`losses` are the first losses of one player's moves, by number."""
    worst = sorted(losses, key=lambda number: -losses[number])[:SUSPECTS]
    found = [_missed_win(analyst, number) for number in worst if losses[number] == MISSED_WIN]
    suspects = [number for number in worst if LEAST_LOSS / 2 <= losses[number] < MISSED_WIN]
    closer = [weighed for number in suspects if (weighed := _closer_look(analyst, number))]
    for _, moment in sorted(closer, key=lambda weighed: -weighed[0]):
        # One oversight that lasts several turns is told once.
        if not any(_same_oversight(moment, other) for other in found):
            found.append(moment)
    return found[:MOST_MOMENTS]


def _weight(view: View, better: Line, played: Line) -> float:
    loss = _loss(better.chance, played.chance)
    if better.chance > played.chance and lost_for_nothing(view, played.moves[0]):
        return loss * PLAIN_TO_SEE + FOR_NOTHING
    plain = loss and gives_away(view, played.moves[0], better.moves[0])
    return loss * PLAIN_TO_SEE if plain else loss


def _loss(better: float, played: float) -> float:
    """The chance lost, in an even match. From 10% to 5% counts about as from 55% to 45%."""
    if better - played < LEAST_CHANCE:
        return 0
    return asin(sqrt(better)) - asin(sqrt(played))


def _same_oversight(one: Moment, other: Moment) -> bool:
    return (one["better"], one["reason"]) == (other["better"], other["reason"])


def _missed_win(analyst: Analyst, number: int) -> Moment:
    win = winning_move(analyst.view(number))
    assert win
    resigned = analyst.moves[number].move == RESIGN
    played = Line((RESIGN,), 0.0) if resigned else analyst.played(number)
    return _moment(analyst, number, Line((win,), 1.0), played)


def _closer_look(analyst: Analyst, number: int) -> tuple[float, Moment] | None:
    view, move = analyst.view(number), analyst.moves[number].move
    choice = analyst.look(view, times=CLOSER).moves[0]
    if choice == move:
        return None
    # With the same work for each, so that neither is seen farther than the other.
    better, played = (analyst.look(view, (each,), CLOSER) for each in (choice, move))
    if (weight := _weight(view, better, played)) < LEAST_LOSS:
        return None
    return weight, _moment(analyst, number, better, played)


def _moment(analyst: Analyst, number: int, better: Line, played: Line) -> Moment:
    view = analyst.view(number)
    reason, line = reason_against(view, played.moves, better.moves)
    return {
        "move": number,
        "turn": view.turn_number,
        "seat": view.seat_of(view.mover),
        "played": played.moves[0],
        "better": better.moves[0],
        # Whole percents, since Python and JavaScript round a half differently.
        "chance_played": round(played.chance, 2),
        "chance_better": round(better.chance, 2),
        "reason": reason,
        "line": line,
    }
