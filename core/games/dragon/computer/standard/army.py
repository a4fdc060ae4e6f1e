"""One side's dragons and seals, and the rules of the arena in the integers of `grid`."""

from typing import NamedTuple

from core.games.dragon.computer.grid import (
    BIG_CIRCLE,
    HOME,
    NAMES,
    NUMBERS,
    NURSERY,
    REBIRTH,
    SMALL_CIRCLE,
    Row,
    packed,
    reborn,
    strike,
)
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import March, View

# A piece, and where its last step lands.
Move = tuple[int, int]
STAY: Move = (0, 0)


class Army(NamedTuple):
    side: int
    # Sorted, so that the biggest comes last.
    pieces: Row
    # The towers whose seals it lacks.
    wanted: int


def number(view: View, square: str) -> int:
    """The arena is turned so that the mover is South, and both sides break ties alike."""
    return _turned(view, NUMBERS[square])


def _turned(view: View, square: int) -> int:
    return square if view.mover is Side.SOUTH else 80 - square + 2 * (square % 10)


def armies_of(view: View) -> tuple[Army, Army]:
    def army(side: Side) -> Army:
        pieces = [
            packed(dragon.element, dragon.level) << 7 | number(view, square)
            for square, dragon in view.arena.items()
            if dragon.side is side
        ]
        wanted = sum(1 << i for i, each in enumerate(ELEMENTS) if each not in view.seals[side])
        return Army(int(side is not view.mover), tuple(sorted(pieces)), wanted)

    return army(view.mover), army(view.mover.other)


def written(view: View, move: Move) -> str:
    if move == STAY:
        return PASS
    start, end = (NAMES[_turned(view, square & 127)] for square in move)
    return str(March(start, end, attack=end in view.arena))


def parsed(view: View, move: str) -> Move:
    if move == PASS:
        return STAY
    start, end, _ = March.parse(move)
    dragon = view.arena[start]
    return packed(dragon.element, dragon.level) << 7 | number(view, start), number(view, end)


def joined(army: Army, piece: int) -> Army:
    return Army(army.side, tuple(sorted([*army.pieces, piece])), army.wanted)


def marched(own: Army, foe: Army, move: Move) -> tuple[Army, Army]:
    """Both armies after a legal move, before the next upkeep."""
    piece, end = move
    if not piece:
        return own, foe
    dragon = piece >> 7
    for target in foe.pieces:
        if target & 127 == end:
            dragon, left = strike(dragon, target >> 7)
            foe = Army(foe.side, tuple([p for p in foe.pieces if p != target]), foe.wanted)
            if left:
                return own, joined(foe, left << 7 | end)
    pieces = [each if each != piece else dragon << 7 | end for each in own.pieces]
    pieces.sort()
    wanted = own.wanted & ~(1 << dragon % 5) if end == HOME[dragon % 5] else own.wanted
    return Army(own.side, tuple(pieces), wanted), foe


def after_upkeep(army: Army, cap: int) -> Army:
    side, pieces, wanted = army
    dragons = {piece & 127: piece >> 7 for piece in pieces}
    for square, dragon in dragons.items():
        if square in REBIRTH[side]:
            dragons[square] = reborn(dragon)
        elif square == NURSERY[dragon % 5] and dragon // 5 < cap:
            dragons[square] += 5
    giver, taker = dragons.get(SMALL_CIRCLE[side], 0), dragons.get(BIG_CIRCLE[side], 0)
    if giver >= 10 and taker and (taker - giver) % 5 == 1:
        dragons[SMALL_CIRCLE[side]] -= 5
        dragons[BIG_CIRCLE[side]] += 5
    return Army(side, tuple(sorted([d << 7 | square for square, d in dragons.items()])), wanted)


def counted(own: Army, foe: Army) -> int:
    """1, 0 or -1, for a win, a draw or a loss at the count."""
    ours, theirs = (
        (-army.wanted.bit_count(), sum([(piece >> 7) // 5 for piece in army.pieces]))
        for army in (own, foe)
    )
    return (ours > theirs) - (ours < theirs)
