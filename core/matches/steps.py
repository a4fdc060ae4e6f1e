"""Putting a move through its engine, with all that then follows by itself."""

from typing import Any, NamedTuple

from core.games.protocol import LEAVE, By, IllegalMove
from core.games.registry import chance_of, engine_of
from core.ledger import points
from core.matches import queued
from core.matches.queued import Step
from core.models import Match, Move, Transfer
from core.refusals import Refused, Why


class PlayedOut(NamedTuple):
    """None of it is stored yet."""

    moves: list[Move]
    transfers: list[Transfer]
    state: Any


def play_out(match: Match, state: Any, first: Step) -> PlayedOut:
    game, steps = engine_of(match), [first]
    moves: list[Move] = []
    transfers: list[Transfer] = []
    while steps and (turn := game.turn(state)):
        step = steps.pop()
        try:
            played = game.play(state, step.seat, step.move, chance_of(match))
        except IllegalMove:
            raise Refused(Why.ILLEGAL_MOVE) from None
        if game.round(played.state) != game.round(state) or game.outcome(played.state):
            if leave := queued.take(match, LEAVE):
                # The last moment at which it counts for this round. Leaving draws no chance.
                steps += [step, leave]
                continue
            match.queued = []
        number = match.move_count + len(moves) + 1
        moves.append(
            Move(
                match=match,
                number=number,
                seat=step.seat,
                move=step.move,
                by=step.by,
                throws=list(played.throws),
                events=list(played.events),
                round=game.round(state),
                turn=turn.number,
                deadline=match.deadline if turn.number == match.turn else None,
                asked_at=step.asked_at,
            )
        )
        transfers += points.transfers_for(match, number, played.payments)
        state = played.state
        if not steps and (following := _following(match, state, step)):
            steps.append(following)
    return PlayedOut(moves, transfers, state)


def _following(match: Match, state: Any, last: Step) -> Step | None:
    if not (turn := engine_of(match).turn(state)):
        return None
    if step := queued.next_step(match, state, turn.seat):
        return step
    forced = engine_of(match).forced_move(state)
    # Whoever the clock sends from the table still owes the go on which it ran out.
    by = By.CLOCK if (last.move, last.by) == (LEAVE, By.CLOCK) else By.AUTO
    return Step(turn.seat, forced, by) if forced else None
