"""Five Elements Dragon in words."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.utils.translation import gettext, gettext_noop, pgettext, pgettext_lazy

from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import CARDS
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.rulesets import CLASSIC
from core.games.dragon.rules.settings import Settings
from core.games.protocol import ABORTED, Event
from core.games.wording import Ending, Wording

ELEMENT_NAMES = {
    Element.WOOD: pgettext_lazy("element", "Wood"),
    Element.FIRE: pgettext_lazy("element", "Fire"),
    Element.EARTH: pgettext_lazy("element", "Earth"),
    Element.METAL: pgettext_lazy("element", "Metal"),
    Element.WATER: pgettext_lazy("element", "Water"),
}


class Telling(NamedTuple):
    """One kind of event, as templates that are yet to be translated."""

    sentence: str
    # For chat, where a whole turn follows its player's name. Empty if not worth telling there.
    clause: str = ""


EVENTS = {
    "took": Telling(
        gettext_noop("%(name)s took a card from the other pile."),
        gettext_noop("refilled from the pile"),
    ),
    "drew": Telling(gettext_noop("%(name)s drew a card."), gettext_noop("drew")),
    "claimed": Telling(
        gettext_noop("%(name)s claimed the discard."), gettext_noop("claimed the discard")
    ),
    "called": Telling(
        gettext_noop("%(name)s called %(card)s from the discards to complete a triple."),
        gettext_noop("called %(card)s"),
    ),
    "sealed": Telling(
        gettext_noop("%(name)s gained the %(element)s seal (%(seals)d of 5)."),
        gettext_noop("🏅 won the %(element)s seal (%(seals)d of 5)"),
    ),
    # In a first turn, once is enough.
    "forfeit": Telling(gettext_noop("%(name)s ran out of time and forfeited.")),
    "discarded": Telling(
        gettext_noop("%(name)s discarded %(card)s."), gettext_noop("discarded %(card)s")
    ),
    "summoned": Telling(
        gettext_noop("%(name)s summoned %(dragon)s on %(square)s."),
        gettext_noop("summoned %(dragon)s at %(square)s"),
    ),
    "passed": Telling(gettext_noop("%(name)s moved no dragon."), gettext_noop("passed")),
    "walked": Telling(
        gettext_noop("%(dragon)s walked from %(start)s to %(end)s."),
        gettext_noop("%(dragon)s %(start)s → %(end)s"),
    ),
    "attacked": Telling(
        gettext_noop(
            "%(dragon)s from %(start)s attacked %(target)s on %(end)s, now at level %(left)d."
        ),
        gettext_noop("%(dragon)s %(start)s ⚔️ %(end)s: %(effect)s"),
    ),
    "reborn": Telling(
        gettext_noop("The dragon on %(square)s was reborn as %(dragon)s."),
        gettext_noop("%(square)s is reborn as %(dragon)s"),
    ),
    "gave": Telling(gettext_noop("The dragon on %(square)s gave up a level.")),
    "fused": Telling(
        gettext_noop("The dragon on %(square)s fused into %(dragon)s."),
        gettext_noop("%(square)s fuses to %(dragon)s"),
    ),
    "grew": Telling(
        gettext_noop("The dragon on %(square)s grew to %(dragon)s."),
        gettext_noop("%(square)s grows to %(dragon)s"),
    ),
}


def element_name(element: Element) -> str:
    return str(ELEMENT_NAMES[element])


def side_name(side: Side) -> str:
    return gettext("South") if side is Side.SOUTH else gettext("North")


def piece(element: str, level: int) -> str:
    """A card or a dragon."""
    return f"{element_name(Element(element))} {level}"


def round_and_side(turn: int) -> tuple[int, Side]:
    """The board shows rounds, so that is how players know a turn."""
    return (turn + 1) // 2, Side((turn + 1) % 2)


def _growth(settings: Settings) -> str:
    return "Without limit" if settings.rules is CLASSIC else f"Up to level {settings.growth_cap}"


class DuelWording(Wording):
    def endings(self) -> dict[str, Ending]:
        """Only as a record names them. `verdict` tells a match's own, with its numbers."""
        named = {
            "five_towers": (gettext("Won outright, with all five."), "All five"),
            "towers": (gettext("Won at the count."), "More at the count"),
            "levels": (gettext("Won on total levels."), "Higher levels"),
            "draw": (gettext("The match was drawn."), "Draw"),
            "resign": (gettext("Won by resignation."), "Resign"),
            "forfeit": (gettext("Won on time."), "Forfeit"),
            ABORTED: (gettext("The match was aborted, and no one paid."), "Aborted"),
        }
        own = {reason: Ending(words, words, label) for reason, (words, label) in named.items()}
        return super().endings() | own

    def numbered_moment(self, number: int) -> str:
        shown, side = round_and_side(number)
        return gettext("Round %(number)d, %(side)s") % {"number": shown, "side": side_name(side)}

    def event_templates(self) -> dict[str, str]:
        return super().event_templates() | {kind: each.sentence for kind, each in EVENTS.items()}

    def event_template(self, event: Event) -> str:
        if "blow" in event and not event["blow"][1]:
            return gettext("%(dragon)s from %(start)s destroyed %(target)s on %(end)s.")
        return super().event_template(event)

    def event_facts(self, event: Event) -> dict[str, Any]:
        facts = {key: piece(*event[key]) for key in ("dragon", "target") if key in event}
        if "card" in event:
            facts["card"] = piece(*CARDS[event["card"]])
        if "element" in event:
            facts["element"] = element_name(Element(event["element"]))
        if "blow" in event:
            facts["left"] = event["blow"][1]
        return facts

    def rate_rows(self, rules: Mapping[str, Any]) -> list[tuple[str, str]]:
        settings = Settings.from_json(rules)
        return [
            *super().rate_rows(rules),
            ("A five-tower win", f"×{rules['five_towers']}"),
            ("Length", "Quick game" if settings.is_quick else "Full game"),
            ("Rule set", "Classic" if settings.rules is CLASSIC else "Standard"),
            ("Rounds", f"Up to {settings.card_rounds} with cards, then {settings.arena_rounds}"),
            ("Towers raise a dragon", _growth(settings)),
        ]

    def goal(self, rules: Mapping[str, Any]) -> str:
        if Settings.from_json(rules).rules is CLASSIC:
            return gettext("Summon dragons with your cards, and hold more towers than your rival.")
        return gettext("Summon dragons and walk them to the towers for seals. Most seals wins.")

    def rules_note(self, rules: Mapping[str, Any]) -> str:
        if Settings.from_json(rules).rules is CLASSIC:
            return gettext("Classic rules: a tower counts only while its dragon stands on it.")
        return gettext("Capturing a tower gains its seal for good. Seals are what is counted.")

    def record_words(self) -> dict[str, str]:
        return super().record_words() | {
            **{each.value: element_name(each) for each in ELEMENTS},
            "take": pgettext("move", "Take"),
            "draw": pgettext("move", "Draw"),
            "claim": pgettext("move", "Claim"),
            "call": pgettext("move", "Call"),
            "summon": pgettext("move", "Summon"),
            "discard": pgettext("move", "Discard"),
            "pass": pgettext("move", "Pass"),
            "resign": pgettext("move", "Resign"),
            "top_level": gettext("Highest level"),
            "dealt": gettext("Triples dealt"),
            "card_rounds": gettext("Rounds with cards"),
            "arena_rounds": gettext("Rounds after the cards"),
            "growth_cap": gettext("Growth limit"),
            "five_towers": gettext("Multiple for all five"),
        }
