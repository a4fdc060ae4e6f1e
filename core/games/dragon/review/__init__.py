"""The review of a finished duel, and the reasons that it and a hint give.

`review(replay(record))` is JSON in no language, shaped as in `shape`. `words` tells it.
"""

from core.games.dragon.review.making import POSITIONS, TooLong, review
from core.games.dragon.review.shape import Luck, Moment, Point, Reason, Review
from core.games.dragon.review.words import luck_in_words, move_in_words, reason_for, why

__all__ = [
    "POSITIONS",
    "Luck",
    "Moment",
    "Point",
    "Reason",
    "Review",
    "TooLong",
    "luck_in_words",
    "move_in_words",
    "reason_for",
    "review",
    "why",
]
