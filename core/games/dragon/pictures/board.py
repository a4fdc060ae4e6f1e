"""The public board. Nothing here reads a hand."""

from collections.abc import Sequence
from math import dist

from core.games.dragon.pictures import margins, marks
from core.games.dragon.pictures.layout import BOARD_HEIGHT, CUTS, background, centre
from core.games.dragon.pictures.pieces import TONES, piece, player_name
from core.games.dragon.pictures.squares import CELL, UPKEEP_SQUARES
from core.games.dragon.rules.arena import GATES, TOWERS, Side, Square, holder
from core.games.dragon.rules.moves import marches
from core.games.dragon.rules.state import March, View
from core.pictures.canvas import Canvas
from core.pictures.palette import INK, IVORY, MINT, RED, STONE
from core.pictures.pen import Point, heading, polar

STRIDE = 24


def draw_board(view: View, names: Sequence[str], selected: Square | None = None) -> bytes:
    """`names` are by seat. `selected` shows where the dragon on that square can go."""
    return board_canvas(view, names, selected).png(range(BOARD_HEIGHT))


def board_canvas(
    view: View, names: Sequence[str], selected: Square | None, near: Side = Side.SOUTH
) -> Canvas:
    canvas = Canvas(background(near), CUTS)
    for side in Side:
        margins.name_bar(canvas, view, side, player_name(view, names, side), near)
        margins.pile(canvas, view, side, near)
    margins.margin(canvas, view)
    _clear_under_dragons(canvas, near, view)
    chosen = selected if selected in view.arena else None
    # A trail would only clutter the choice of the next march.
    last_march = None if chosen else view.last_march
    if last_march:
        _trail(canvas, near, last_march)
    _dragons(canvas, near, view, chosen)
    if last_march:
        _landing(canvas, near, last_march)
    if chosen and chosen not in view.resting:
        _choices(canvas, near, view, chosen)
    return canvas


def _clear_under_dragons(canvas: Canvas, near: Side, view: View) -> None:
    """Or scraps of a tower or a gate would peep out from behind its dragon."""
    grounds = {square: TONES[element].fill for square, element in TOWERS.items()}
    grounds |= dict.fromkeys(GATES[0] + GATES[1], STONE)
    half = CELL // 2
    for square in grounds.keys() & view.arena.keys():
        x, y = map(round, centre(square, near))
        canvas.block((x - half, y - half, x + half, y + half), grounds[square])


def _dragons(canvas: Canvas, near: Side, view: View, chosen: Square | None) -> None:
    held = [tower for tower in TOWERS if holder(view.arena, tower) is not None]
    if chosen:
        canvas.stamp(centre(chosen, near), marks.chosen)
    for tower in held:
        canvas.stamp(centre(tower, near), marks.held)
    for square, dragon in sorted(view.arena.items()):
        canvas.stamp(centre(square, near), piece, dragon)
    for square in (*TOWERS, *UPKEEP_SQUARES):
        if square in view.arena and square not in held:
            canvas.stamp(_beside(centre(square, near), -34, -24), marks.covered, square)
    for square in sorted(view.resting):
        canvas.stamp(_beside(centre(square, near), 28, -28), marks.resting)


def _trail(canvas: Canvas, near: Side, march: March) -> None:
    colour = RED if march.attack else IVORY
    start, end = centre(march.start, near), centre(march.end, near)
    canvas.stamp(end, marks.outline, colour)
    canvas.stamp(start, marks.origin, colour)
    for along in range(32, round(dist(start, end)) - 66, STRIDE):
        step = _beside(centre(march.start, near), *polar(along, heading(start, end)))
        canvas.stamp(step, marks.footprint, colour)


def _landing(canvas: Canvas, near: Side, march: March) -> None:
    angle = heading(centre(march.start, near), centre(march.end, near))
    # From below it stops shorter, to leave the dragon's level in sight.
    tip = _beside(centre(march.end, near), *polar(-68 if -160 < angle < -20 else -56, angle))
    if march.attack:
        canvas.stamp(tip, marks.clash)
    else:
        # Rounded, so that few arrowheads need keeping.
        canvas.stamp(tip, marks.arrowhead, 10 * round(angle / 10))


def _choices(canvas: Canvas, near: Side, view: View, start: Square) -> None:
    for march in marches(view.arena, start, view.rules):
        if march.attack:
            canvas.stamp(centre(march.end, near), marks.target, march.end)
        else:
            # Low in the square, so that a tower's emblem still shows.
            x, y = _beside(centre(march.end, near), 0, 12)
            canvas.stamp((x, y), marks.destination)
            canvas.write(march.end, (x, y - 1), 35, INK, MINT)


def _beside(point: Point, dx: float, dy: float) -> Point:
    x, y = point
    return x + dx, y + dy
