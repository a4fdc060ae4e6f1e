"""Chinchirorin in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext, gettext_noop

from core.games.chinchirorin.rules.hands import SPILL, Hand, Kind, hand_of_go
from core.games.protocol import CANCELLED, Event
from core.games.wording import Ending, Wording

# Stands for "cycle" when someone has left, perhaps before their turn to bank.
NO_BANKER = "no_banker"


def hand_name(hand: Hand) -> str:
    return {
        Kind.PINZORO: gettext("Pinzoro"),
        Kind.ZOROME: gettext("Triple %(face)ds") % {"face": hand.face},
        Kind.SHIGORO: gettext("Shigoro"),
        Kind.POINT: gettext("Point %(face)d") % {"face": hand.face},
        Kind.HIFUMI: gettext("Hifumi"),
        Kind.MENASHI: gettext("Menashi"),
        Kind.SHONBEN: gettext("Shonben"),
    }[hand.kind]


def meanings() -> dict[Kind, str]:
    """Of the names that do not speak for themselves."""
    return {
        Kind.PINZORO: gettext("the top hand"),
        Kind.SHIGORO: gettext("the winning run"),
        Kind.HIFUMI: gettext("the losing run"),
        Kind.MENASHI: gettext("no hand"),
        Kind.SHONBEN: gettext("a die spilled"),
    }


def throw_name(throw: str) -> str:
    return gettext("a spill") if throw == SPILL else "-".join(throw)


def why_unpaid(go: Event) -> str:
    """What a go that moved no points led to."""
    return gettext("The others throw.") if go["banking"] else gettext("A tie.")


class DiceWording(Wording):
    def endings(self) -> dict[str, Ending]:
        common = super().endings()
        cycle = Ending(
            gettext("Match over: everyone has banked."),
            gettext("The bank has been round the table."),
            "Everyone has been banker",
        )
        return common | {
            "cycle": cycle,
            NO_BANKER: cycle._replace(announcement=gettext("Match over: no one is left to bank.")),
            "too_few": Ending(
                gettext("Match over: too few players are left."),
                gettext("Too few players were left."),
                "Too few players were left",
            ),
            CANCELLED: common[CANCELLED]._replace(
                announcement=gettext("Match cancelled. Settled rounds stand.")
            ),
        }

    def tell(self, event: Event, names: Sequence[str]) -> list[str]:
        sentences = super().tell(event, names)
        unpaid = event["kind"] == "threw" and not event["paid"]
        return [*sentences, why_unpaid(event)] if unpaid else sentences

    def event_templates(self) -> dict[str, str]:
        return super().event_templates() | {
            "threw": gettext_noop("%(name)s threw %(dice)s: %(hand)s."),
            "banks": gettext_noop("The bank passed to %(name)s."),
            "leaving": gettext_noop("%(name)s was to leave the table after the round."),
        }

    def event_template(self, event: Event) -> str:
        if event.get("banking"):
            return gettext("%(name)s, the banker, threw %(dice)s: %(hand)s.")
        return super().event_template(event)

    def event_facts(self, event: Event) -> dict[str, Any]:
        if "throws" not in event:
            return {}
        throws = event["throws"]
        return {"dice": ", ".join(map(throw_name, throws)), "hand": hand_name(hand_of_go(throws))}

    def rate_rows(self, rules: Mapping[str, Any]) -> list[tuple[str, str]]:
        triples = enumerate(rules["triples"], start=1)
        return [
            *super().rate_rows(rules),
            ("Spill chance", f"{rules['spill_per_10000'] / 100:g}%"),
            ("4-5-6 wins", f"×{rules['shigoro']}"),
            ("1-2-3 pays", f"×{rules['hifumi']}"),
            *((f"{face}-{face}-{face} wins", f"×{multiple}") for face, multiple in triples),
        ]

    def record_words(self) -> dict[str, str]:
        return super().record_words() | {
            SPILL: throw_name(SPILL),
            "throw": gettext("Throw"),
            "leave": gettext("Leave"),
            "spill_per_10000": gettext("Spills in 10,000 throws"),
            "shigoro": gettext("Shigoro"),
            "hifumi": gettext("Hifumi"),
            "triples": gettext("Triples"),
        }
