from core.games.chinchirorin.hands import Hand
from core.pictures.canvas import sketch


def draw_bowl(throw: str | None, hand: Hand | None) -> bytes:
    return sketch(f"{throw} {hand}")
