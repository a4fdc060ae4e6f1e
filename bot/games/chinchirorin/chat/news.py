"""A table's events, a sentence each."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from bot.games.chinchirorin.chat.rounds import Round, glossed_hand, throws_text
from bot.ui.text import clauses, fill, joined, plain, tagged
from core.games.chinchirorin.rules.hands import Kind, hand_of_go
from core.games.chinchirorin.words import why_unpaid
from core.games.protocol import By, Event

# More players than this who pay or are paid alike are counted, not named.
MOST_NAMED = 3


def own_result(event: Event, names: Sequence[str]) -> str:
    """The answer to the thrower's tap."""
    gain = sum(amount * (1 if to == event["seat"] else -1) for _, to, amount in event["paid"])
    return gettext("🎲 %(throws)s: %(hand)s. %(paid)s") % {
        "throws": throws_text(event["throws"]),
        "hand": glossed_hand(event["throws"], with_dice=False),
        "paid": _verdict(gain) if gain else plain(_paid(event, names)),
    }


def settled_without(seat: int, played: Round) -> str:
    """The answer to a throw for a round that the banker's hand had ended."""
    words = gettext("The banker settled that round with %(hand)s, so no one else throws. %(paid)s")
    hand = glossed_hand(played.goes[0]["throws"])
    return words % {"hand": hand, "paid": _verdict(played.gains[seat])}


def _verdict(gain: int) -> str:
    verdict = gettext("You win %(points)d!") if gain > 0 else gettext("You pay %(points)d.")
    return verdict % {"points": abs(gain)}


def stands_out(event: Event) -> bool:
    """All but an everyday throw, which its row shows well enough."""
    return (
        event["kind"] != "threw" or _is_jackpot(event) or bool(event["banking"] and event["paid"])
    )


def _is_jackpot(go: Event) -> bool:
    return bool(go["paid"]) and hand_of_go(go["throws"]).kind in (Kind.PINZORO, Kind.ZOROME)


def told(event: Event, by: By, names: Sequence[str], rate: int) -> str:
    name = names[event["seat"]]
    match event["kind"]:
        case "banks":
            return fill(gettext("🏦 The bank passes to %(name)s."), name=name)
        case "joined":
            return fill(gettext("%(name)s joins from the next round."), name=name)
        case "leaving" if by is By.CLOCK:
            return fill(gettext("⏱ %(name)s timed out three times and leaves."), name=name)
        case "leaving" if by is By.PLAYER:
            # It is logged only as the round ends.
            return fill(gettext("🚪 %(name)s has left the table."), name=name)
        case "leaving":
            return fill(gettext("%(name)s leaves after this round."), name=name)
    if by is By.AUTO:
        name = gettext("%(name)s (leaving, so I threw)") % {"name": name}
    sentence = fill(
        gettext("%(marks)s%(name)s throws <b>%(hand)s</b>. %(paid)s"),
        marks="⏱ " * (by is By.CLOCK) + "🏦 " * event["banking"],
        name=name,
        hand=glossed_hand(event["throws"]),
        paid=_paid(event, names),
    )
    if not _is_jackpot(event):
        return sentence
    jackpot = gettext("🎉💰 JACKPOT ×%(times)d 💰🎉") % {"times": event["paid"][0][2] // rate}
    return joined([tagged("b", jackpot), sentence])


def _paid(event: Event, names: Sequence[str]) -> str:
    if not event["paid"]:
        return fill(why_unpaid(event))
    payer, payee, amount = event["paid"][0]
    facts = {"payer": names[payer], "payee": names[payee], "points": amount}
    if len(event["paid"]) == 1:
        return fill(gettext("%(payer)s pays %(points)d to %(payee)s."), **facts)
    pays = payer == event["seat"]
    others = [names[row[1 if pays else 0]] for row in event["paid"]]
    count = len(others)
    if count == len(names) - 1:
        if pays:
            return fill(gettext("%(payer)s pays each player %(points)d."), **facts)
        return fill(gettext("Each player pays %(points)d to %(payee)s."), **facts)
    # Someone has left, or waits for the next round.
    counted = ngettext("%(count)d player", "%(count)d players", count) % {"count": count}
    if pays:
        template = gettext("%(payer)s pays %(points)d each to %(others)s.")
    else:
        template = gettext("%(payee)s gets %(points)d each from %(others)s.")
    return fill(template, others=clauses(others) if count <= MOST_NAMED else counted, **facts)
