"""Positions written as text. South, in seat 0, is in CAPITALS; North is in lower case."""

from core.games.chance import Chance
from core.games.dragon.game import DRAGON
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.cards import CARDS, in_order
from core.games.dragon.rules.elements import Element
from core.games.dragon.rules.state import Duel

ELEMENT = {element[:2]: element for element in Element}
# Every draw is made before the first move.
NO_CHANCE = Chance(b"", "")


def marks(picture):
    """Each line is a rank's number, then its squares from file a. What is left out is empty."""
    return {
        file + rank: mark
        for rank, *row in map(str.split, picture.strip().splitlines())
        for file, mark in zip("abcdefghi", row, strict=False)
        if mark != "."
    }


def board(picture):
    return {
        square: Dragon(
            Side.SOUTH if mark.isupper() else Side.NORTH, ELEMENT[mark[:2].lower()], int(mark[2:])
        )
        for square, mark in marks(picture).items()
        if mark[0].isalpha()
    }


def cards(names):
    return tuple(CARDS[name] for name in names.split())


def duel(picture="", *, hands=("", ""), piles=("", ""), deck="", **position):
    """South's arena step in round 1, unless told otherwise."""
    return Duel(
        arena=board(picture),
        hands=tuple(in_order(cards(hand)) for hand in hands),
        piles=tuple(map(cards, piles)),
        deck=cards(deck),
        **position,
    )


def play(state, *moves):
    for move in moves:
        state = DRAGON.play(state, DRAGON.turn(state).seat, move, NO_CHANCE).state
    return state
