"""The answers that the page needs besides a match's state. Nothing here reads the database."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.utils.translation import get_language

from bot.miniapp.live_board import LiveBoard
from bot.miniapp.page_words import page_words
from core.games.chance import Chance
from core.games.protocol import By, Game, Json
from core.models import Move, Seat


def page_json(boards: Mapping[str, LiveBoard]) -> Json:
    """All that the page needs once, in the active language."""
    games = {name: _game_json(board) for name, board in boards.items()}
    return {"language": get_language(), "words": page_words(), "games": games}


def _game_json(board: LiveBoard) -> Json:
    return {
        "title": board.title(),
        "words": board.words(),
        "options": [
            {"label": label, "choices": list(choices.items()), "default": default}
            for label, choices, default in board.options()
        ],
        "setup": board.setup,
        "scripts": sorted(path.name for path in board.static.glob("*.js")),
        "styles": sorted(path.name for path in board.static.glob("*.css")),
    }


def move_json(board: LiveBoard, move: Move, seats: Sequence[Seat]) -> Json:
    """Without the move's own text, or that it was the only one: either can tell of a hand."""
    own = By.COMPUTER if seats[move.seat].computer else By.PLAYER
    return {
        "number": move.number,
        "seat": move.seat,
        "by": own if move.by == By.AUTO else move.by,
        "round": move.round,
        "turn": move.turn,
        "events": [board.event(event) for event in move.events],
    }


def history_json(
    board: LiveBoard,
    game: Game[Any, Any],
    state: Any,
    chance: Chance,
    moves: Iterable[Move],
    seat: int | None,
) -> Json:
    """What a seat, or the public, saw in the starting `state` and after each turn."""

    def step(made: int) -> Json:
        turn = game.turn(state)
        position = board.position(game.view(state, seat), ())
        return {"moves": made, "turn": turn and turn.seat, "position": position}

    steps = [step(0)]
    for _, together in groupby(moves, lambda move: move.turn):
        for move in together:
            state = game.play(state, move.seat, move.move, chance).state
        steps.append(step(move.number))
    return {"steps": steps}
