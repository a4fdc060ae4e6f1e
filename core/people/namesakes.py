"""Telling apart players whose names read alike. Each gets their number: Minh #12."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

from core.models import Player, Seat
from core.pictures.lettering import drawable

Person = Seat | Player

# As much of a name as a message shows at most.
SHOWN = 31
# As many letters as the board's name bar is sure to have room for, and how many beside a number.
DRAWN, DRAWN_WITH_NUMBER = 14, 9


def number_of(who: Person) -> int | None:
    """The same in every match and list. A computer has none."""
    return who.player_id if isinstance(who, Seat) else who.pk


def unnumbered(who: Person) -> str:
    """A forgotten player's own name ends in their number, which `marks` adds only at need."""
    player = who.player if isinstance(who, Seat) else who
    return player.unnumbered_name if player and not player.name else str(who)


def marks(people: Sequence[Person], shown: Callable[[str], str]) -> list[str]:
    """What to put after each name, given how much of a name is `shown`."""
    names = tuple([shown(unnumbered(who)) for who in people])
    return list(_marks(names, tuple(map(number_of, people))))


@lru_cache(maxsize=4096)
def _marks(names: tuple[str, ...], numbers: tuple[int | None, ...]) -> list[str]:
    every = [f" #{number}" if number else "" for number in numbers]
    needed = [mark * clash for mark, clash in zip(every, _clashes(names, numbers), strict=True)]
    marked = [name + mark for name, mark in zip(names, needed, strict=True)]
    # Someone may have called themselves "Minh #12".
    return every if any(needed) and any(_clashes(marked, numbers)) else needed


def told_apart(people: Sequence[Person]) -> list[str]:
    """Whole names, as plain text."""
    found = marks(people, lambda name: name[:SHOWN])
    return [unnumbered(who) + mark for who, mark in zip(people, found, strict=True)]


def for_picture(seats: Sequence[Person]) -> list[str]:
    """A picture has less room than a caption, and its font drops letters."""
    names = []
    for seat, mark in zip(seats, marks(seats, lambda name: drawable(name)[:DRAWN]), strict=True):
        name = drawable(unnumbered(seat))
        # A name with nothing to draw gives way to its side's, which needs no number.
        if mark and any(map(str.isalnum, name)):
            kept = name if len(name) <= DRAWN_WITH_NUMBER + 1 else f"{name[:DRAWN_WITH_NUMBER]}…"
            names.append(kept + mark)
        else:
            names.append(unnumbered(seat))
    return names


def for_table(players: Sequence[Player]) -> list[str]:
    """As `for_picture`, where a name with nothing to draw has only its number to go by."""
    return [
        name if any(map(str.isalnum, drawable(name))) else f"#{player.pk}"
        for player, name in zip(players, for_picture(players), strict=True)
    ]


def _clashes(names: Sequence[str], numbers: Sequence[int | None]) -> list[bool]:
    readings = [_reading(name) for name in names]
    bearers = defaultdict(set)
    for reading, number in zip(readings, numbers, strict=True):
        bearers[reading].add(number)
    return [len(bearers[reading]) > 1 for reading in readings]


def _reading(name: str) -> str:
    """Case, spaces, emoji and invisible letters are too easy to miss."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded
