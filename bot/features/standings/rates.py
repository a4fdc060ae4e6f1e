"""The rates that a group's next match will use."""

from django.utils.translation import gettext

from bot.ui.screen import Screen
from bot.ui.text import fill, joined, paragraphs, tagged
from core.games.chinchirorin.hands import HANDS, Kind
from core.games.chinchirorin.pay_table import SPILL_SCALE, PayTable
from core.models import GameName, RateVersion
from core.pictures.chinchirorin.names import hand_name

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


def rates_screen(version: RateVersion, default_rate: int) -> Screen:
    rate = fill(
        gettext("<b>Rate: %(rate)d</b>. A table may choose from %(lowest)d to %(highest)d."),
        rate=default_rate,
        lowest=version.lowest_rate,
        highest=version.highest_rate,
    )
    duel = gettext(
        "The loser pays the rate, or ×%(times)d for five towers or for giving up against four."
    )
    return Screen(
        paragraphs(
            rate,
            joined(
                [
                    tagged("b", f"🎲 {GameName.CHINCHIRORIN.label}"),
                    pay_table_text(version.pay_table()),
                ]
            ),
            joined(
                [tagged("b", f"🐉 {GameName.DRAGON.label}"), duel % {"times": version.five_towers}]
            ),
        )
    )
