"""Pictures asked for by a game's name, or of all the games."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.translation import gettext

from core.games.pictures import Pictures
from core.games.registry import POLICIES, presentation_of
from core.pictures.canvas import png
from core.pictures.palette import GOLD, INK, IVORY, NIGHT
from core.pictures.pen import Pen
from core.pictures.scenery import banner, border, page, waves

COVER_SIZE = (1080, 720)


@lru_cache(maxsize=16)
def cover(title: str, pictures: Pictures) -> bytes:
    pen = Pen.on(COVER_SIZE, NIGHT)
    waves(pen)
    border(pen)
    pictures.cover(pen)
    banner(pen.at(540, 630), title, INK, GOLD, 900)
    return png(pen)


def side_by_side(games: Sequence[tuple[str, Pictures]]) -> bytes:
    pen = page(gettext("How to play"), 680)
    width = 1000 // len(games)
    for column, (title, pictures) in enumerate(games):
        x = 40 + width * column + width // 2
        pictures.emblem(pen.at(x, 300, min(1, width / 500)))
        pen.text(title, x, 596, 44, IVORY, width - 40)
    return png(pen)


def draw_cover(game: str) -> bytes:
    if game not in POLICIES:
        raise ValueError(f"no game is called {game!r}")
    return cover(str(presentation_of(game).title), presentation_of(game).pictures)


def draw_all_games() -> bytes:
    games = map(presentation_of, POLICIES)
    return side_by_side([(str(each.title), each.pictures) for each in games])


def warm_up() -> None:
    """Takes about half a second, which a bot that starts under load cannot spare later."""
    for policy in POLICIES.values():
        policy.presentation.pictures.warm_up()
