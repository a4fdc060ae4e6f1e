"""A turn's buttons with no chat around them, and the taps that each move takes."""

from collections import deque

from bot.games.dragon.chat.buttons import Controls, movable, turn_buttons
from bot.ui.screen import button
from core.games.dragon.rules.state import Step

CONTROLS = Controls(
    move=lambda label, move: button(label, "move", move),
    pick=lambda label, square: button(label, "pick", square, 0),
    page=lambda label, square, page: button(label, "pick", square, page),
)


def pages(view, height):
    """Every keyboard that taps can lead to, with the fewest taps that do."""
    dragons = movable(view) if view.step is Step.ARENA and view.side is not None else []
    first = dragons[0] if len(dragons) == 1 else "", 0
    taps, waiting = {first: 0}, deque([first])
    while waiting:
        chosen, page = here = waiting.popleft()
        keyboard = turn_buttons(view, chosen, CONTROLS, page, height)
        yield keyboard, taps[here]
        for verb, *words in (each.data.split(":") for row in keyboard for each in row):
            if verb == "pick" and (there := (words[0], int(words[1]))) not in taps:
                taps[there] = taps[here] + 1
                waiting.append(there)


def moves_on(keyboard):
    data = (each.data.split(":") for row in keyboard for each in row)
    return [move for verb, move, *_ in data if verb == "move"]


def taps_by_move(view, height):
    fewest = {}
    for keyboard, taps in pages(view, height):
        for move in moves_on(keyboard):
            fewest.setdefault(move, taps + 1)
    return fewest
