"""A match's events in words, as plain text. Events hold public facts only."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from core.games.chinchirorin.hands import SPILL, hand_of_go
from core.games.dragon.cards import CARDS
from core.games.dragon.elements import Element
from core.games.protocol import Event
from core.wording.chinchirorin import hand_name
from core.wording.dragon import element_name


def piece(element: str, level: int) -> str:
    """A card or a dragon."""
    return f"{element_name(Element(element))} {level}"


def ending(reason: str) -> str:
    return {
        "cycle": gettext("No one was left to take the bank."),
        "too_few": gettext("Too few players were left."),
        "cancelled": gettext("The match was cancelled."),
        "five_towers": gettext("Won by holding all five towers."),
        "towers": gettext("Won by holding more towers."),
        "levels": gettext("Won on total levels."),
        "draw": gettext("The match was drawn."),
        "resign": gettext("Won by resignation."),
        "forfeit": gettext("Won on time."),
        "aborted": gettext("The match was aborted, and no one paid."),
    }.get(reason, "")


def tell(event: Event, names: Sequence[str]) -> list[str]:
    facts: dict[str, Any] = {**event, "name": names[event["seat"]]}
    facts |= {key: piece(*event[key]) for key in ("dragon", "target") if key in event}
    if "card" in event:
        facts["card"] = piece(*CARDS[event["card"]])
    if "throws" in event:
        facts["dice"] = ", ".join(throw_name(throw) for throw in event["throws"])
        facts["hand"] = hand_name(hand_of_go(event["throws"]))
    if "blow" in event:
        facts["left"] = event["blow"][1]
    payments = [
        gettext("%(payer)s paid %(amount)d to %(payee)s.")
        % {"payer": names[payer], "payee": names[payee], "amount": amount}
        for payer, payee, amount in event.get("paid", ())
    ]
    return [_sentence(event) % facts, *payments]


def throw_name(throw: str) -> str:
    return gettext("a spill") if throw == SPILL else "-".join(throw)


def _sentence(event: Event) -> str:
    if event.get("banking"):
        return gettext("%(name)s, the banker, threw %(dice)s: %(hand)s.")
    if "blow" in event and not event["blow"][1]:
        return gettext("%(dragon)s from %(start)s destroyed %(target)s on %(end)s.")
    return {
        "threw": gettext("%(name)s threw %(dice)s: %(hand)s."),
        "banks": gettext("The bank passed to %(name)s."),
        "joined": gettext("%(name)s joined the table."),
        "leaving": gettext("%(name)s was to leave the table after the round."),
        "took": gettext("%(name)s took a card from the other pile."),
        "drew": gettext("%(name)s drew a card."),
        "claimed": gettext("%(name)s claimed the discard."),
        "called": gettext("%(name)s called %(card)s."),
        "sealed": gettext("%(name)s gained the seal of the tower on %(square)s."),
        "discarded": gettext("%(name)s discarded %(card)s."),
        "summoned": gettext("%(name)s summoned %(dragon)s on %(square)s."),
        "passed": gettext("%(name)s moved no dragon."),
        "walked": gettext("%(dragon)s walked from %(start)s to %(end)s."),
        "attacked": gettext(
            "%(dragon)s from %(start)s attacked %(target)s on %(end)s, now at level %(left)d."
        ),
        "reborn": gettext("The dragon on %(square)s was reborn as %(dragon)s."),
        "gave": gettext("The dragon on %(square)s gave up a level."),
        "fused": gettext("The dragon on %(square)s fused into %(dragon)s."),
        "grew": gettext("The dragon on %(square)s grew to %(dragon)s."),
        "removed": gettext("A group admin removed %(name)s."),
        "resign": gettext("%(name)s resigned."),
        "forfeit": gettext("%(name)s ran out of time once too often."),
    }[event["kind"]]
