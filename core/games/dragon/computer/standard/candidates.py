"""The arena moves worth a look: some twenty of the hundred or more that are legal."""

from core.games.dragon.computer.grid import (
    AROUND,
    BIG_CIRCLE,
    FARTHEST,
    GATES,
    HOME,
    NUMBERS,
    NURSERY,
    REBIRTH,
    SMALL_CIRCLE,
    STEPS,
    reach,
    strike,
)
from core.games.dragon.computer.standard.army import STAY, Army, Move
from core.games.dragon.computer.standard.judge import Camp

CENTRE = HOME[2]
_MUSTER = NUMBERS["e3"], NUMBERS["e7"]
_GATES = [sum(1 << gate for gate in gates) for gates in GATES]


def blows(own: Camp, foe: Army, *, decisive: bool = False) -> list[Move]:
    """The attacks that do harm or, if `decisive`, the kills and the capture of a fifth seal."""
    found = []
    occupied = own.occupied
    for target in foe.pieces:
        occupied |= 1 << (target & 127)
    for piece in own.army.pieces:
        dragon, start = piece >> 7, piece & 127
        level, steps, ends = dragon // 5, STEPS[start], []
        for target in foe.pieces:
            end = target & 127
            if steps[end] <= level and end not in GATES[foe.side]:
                left = strike(dragon, target >> 7)[1]
                if left < (1 if decisive else target >> 7):
                    ends.append(end)
        home = HOME[dragon % 5]
        if decisive and own.towers == 1 << home and not occupied >> home & 1:
            ends.append(home)
        if ends:
            within = reach(start, level, occupied)
            found += [(piece, end) for end in ends if within >> end & 1]
    return found[::-1]


def candidates(own: Camp, foe: Army, woken_foe: Camp, cap: int) -> list[Move]:
    """Every harmful attack, each dragon's walks to or toward a goal, and the pass."""
    side = own.army.side
    occupied = own.occupied | woken_foe.occupied
    found = blows(own, foe)
    enemies = list(zip(woken_foe.dragons, woken_foe.squares, strict=True))
    for piece in reversed(own.army.pieces):
        dragon, start = piece >> 7, piece & 127
        level = dragon // 5
        empty = reach(start, level, occupied) & ~occupied
        danger = threats = 0
        goals = _goals(own, dragon, start, cap)
        for enemy, square in enemies:
            if not strike(enemy, dragon)[1]:
                danger |= AROUND[square][min(enemy // 5, FARTHEST)]
            if strike(dragon, enemy)[1] < enemy and square not in GATES[foe.side]:
                threats |= AROUND[square][min(level, FARTHEST)]
                if own.towers >> square & 1:
                    goals.append(square)
        danger &= ~_GATES[side]
        safe = empty & ~danger

        # Blocking a tower is worth a look once the enemy is well on its way.
        ends = empty & woken_foe.towers if foe.wanted.bit_count() <= 3 else 0
        if foe.wanted.bit_count() == 1:
            goals.append(woken_foe.towers.bit_length() - 1)
        for goal in goals:
            ends |= empty & 1 << goal | _nearest(side, safe, goal, STEPS[start][goal] - 1)
        if not threats >> start & 1:
            ends |= _nearest(side, safe & threats, goals[0])
        if danger >> start & 1:
            ends |= _nearest(side, safe, CENTRE) | _nearest(side, safe, goals[0])
        while ends:
            end = ends.bit_length() - 1
            ends ^= 1 << end
            found.append((piece, end))
    return [*found, STAY]


def _goals(own: Camp, dragon: int, start: int, cap: int) -> list[int]:
    """Where a dragon has business, the most usual first."""
    side, _, wanted = own.army
    level, element = divmod(dragon, 5)
    near, far = REBIRTH[side] if start % 10 <= 4 else REBIRTH[side][::-1]
    goals = [HOME[element]] * (wanted >> element & 1) + [near]
    if STEPS[start][far] <= max(level, STEPS[start][near]):
        goals.append(far)
    if level < cap:
        goals.append(NURSERY[element])
    for other in own.dragons:
        if level > 1 and (other - dragon) % 5 == 1:
            goals.append(SMALL_CIRCLE[side])
        elif other >= 10 and (dragon - other) % 5 == 1:
            goals.append(BIG_CIRCLE[side])
    if start in REBIRTH[side] or own.towers >> start & 1:
        # Staying would mean another rebirth, or being in the way, so it needs somewhere to go.
        goals.append(_MUSTER[side])
    return goals


def _nearest(side: int, squares: int, goal: int, within: int = FARTHEST) -> int:
    """The one of these squares that is nearest to a goal, and then to the side's own edge."""
    if within >= 0 and squares & AROUND[goal][within]:
        for around in AROUND[goal]:
            if near := squares & around:
                return 1 << near.bit_length() - 1 if side else near & -near
    return 0
