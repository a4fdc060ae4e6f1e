"""What a table is opened on."""

from dataclasses import dataclass

from core.models import Match, Player


@dataclass(frozen=True)
class Terms:
    """What the opener asked for. None takes the group's default."""

    game: str
    rate: int | None = None
    clock: int | None = None
    quick: bool = False
    # The level of a computer opponent, or the one person who may sit down.
    computer: str = ""
    challenged: Player | None = None
    # How many seats `computer` takes.
    computers: int = 1
    # The match or lobby that this is a rematch of.
    previous: Match | None = None
    # By the game's first rule set, where it has a newer one.
    classic: bool = False
