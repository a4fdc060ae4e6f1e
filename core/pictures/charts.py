"""The combat chart and the pay table, both worked out by the engines."""

from django.utils.translation import gettext

from core.games.chinchirorin.hands import HANDS, Hand, Kind
from core.games.chinchirorin.pay_table import PayTable
from core.games.dragon.arena import Dragon, Side
from core.games.dragon.combat import blow
from core.games.dragon.elements import Element
from core.pictures.canvas import png
from core.pictures.dice import die
from core.pictures.names import hand_name
from core.pictures.palette import DUSK, GOLD, IVORY, MIST, TONES
from core.pictures.pen import LEFT, RIGHT, Pen, arc
from core.pictures.pieces import piece
from core.pictures.scenery import page

GAIN = TONES[Element.WOOD].on_dark
LOSS = TONES[Element.FIRE].on_dark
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


def draw_pay_table(pay_table: PayTable) -> bytes:
    # Points 2 to 5 pay alike, and share a row.
    hands = [hand for hand in HANDS if hand.kind is not Kind.POINT or hand.face in (1, 5, 6)]
    pen = page(gettext("Pay table"), 1296)
    pen.text(gettext("Banker"), 730, 144, 34, MIST, 200)
    pen.text(gettext("Others"), 940, 144, 34, MIST, 200)
    for number, hand in enumerate(hands):
        row = pen.at(0, 212 + 80 * number)
        if number % 2 == 0:
            row.box(540, 0, 1016, 80, 12, DUSK)
        _example(row.at(84, 0, 0.62), hand)
        banker = pay_table.banker_wins(hand)
        name = gettext("Point 2–5") if banker is None else hand_name(hand)
        row.text(name, 290, 0, 42, IVORY, 320, LEFT)
        _multiple(row.at(730, 0), banker, gettext("others throw"))
        _multiple(row.at(940, 0), pay_table.outright(hand), gettext("compared"))
    rate = gettext("Multiples of the rate: %(rate)d") % {"rate": pay_table.rate}
    pen.text(rate, 540, 1244, 34, MIST, 980)
    return png(pen)


def _multiple(pen: Pen, multiple: int | None, otherwise: str) -> None:
    if multiple is None:
        pen.text(otherwise, 0, 0, 31, MIST, 200)
        return
    colour = GAIN if multiple > 0 else LOSS
    words = gettext("wins ×%(multiple)d") if multiple > 0 else gettext("pays ×%(multiple)d")
    pen.text(words % {"multiple": abs(multiple)}, 0, 0, 38, colour, 200)


def _example(pen: Pen, hand: Hand) -> None:
    if hand.kind is Kind.SHONBEN:
        pen.shape(arc(70, -22, 110, 72, 0, 180), MIST)
        die(pen.at(236, -4, 0.76, 28), 3)
        return
    faces = {
        Kind.SHIGORO: (4, 5, 6),
        Kind.HIFUMI: (1, 2, 3),
        Kind.MENASHI: (2, 4, 6),
        Kind.POINT: (3, 3, hand.face),
    }.get(hand.kind, (hand.face,) * 3)
    for place, face in enumerate(faces):
        die(pen.at(112 * place, 0), face)
