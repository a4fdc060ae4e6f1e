"""Drawing the backgrounds before anyone waits for them."""

from core.games.chinchirorin.hands import hand_of_throw
from core.pictures.chinchirorin.bowl import draw_bowl
from core.pictures.dragon.layout import BOARD_HEIGHT, PANEL_HEIGHT, background


def warm_up() -> None:
    """Takes about half a second, which a bot that starts under load cannot spare later."""
    for height in (BOARD_HEIGHT, PANEL_HEIGHT):
        background(height)
    for plain_or_lucky in ("112", "456"):
        draw_bowl(plain_or_lucky, hand_of_throw(plain_or_lucky))
