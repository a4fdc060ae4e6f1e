"""The pay table, as the engine works it out."""

from django.utils.translation import gettext

from core.games.chinchirorin.pictures.dice import die
from core.games.chinchirorin.rules.hands import HANDS, Hand, Kind
from core.games.chinchirorin.rules.pay_table import PayTable
from core.games.chinchirorin.words import hand_name
from core.pictures.canvas import png
from core.pictures.palette import DUSK, GAIN, IVORY, LOSS, MIST
from core.pictures.pen import LEFT, Pen, arc
from core.pictures.scenery import page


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
