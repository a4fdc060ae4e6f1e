"""What the computer looks at in a position: the mover's amount of each, less the opponent's.

A feature for getting near to something also counts what has been got. Otherwise some weights
would make waiting beside a tower look better than capturing it.
"""

from enum import IntEnum, auto


class Feature(IntEnum):
    SEALS = 0
    THREE_SEALS = auto()
    FOUR_SEALS = auto()
    # How soon its plan brings all the seals it lacks: evenly, from afar and from close by.
    PROGRESS = auto()
    PLAN = auto()
    FINISH = auto()
    # The same, with the time to dislodge those who stand in its way.
    OPEN_PLAN = auto()
    NEXT_SEAL = auto()
    EACH_SEAL = auto()
    # Minus its own dragons that stand on a tower it lacks, if it lacks only one or two.
    CLEAR_WAY = auto()
    ANY_DRAGON = auto()
    DRAGONS = auto()
    ELEMENTS = auto()
    LEVELS = auto()
    # Like levels, but with no ceiling, and each further level adds less.
    STATURE = auto()
    # A level above any card's, which no summoned dragon can match.
    GIANT = auto()
    GROWTH = auto()
    GROWING = auto()
    FUSION = auto()
    # Pairs of a dragon and an enemy that it could destroy, and those with the enemy in reach.
    HUNTS = auto()
    THREATS = auto()
    DOUBLE_THREAT = auto()
    # Of the dragons that no enemy could destroy.
    SAFE_DRAGONS = auto()
    SAFE_LEVEL = auto()
    # How hard its dragons are to dislodge from towers that the enemy lacks.
    BLOCK = auto()
    BLOCK_OF_THE_LAST = auto()
    # The share of those towers that it could reach in a move.
    COVER = auto()
    COVER_OF_THE_LAST = auto()
    # Dragons on a tower where an enemy would grow.
    DENIAL = auto()
    # The rest are the mover's alone.
    TO_MOVE = auto()
    # From -1 to 1. Levels decide the count only between equal numbers of seals.
    LEAD_IN_SEALS = auto()
    LEAD_IN_LEVELS = auto()
    # No arena move changes these: the dragons that the cards promise, and minus the dealt
    # triples that the opponent has yet to summon.
    CARDS = auto()
    DEALT = auto()


# The tables of `routes`. A cost is A_MOVE for each move and 1 for each step.
A_MOVE = 25
NEVER = 40 * A_MOVE
# Routes count on no higher level than this.
TALLEST = 8
# Each square of each dragon has a row: the cost of every set of seals, of the nearest in every
# set, and of destroying every dragon on every tower.
DRAGONS = 5 * TALLEST
TOURS, NEAREST, HUNTS = 0, 32, 64
ROW = HUNTS + 5 * DRAGONS
