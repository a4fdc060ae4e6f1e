"""From a view to the compiled board, and moves both ways."""

import numpy as np

from core.games.dragon.computer import board as compiled
from core.games.dragon.computer.jit import Ints
from core.games.dragon.rules.arena import SQUARES, Side, coordinates
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.elements import ELEMENTS
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import March, View

NUMBERS = {square: 10 * coordinates(square)[1] + coordinates(square)[0] for square in SQUARES}
NAMES = {number: square for square, number in NUMBERS.items()}
MOST_DRAGONS = 25
_ELEMENT = {element: number for number, element in enumerate(ELEMENTS)}
_NO_CAP = 1 << 30


def packed(card: Card) -> int:
    return card.level << 3 | _ELEMENT[card.element]


def board_of(view: View) -> Ints:
    """While the deck lasts, the match is taken to be as long as it can be."""
    if len(view.arena) > MOST_DRAGONS:
        raise ValueError(f"the cards make at most {MOST_DRAGONS} dragons")
    pieces = sorted(
        level << 12 | _ELEMENT[element] << 9 | (at in view.resting) << 8 | side << 7 | NUMBERS[at]
        for at, (side, element, level) in view.arena.items()
    )
    board = np.zeros(compiled.WIDTH, np.int64)
    board[compiled.TURN] = view.turn_number
    board[compiled.LAST_TURN] = 2 * (view.round + view.rounds_left - 1)
    board[compiled.LAST_CARD_TURN] = 2 * view.settings.card_rounds if view.deck_size else 0
    board[compiled.CLASSIC] = not view.rules.has_seals
    board[compiled.CAP] = min(_NO_CAP, view.rules.growth_limit(view.settings.growth_cap))
    board[compiled.END] = end = compiled.PIECES + len(pieces)
    board[compiled.PIECES : end] = pieces
    for side in Side:
        board[compiled.SEALS + side] = sum(1 << _ELEMENT[each] for each in view.towers(side))
    return board


def moves_on(board: Ints) -> list[int]:
    moves = np.empty(compiled.MOST_MOVES, np.int64)
    found: list[int] = moves[: compiled.list_moves(board, moves)].tolist()
    return found


def parsed(move: str) -> int:
    return compiled.PASS if move == PASS else NUMBERS[move[:2]] << 7 | NUMBERS[move[3:]]


def written(board: Ints, move: int) -> str:
    if move == compiled.PASS:
        return PASS
    attack = compiled.has(*compiled.occupied(board), move & 127)
    return str(March(NAMES[move >> 7], NAMES[move & 127], attack))
