"""What the rest of Dragonbowl asks Chinchirorin to draw."""

from core.games.chinchirorin.hands import hand_of_go, hand_of_throw
from core.pictures.base import AfterMove, Pictures
from core.pictures.chinchirorin.bowl import RIM, SIZE, bowl, draw_bowl
from core.pictures.drawing.pen import Pen


class DicePictures(Pictures):
    step_size = SIZE

    def draw_step(self, after: AfterMove) -> bytes:
        throws = after.throws
        return draw_bowl(throws[-1], hand_of_go(throws)) if throws else draw_bowl(None, None)

    def cover(self, pen: Pen) -> None:
        bowl(pen.at(*RIM), "415")

    def emblem(self, pen: Pen) -> None:
        bowl(pen.at(0, 0, 0.54), "456")

    def warm_up(self) -> None:
        for plain_or_lucky in ("112", "456"):
            draw_bowl(plain_or_lucky, hand_of_throw(plain_or_lucky))
