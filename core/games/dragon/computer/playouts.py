"""Playing out the cards, compiled: which dragons a choice leads to, over many possible deals.

A card is `5 * element + level - 1`. A table counts each card's copies in the mover's hand, the
opponent's hand, the mover's pile and the opponent's pile. Each player follows a rule of thumb
that sees only their own hand and the piles.
"""

from core.games.dragon.computer.jit import Floats, Ints, compiled

KINDS = 25
HANDS, PILES = 0, 2 * KINDS
# Then come some facts, such as how many turns to play and whether cards go on after them.
# Last are the UNSEEN cards, of which UNKNOWN are in the opponent's hand.
STEP, CLAIMABLE, TURNS, GOES_ON, CALLS, UNKNOWN, UNSEEN, DECK = range(4 * KINDS, 4 * KINDS + 8)
WIDTH = DECK + 3 * KINDS
REFILL, DRAW, DISCARD = range(3)
# The choice of the deck, and no card at all.
NONE = -1
# `hopes` holds, for each side and card, what each spread of its copies is worth to that side.
# A spread is 16 for a copy in the hand, 4 for one in the side's own pile, and 1 for the other's.
SPREADS = 64
_HAND_SIZE = 9
# A dragon that comes a turn later is worth this much.
_PATIENCE = 0.97


@compiled
def _spread(table: Ints, side: int, card: int) -> int:
    own, other = KINDS * side + card, KINDS * (1 - side) + card
    return int(SPREADS * own + 16 * table[own] + 4 * table[PILES + own] + table[PILES + other])


@compiled
def _usual(table: Ints, side: int, step: int, held: int, hopes: Floats) -> int:
    """The rule of thumb."""
    hand, theirs = KINDS * side, PILES + KINDS * (1 - side)
    choice, best = NONE, -1e9
    for card in range(KINDS):
        copies, gain = table[hand + card], -1e9
        if step == DISCARD:
            if copies:
                now = _spread(table, side, card)
                gain = hopes[now - 12] - hopes[now]
        elif step == REFILL:
            now = _spread(table, side, card)
            for n in range(1, min(table[theirs + card], _HAND_SIZE - held) + 1):
                gain = max(gain, (hopes[now + 15 * n] - hopes[now]) / n)
        elif card == table[CLAIMABLE]:
            if copies or table[theirs + card] == 3 or not table[UNSEEN]:
                gain = 1e6 if copies == 2 else 0.0
        elif copies == 2 and table[CALLS] and table[PILES + card] + table[PILES + KINDS + card]:
            gain = hopes[SPREADS * (hand + card) + 48]
        if gain > best:
            choice, best = card, gain
    return choice


@compiled
def _play_out(table: Ints, choice: int, hopes: Floats, worths: Floats) -> float:
    """The worth of the mover's dragons to come, less the opponent's."""
    total, share, step, chosen = 0.0, 1.0, table[STEP], True
    for turn in range(table[TURNS]):
        side = turn & 1
        hand, theirs = KINDS * side, PILES + KINDS * (1 - side)
        held = 0
        for card in range(KINDS):
            held += table[hand + card]
        while step <= DISCARD:
            if step == DISCARD and not chosen:
                for card in range(KINDS):
                    if table[hand + card] == 3:
                        table[hand + card] = 0
                        held -= 3
                        total += share * worths[hand + card] * (1 - 2 * side)
            elif step == REFILL and held >= _HAND_SIZE:
                step = DRAW
            card = choice if chosen else _usual(table, side, step, held, hopes)
            chosen = False
            if step == DISCARD:
                table[CLAIMABLE] = card
                if card != NONE:
                    table[hand + card] -= 1
                    table[PILES + hand + card] += 1
            elif card != NONE:
                table[(theirs if table[theirs + card] else PILES + hand) + card] -= 1
                table[hand + card] += 1
                if card == table[CLAIMABLE] and not table[theirs + card]:
                    table[CLAIMABLE] = NONE
            elif table[UNSEEN]:
                table[UNSEEN] -= 1
                table[hand + table[DECK + table[UNSEEN]]] += 1
            held += 1
            step += step != REFILL
        if not table[UNSEEN]:
            return total
        step = REFILL
        share *= _PATIENCE
    # What is half collected counts too, if the cards go on.
    if table[GOES_ON]:
        for card in range(KINDS):
            total += share * (hopes[_spread(table, 0, card)] - hopes[_spread(table, 1, card)]) / 2
    return total


@compiled
def add_playouts(
    table: Ints, choices: Ints, totals: Floats, deals: int, seed: int, hopes: Floats, worths: Floats
) -> None:
    """Every choice meets the same deals. `table` is twice WIDTH, with room for a copy."""
    copy = table[WIDTH:]
    for _ in range(deals):
        for i in range(1, table[UNSEEN]):
            seed = seed * 6364136223846793005 + 1442695040888963407
            j = (seed >> 33 & 0xFFFFFF) * (i + 1) >> 24
            table[DECK + i], table[DECK + j] = table[DECK + j], table[DECK + i]
        for n in range(len(choices)):
            for i in range(WIDTH):
                copy[i] = table[i]
            # The opponent holds no triple, which they would have summoned.
            i, missing = copy[UNSEEN] - 1, copy[UNKNOWN]
            while missing:
                card = copy[DECK + i]
                if copy[KINDS + card] < 2 or i < missing:
                    copy[KINDS + card] += 1
                    copy[UNSEEN] -= 1
                    copy[DECK + i] = copy[DECK + copy[UNSEEN]]
                    missing -= 1
                i -= 1
            totals[n] += _play_out(copy, choices[n], hopes, worths)
