"""A plain search on the real engine, which shares nothing with the miner's proof."""

from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import TOWERS, Side
from tests.core.games.dragon.boards import play


def is_won(duel, turns):
    """By South, within that many more turns of theirs."""
    if duel.outcome:
        return duel.outcome == ("five_towers", duel.seat_of(Side.SOUTH))
    if turns < len(TOWERS) - len(duel.seals[Side.SOUTH]):
        return False
    if duel.mover is Side.NORTH:
        # The pass is listed last, and refutes most.
        return all(is_won(play(duel, reply), turns) for reply in reversed(DRAGON.moves(duel)))
    return any(winning_moves(duel, turns))


def winning_moves(duel, turns):
    for move in DRAGON.moves(duel):
        if (turns > 1 or move[3:] in TOWERS) and is_won(play(duel, move), turns - 1):
            yield move
