"""Players' names as the board can draw them."""

from collections.abc import Sequence

from core.games.dragon.arena import Side
from core.games.dragon.state import Position
from core.pictures.drawing.lettering import drawable
from core.wording.dragon import side_name


def player_name(position: Position, names: Sequence[str], side: Side) -> str:
    """As much of a name as the font can draw, or else the side's name."""
    name = drawable(names[position.seat_of(side)])
    return name if any(map(str.isalnum, name)) else side_name(side)
