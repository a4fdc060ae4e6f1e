from collections.abc import Sequence

from core.games.dragon.arena import Square
from core.games.dragon.state import View
from core.pictures.canvas import sketch


def draw_board(view: View, names: Sequence[str], selected: Square | None = None) -> bytes:
    dragons = [f"{at} {d.side.name} {d.element}{d.level}" for at, d in sorted(view.arena.items())]
    return sketch("\n".join([f"{view.round} {view.step} {selected}", *dragons]), (1080, 1280))
