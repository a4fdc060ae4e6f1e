"""A table as the page draws it."""

from collections.abc import Sequence
from pathlib import Path

from django.utils.translation import gettext, pgettext

from bot.games.live_board import LiveBoard
from core.games.chinchirorin.rules.hands import HANDS, Hand, Kind, hand_of_go
from core.games.chinchirorin.rules.state import Table
from core.games.chinchirorin.words import hand_name, meanings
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


def hand_key(hand: Hand) -> str:
    return f"{hand.kind}{hand.face or ''}"


def words() -> dict[str, str]:
    return {
        **{hand_key(hand): hand_name(hand) for hand in HANDS},
        **{f"means_{kind}": meaning for kind, meaning in meanings().items()},
        "tagline": gettext("Three dice, one bowl. Beat the banker."),
        "round": gettext("Round %(round)d"),
        "rate": gettext("Rate %(rate)d"),
        "table": pgettext("those who play", "Players"),
        "banker": gettext("Banker"),
        "others": gettext("The others"),
        "to_beat": gettext("Banker's point"),
        "throw": gettext("Throw"),
        "is_ready": gettext("Ready"),
        "throw_is_in": gettext("Your throw is in"),
        "skip": gettext("Skip"),
        "no_hand": gettext("No hand"),
        "spill": gettext("a spill"),
        "is_leaving": gettext("Leaving"),
        "has_left": pgettext("the table", "Left"),
        "by_clock": gettext("Time ran out"),
        "rounds": gettext("Rounds and payments"),
        "no_rounds": gettext("Nobody has thrown yet."),
        "pay_table": gettext("What each hand pays"),
        "pay_help": gettext("Each number is a multiple of the rate, which is %(rate)d."),
        "compared": gettext("higher wins"),
        "quit": gettext("Leave"),
        "quit_question": gettext("Leave the table?"),
    }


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
