"""A tournament's picture: its entrants, its bracket or its league table."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext, pgettext
from PIL import Image

from core.competitions.tournaments import entries
from core.competitions.tournaments.overview import Overview
from core.models import Tournament
from core.pictures.canvas import Canvas
from core.pictures.lettering import drawable
from core.pictures.palette import BRASS, DUSK, GOLD, IVORY, MIST, NIGHT, SLATE, indexed
from core.pictures.pen import LEFT, RIGHT, Pen
from core.pictures.scenery import border

# A bracket drops its first rounds as it goes, but keeps so many.
ROUNDS_KEPT = 4

WIDTH, TOP, MARGIN = 1080, 200, 40
SHORTEST = 600
# With more, a bracket is drawn as two halves side by side.
MOST_IN_A_TREE = 16
# Between two rounds, where the lines run.
GUTTER = 24


def state_line(overview: Overview, names: dict[int, str] | None = None) -> str:
    tournament = overview.tournament
    if tournament.status == Tournament.Status.OPEN:
        counts = {"joined": len(overview.entrants), "most": entries.MOST[tournament.kind]}
        return gettext("Players: %(joined)d of at most %(most)d") % counts
    if tournament.status == Tournament.Status.RUNNING:
        return overview.round_name(max(tournament.round, 1))
    if overview.champion:
        champion = (names or overview.names)[overview.champion]
        return gettext("Champion: %(name)s") % {"name": champion}
    if tournament.status == Tournament.Status.CANCELLED:
        return gettext("Cancelled, with no champion")
    return gettext("Over, with no champion")


def league_headings() -> list[str]:
    return [
        pgettext("table heading: won", "W"),
        pgettext("table heading: drawn", "D"),
        pgettext("table heading: lost", "L"),
        pgettext("table heading: points", "Pts"),
    ]


def draw(overview: Overview) -> bytes:
    tournament = overview.tournament
    titles = str(tournament), state_line(overview, overview.drawn_names)
    if not tournament.round:
        names = [_name(overview, number) for number in overview.entrants]
        return _draw_entries(*titles, names, gettext("Tap Join to play."))
    if tournament.is_knockout:
        first = max(1, min(tournament.round, overview.rounds - ROUNDS_KEPT + 1))
        numbers = range(first, overview.rounds + 1)
        return _draw_bracket(*titles, [_column(overview, number) for number in numbers])
    lines = [
        (_placed(overview, place, line.seed), (line.won, line.drawn, line.lost, line.points))
        for place, line in enumerate(overview.standings(), 1)
    ]
    return _draw_league(*titles, league_headings(), lines)


class Fate(Enum):
    IN = IVORY
    THROUGH = GOLD
    OUT = SLATE


class Name(NamedTuple):
    number: int
    text: str
    fate: Fate = Fate.IN


# A round's places from the top. None is empty, for now or for good.
Column = Sequence[Name | None]


def _column(overview: Overview, number: int) -> Column:
    column = []
    for pairing in overview.bracket_round(number):
        for seed in (pairing.first, pairing.second):
            decided = Fate.THROUGH if seed == pairing.winner else Fate.OUT
            column.append(
                _name(overview, seed, decided if pairing.result else Fate.IN) if seed else None
            )
    return column


def _placed(overview: Overview, place: int, seed: int) -> Name:
    fate = Fate.OUT if overview.entrants[seed].withdrawn else Fate.IN
    name = _name(overview, seed, Fate.THROUGH if seed == overview.champion else fate)
    return name._replace(number=place)


def _name(overview: Overview, seed: int, fate: Fate = Fate.IN) -> Name:
    return Name(seed, drawable(overview.drawn_names[seed]), fate)


def _draw_entries(title: str, subtitle: str, names: Sequence[Name], if_empty: str) -> bytes:
    across, row, size = (2, 72, 44) if len(names) <= MOST_IN_A_TREE else (3, 54, 36)
    down, width = -(-len(names) // across), (WIDTH - 2 * MARGIN) // across
    canvas = _canvas(title, subtitle, down * row)
    if not names:
        canvas.write(if_empty, (540, 360), 44, IVORY, NIGHT, 940)
    for index, name in enumerate(names):
        left, top = MARGIN + index // down * width, TOP + index % down * row
        _plate(canvas, (left + 4, top + 3, left + width - 4, top + row - 3), name, size)
    return canvas.png()


def _draw_bracket(title: str, subtitle: str, rounds: Sequence[Column]) -> bytes:
    """From the first of `rounds`, as many as fit."""
    places = len(rounds[0])
    if places <= MOST_IN_A_TREE:
        row = {16: 66, 8: 84}.get(places, 120)
        canvas = _canvas(title, subtitle, places * row)
        _tree(canvas, rounds[:4], MARGIN, WIDTH - 2 * MARGIN, row)
        return canvas.png()
    row, width = (46 if places > 2 * MOST_IN_A_TREE else 66), WIDTH // 2 - MARGIN - 10
    canvas = _canvas(title, subtitle, places // 2 * row)
    _tree(canvas, [each[: len(each) // 2] for each in rounds[:2]], MARGIN, width, row)
    _tree(canvas, [each[len(each) // 2 :] for each in rounds[:2]], WIDTH // 2 + 10, width, row)
    return canvas.png()


def _draw_league(
    title: str, subtitle: str, headings: Sequence[str], lines: Sequence[tuple[Name, Sequence[int]]]
) -> bytes:
    """The last heading and figure are the points."""
    row, columns = 70, (690, 790, 890, 1020)
    canvas = _canvas(title, subtitle, (len(lines) + 1) * row)
    for x, heading in zip(columns, headings, strict=True):
        canvas.write(heading, (x, TOP + row / 2), 34, MIST, NIGHT, 96, RIGHT)
    for index, (name, figures) in enumerate(lines, 1):
        top = TOP + index * row
        canvas.block((MARGIN, top + 3, WIDTH - MARGIN, top + row - 3), DUSK)
        _plate(canvas, (MARGIN, top + 3, 620, top + row - 3), name, 44)
        for x, figure in zip(columns, figures, strict=True):
            colour = GOLD if x == columns[-1] else IVORY
            canvas.write(str(figure), (x, top + row / 2), 44, colour, DUSK, align=RIGHT)
    return canvas.png()


def _tree(canvas: Canvas, rounds: Sequence[Column], left: int, width: int, row: int) -> None:
    step = (width + GUTTER) // len(rounds)
    size, half = (33 if step < 300 else 42), min(row // 2 - 3, 36)
    for depth, column in enumerate(rounds):
        x, pitch = left + depth * step, row * 2**depth
        for index, name in enumerate(column):
            # Opponents in the first column stand together, apart from the next pair.
            nudge = 0 if depth else 2 - 4 * (index % 2)
            y = TOP + pitch * index + pitch // 2 + nudge
            _plate(canvas, (x, y - half, x + step - GUTTER, y + half), name, size)
            if depth:
                fork, reach = x - GUTTER // 2, pitch // 4
                canvas.block((fork - 1, y - reach - 1, fork + 2, y + reach + 2), BRASS)
                canvas.block((fork, y - 1, x, y + 2), BRASS)
                for arm in (y - reach, y + reach):
                    canvas.block((x - GUTTER, arm - 1, fork, arm + 2), BRASS)


def _plate(canvas: Canvas, box: tuple[int, int, int, int], name: Name | None, size: int) -> None:
    canvas.block(box, DUSK)
    if name:
        left, top, right, bottom = box
        y, x = (top + bottom) / 2, left + size + 8
        canvas.write(str(name.number), (x, y), size * 3 // 4, MIST, DUSK, align=RIGHT)
        canvas.write(name.text, (x + 8, y), size, name.fate.value, DUSK, right - x - 12, LEFT)


def _canvas(title: str, subtitle: str, height: int) -> Canvas:
    canvas = Canvas(_background(max(TOP + height + MARGIN, SHORTEST)))
    canvas.write(drawable(title), (540, 76), 60, GOLD, NIGHT, 960)
    canvas.write(drawable(subtitle), (540, 148), 40, IVORY, NIGHT, 960)
    return canvas


@lru_cache(maxsize=4)
def _background(height: int) -> Image.Image:
    pen = Pen.on((WIDTH, height), NIGHT)
    border(pen)
    return indexed(pen.image)
