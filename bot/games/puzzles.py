"""What a game gives so that its puzzles can be played in chat and on the live board."""

from collections.abc import Callable, Sequence
from typing import Protocol

from bot.games.set_positions import SetPosition
from bot.ui.screen import Button, Keyboard, Picture
from core.puzzles.attempts import Judge

# From a label, and a move or what is picked on the way to one.
MakeButton = Callable[[str, str], Button]


class Puzzles(Judge, Protocol):
    """`moves` are the solver's own. Its words are in the active language."""

    game: str
    hardest: int

    def turns(self, puzzle: str) -> int: ...

    def position(self, puzzle: str, moves: Sequence[str]) -> SetPosition:
        """With the replies made. After a wrong move, that is its refutation."""

    def solution(self, puzzle: str, moves: Sequence[str]) -> list[SetPosition]:
        """The start, and then each side's moves, in a win that begins with these."""

    def picture(self, position: SetPosition, chosen: str = "") -> Picture: ...

    def buttons(
        self, position: SetPosition, chosen: str, move: MakeButton, pick: MakeButton
    ) -> Keyboard: ...
