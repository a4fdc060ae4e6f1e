from collections.abc import Sequence

from core.games.dragon.state import View
from core.pictures.canvas import sketch


def draw_five_towers(view: View, names: Sequence[str]) -> bytes:
    return sketch(f"{view.outcome}")
