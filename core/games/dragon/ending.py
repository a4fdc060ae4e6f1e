"""How a duel ends, and what the loser pays."""

from dataclasses import replace

from core.games.dragon.arena import TOWERS, Side, total_level, towers_held
from core.games.dragon.state import CARD_ROUNDS, Duel
from core.games.protocol import Outcome

FIVE_TOWERS = "five_towers"


def has_card_step(duel: Duel, in_round: int) -> bool:
    return bool(duel.deck) and in_round <= CARD_ROUNDS


def after_turn(duel: Duel) -> Duel:
    """Ends the duel if the turn just played decided it."""
    if towers_held(duel.arena, duel.mover) == len(TOWERS):
        return _won(duel, duel.mover, FIVE_TOWERS, duel.settings.five_towers)
    round_over = duel.mover is Side.NORTH
    if round_over and duel.round - duel.last_card_round >= duel.settings.arena_rounds:
        return _counted(duel)
    sides_left = {dragon.side for dragon in duel.arena.values()}
    if len(sides_left) < len(Side) and not has_card_step(duel, duel.round + round_over):
        return _counted(duel)
    return duel


def given_up(duel: Duel, loser: Side, reason: str) -> Duel:
    # Quitting must not dodge an absolute victory that is one move away.
    facing_four = towers_held(duel.arena, loser.other) == len(TOWERS) - 1
    return _won(duel, loser.other, reason, duel.settings.five_towers if facing_four else 1)


def _counted(duel: Duel) -> Duel:
    for reason, count in (("towers", towers_held), ("levels", total_level)):
        south, north = (count(duel.arena, side) for side in Side)
        if south != north:
            return _won(duel, Side.SOUTH if south > north else Side.NORTH, reason)
    return replace(duel, outcome=Outcome("draw"))


def _won(duel: Duel, side: Side, reason: str, multiple: int = 1) -> Duel:
    winner = duel.seat_of(side)
    gain = duel.settings.rate * multiple
    points = (gain, -gain) if winner == 0 else (-gain, gain)
    return replace(duel, outcome=Outcome(reason, winner), points=points)
