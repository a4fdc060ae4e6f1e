from collections.abc import Sequence

from core.games.dragon.arena import Square
from core.games.dragon.state import View
from core.pictures.canvas import sketch


def draw_panel(view: View, names: Sequence[str], selected: Square | None = None) -> bytes:
    return sketch("\n".join([f"{view.round} {selected}", *map(str, view.hand)]), (1080, 1450))


def draw_card_backs() -> bytes:
    return sketch("", (1080, 1450))
