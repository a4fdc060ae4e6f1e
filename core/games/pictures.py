"""What a game is asked to draw. One that draws nothing gets a plain cover and a worded replay."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from core.pictures.pen import Pen


class AfterMove(NamedTuple):
    """A match as the public saw it after some move."""

    throws: Sequence[str]
    # By seat.
    names: Sequence[str]
    # Plays the match again up to that move.
    view: Callable[[], Any]


class Pictures:
    # The width and height of what `draw_step` draws, for a game that has it.
    step_size: tuple[int, int] | None = None

    def draw_step(self, after: AfterMove) -> bytes:
        raise NotImplementedError

    def cover(self, pen: Pen) -> None:
        """Draws on a lobby's cover, above the title. The origin is the top left corner."""

    def emblem(self, pen: Pen) -> None:
        """Draws around the origin, within about 230 pixels each way."""

    def warm_up(self) -> None:
        """Draws the backgrounds before anyone waits for them."""
