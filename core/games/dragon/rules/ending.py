"""How a duel ends, and what the loser pays."""

from core.games.dragon.rules.arena import TOWERS, Side, total_level
from core.games.dragon.rules.state import Duel, Position
from core.games.protocol import Outcome

FIVE_TOWERS = "five_towers"
ABORTED = "aborted"


def has_card_step(duel: Duel, in_round: int) -> bool:
    return bool(duel.deck) and in_round <= duel.settings.card_rounds


def after_turn(duel: Duel) -> Duel:
    """Ends the duel if the turn just played decided it."""
    if len(duel.towers(duel.mover)) == len(TOWERS):
        return _won(duel, duel.mover, FIVE_TOWERS, duel.settings.rate * duel.settings.five_towers)
    round_over = duel.mover is Side.NORTH
    if round_over and duel.round - duel.last_card_round >= duel.settings.arena_rounds:
        return _counted(duel)
    sides_left = {dragon.side for dragon in duel.arena.values()}
    if duel.rules.counts_early(len(sides_left)) and not has_card_step(
        duel, duel.round + round_over
    ):
        return _counted(duel)
    return duel


def cost_of_giving_up(position: Position, loser: Side) -> int:
    if position.can_abort:
        return 0
    # Quitting must not dodge an absolute victory that is one move away.
    facing_four = len(position.towers(loser.other)) == len(TOWERS) - 1
    return position.settings.rate * (position.settings.five_towers if facing_four else 1)


def given_up(duel: Duel, loser: Side, reason: str) -> Duel:
    if duel.can_abort:
        return duel.but(outcome=Outcome(ABORTED))
    return _won(duel, loser.other, reason, cost_of_giving_up(duel, loser))


def _counted(duel: Duel) -> Duel:
    towers = [len(duel.towers(side)) for side in Side]
    levels = [total_level(duel.arena, side) for side in Side]
    for reason, (south, north) in (("towers", towers), ("levels", levels)):
        if south != north:
            return _won(
                duel, Side.SOUTH if south > north else Side.NORTH, reason, duel.settings.rate
            )
    return duel.but(outcome=Outcome("draw"))


def _won(duel: Duel, side: Side, reason: str, gain: int) -> Duel:
    winner = duel.seat_of(side)
    points = (gain, -gain) if winner == 0 else (-gain, gain)
    return duel.but(outcome=Outcome(reason, winner), points=points)
