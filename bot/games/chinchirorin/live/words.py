"""The words of the table. The page fills in their placeholders."""

from django.utils.translation import gettext, pgettext

from core.games.chinchirorin.hands import HANDS, Hand
from core.wording.chinchirorin import hand_name


def hand_key(hand: Hand) -> str:
    return f"{hand.kind}{hand.face or ''}"


def words() -> dict[str, str]:
    return {
        **{hand_key(hand): hand_name(hand) for hand in HANDS},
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
        "tie": gettext("A tie."),
        "others_throw": gettext("The others throw."),
        "is_leaving": gettext("Leaving"),
        "has_left": pgettext("the table", "Left"),
        "by_clock": gettext("Time ran out"),
        "rounds": gettext("Rounds and payments"),
        "no_rounds": gettext("Nobody has thrown yet."),
        "pay_table": gettext("What each hand pays"),
        "pay_help": gettext("Each number is a multiple of the rate, which is %(rate)d."),
        "compared": gettext("higher wins"),
        "threw": gettext("%(name)s threw %(dice)s: %(hand)s."),
        "paid": gettext("%(payer)s paid %(payee)s %(amount)d."),
        "banks": gettext("The bank passed to %(name)s."),
        "joined": gettext("%(name)s joined the table."),
        "leaving": gettext("%(name)s asked to leave the table."),
        "quit": gettext("Leave"),
        "quit_question": gettext("Leave the table?"),
        "ending_cycle": gettext("Everyone has held the bank."),
        "ending_too_few": gettext("Too few players were left."),
    }
