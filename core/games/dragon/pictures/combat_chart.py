"""The combat chart, as the engine works it out."""

from django.utils.translation import gettext

from core.games.dragon.pictures.pieces import piece
from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.elements import Element
from core.pictures.canvas import png
from core.pictures.palette import DUSK, GAIN, GOLD, IVORY, LOSS, MIST
from core.pictures.pen import RIGHT, Pen
from core.pictures.scenery import page

# Every example attacks a dragon of this level.
TARGET_LEVEL = 3


def draw_combat_chart() -> bytes:
    pen = page(gettext("Combat"), 1240)
    own = Element.WATER
    levels = (TARGET_LEVEL + 1, TARGET_LEVEL, TARGET_LEVEL - 1)
    headings = (gettext("Stronger"), gettext("Equal"), gettext("Weaker"))
    pen.text(gettext("You"), 300, 186, 40, GOLD, 240, RIGHT)
    pen.arrow((316, 188), (380, 188), 7, GOLD)
    pen.text(gettext("Target"), 190, 280, 40, GOLD, 280)
    for column, (level, heading) in enumerate(zip(levels, headings, strict=True)):
        x = 474 + 228 * column
        piece(pen.at(x, 186, 1.2), Dragon(Side.SOUTH, own, level))
        pen.text(heading, x, 274, 36, IVORY, 216)
    rows = (
        (own.feeds, gettext("You feed it")),
        (own.beats, gettext("You beat it")),
        (own.beats.feeds, gettext("It beats you")),
        (own.beats.beats, gettext("It feeds you")),
        (own, gettext("Same element")),
    )
    for number, (element, relation) in enumerate(rows):
        row = pen.at(0, 400 + 180 * number)
        target = Dragon(Side.NORTH, element, TARGET_LEVEL)
        row.box(540, 0, 1016, 168, 14, DUSK)
        piece(row.at(190, -24, 1.1), target)
        row.text(relation, 190, 56, 36, IVORY, 300)
        for column, level in enumerate(levels):
            _result(row.at(474 + 228 * column, 0), Dragon(Side.SOUTH, own, level), target)
    return png(pen)


def _result(pen: Pen, attacker: Dragon, target: Dragon) -> None:
    after = blow(attacker, target)
    if after is None:
        pen.text(gettext("No effect"), 0, 0, 34, MIST, 212)
        return
    if after.target:
        change = after.target - target.level
        piece(pen.at(0, -24, 1.1), target._replace(level=after.target))
        words = gettext("Gains %(levels)d") if change > 0 else gettext("Loses %(levels)d")
        pen.text(words % {"levels": abs(change)}, 0, 56, 34, GAIN if change > 0 else GOLD, 212)
        return
    cost = attacker.level - after.attacker
    lift = 14 if cost else 0
    for x in (-24, 24):
        pen.line((x, -48 - lift), (-x, -lift), 13, LOSS)
    pen.text(gettext("Destroyed"), 0, 24 if cost else 56, 34, LOSS, 212)
    if cost:
        pen.text(gettext("You lose %(levels)d") % {"levels": cost}, 0, 60, 32, GOLD, 212)
