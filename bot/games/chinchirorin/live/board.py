"""A table as the page draws it."""

from collections.abc import Sequence
from pathlib import Path

from django.utils.translation import gettext

from bot.games.chinchirorin.live.words import hand_key, words
from bot.miniapp.live_board import LiveBoard
from core.games.chinchirorin.hands import HANDS, Kind, hand_of_go
from core.games.chinchirorin.state import Table
from core.games.protocol import Event, Json


def position(table: Table, legal: Sequence[str]) -> Json:
    pays, go = table.pay_table, table.last_go
    return {
        "round": table.round,
        "rate": pays.rate,
        "order": table.order,
        "points": table.points,
        "banker": table.banker,
        "banker_point": table.banker_point,
        "leaving": sorted(table.leaving),
        "gone": sorted(table.gone),
        "goes": table.goes,
        "last_go": go and {"seat": go.seat, "throws": go.throws, "hand": hand_key(go.hand)},
        # The multiple for the banker and for another player; None where the points are compared.
        "pays": [(hand_key(hand), pays.banker_wins(hand), pays.outright(hand)) for hand in HANDS],
    }


def event(told: Event) -> Json:
    if told["kind"] != "threw":
        return dict(told)
    hand = hand_of_go(told["throws"])
    return {**told, "hand": hand_key(hand), "point": hand.face if hand.kind is Kind.POINT else None}


LIVE_BOARD = LiveBoard(
    static=Path(__file__).with_name("static"),
    title=lambda: gettext("Chinchirorin"),
    words=words,
    position=position,
    cost_of_quitting=lambda _match, _seat: gettext(
        "You leave when this round ends. Until then, Stay in the chat takes it back."
    ),
    event=event,
)
