"""The guide to Chinchirorin, and its pay table in words."""

from django.utils.translation import gettext

from bot.games.frontend import GuidePage
from bot.ui.screen import shared_picture
from bot.ui.text import fill, joined
from core.games import covers
from core.games.chinchirorin.game import CHINCHIRORIN
from core.games.chinchirorin.pictures.bowl import draw_bowl
from core.games.chinchirorin.pictures.pay_table import draw_pay_table
from core.games.chinchirorin.rates import pay_table_of
from core.games.chinchirorin.rules.hands import HANDS, Hand, Kind
from core.games.chinchirorin.rules.pay_table import SPILL_SCALE, PayTable
from core.games.chinchirorin.words import hand_name
from core.models import RateVersion


def pages(rates: RateVersion, rate: int) -> list[GuidePage]:
    table = pay_table_of(rates, rate)
    throw = gettext(
        "One player is the <b>banker</b>, and plays each of the others separately.\n\n"
        "Tap Throw, and three dice roll up to three times, until they make a hand:\n"
        "• <b>A pair</b>: the odd die is your point. 6-6-4 is point 4.\n"
        "• <b>A triple or 4-5-6</b> wins outright.\n"
        "• <b>1-2-3</b> loses outright. So does no hand in three throws (menashi), "
        "or a die that leaves the bowl (shonben)."
    )
    bank = gettext(
        "The banker throws first.\n"
        "• <b>Point 6, a triple or 4-5-6</b>: everyone pays the banker.\n"
        "• <b>Point 2 to 5</b>: the others throw in turn. A higher point wins, a lower one pays, "
        "an equal one is a tie.\n"
        "• <b>Point 1, 1-2-3, no hand or a spill</b>: the banker pays everyone, "
        "and the bank passes on.\n\n"
        "The match ends when the last player's bank passes. "
        "Joining or leaving takes effect when the round ends. "
        "If your time runs out I throw for you; three times in a row, and you leave the table."
    )
    together = gettext(
        "Once a round has begun, tap Throw without waiting: ⏳ turns to ✅, and your go is played "
        "in its order. If the banker's hand ends the round, your tap is dropped.\n\n"
        "After the banker, one clock covers the whole table.\n\n"
        "Each row shows a player's total, with ▲ or ▼ if it has just moved. "
        "History lists every round that moved your points.\n\n"
        "Leave can be taken back until the round ends."
    )
    pay = gettext("Wins and losses are multiples of the table's rate, usually %(rate)d here.")
    # For groups that forbid photos; folded, so as not to push the picture off the screen.
    in_words = fill("<blockquote expandable>%(table)s</blockquote>", table=pay_table_text(table))
    return [
        GuidePage(
            gettext("A throw"),
            fill(throw),
            shared_picture(draw_bowl, "664", Hand(Kind.POINT, 4)),
        ),
        GuidePage(
            gettext("The bank"),
            fill(bank),
            shared_picture(covers.draw_cover, CHINCHIRORIN.name),
        ),
        GuidePage(
            gettext("Pay table"),
            joined([fill(pay, rate=rate), in_words]),
            shared_picture(draw_pay_table, table),
        ),
        GuidePage(
            gettext("Throwing together"),
            fill(together),
            shared_picture(draw_bowl, "456", Hand(Kind.SHIGORO)),
        ),
    ]


_DICE = {Kind.SHIGORO: "4-5-6", Kind.HIFUMI: "1-2-3"}


def pay_table_text(table: PayTable) -> str:
    lines = []
    for hand in HANDS:
        multiple = table.outright(hand) or 0
        dice = _DICE.get(hand.kind) or "-".join(str(hand.face) * 3)
        if hand.kind not in (Kind.POINT, Kind.MENASHI, Kind.SHONBEN):
            verdict = gettext("wins ×%(times)d") if multiple > 0 else gettext("pays ×%(times)d")
            lines.append(f"{dice} {hand_name(hand)}: {verdict % {'times': abs(multiple)}}")
    spill = f"{100 * table.spill_per_10000 / SPILL_SCALE:g}%"
    rest = gettext("Any other win or loss: ×1. A throw spills %(chance)s of the time.")
    return joined([*lines, rest % {"chance": spill}])
