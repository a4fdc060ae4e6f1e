"""Buttons that carry a table's or a direct duel's terms."""

from django.utils.translation import gettext

from bot.ui.screen import Button, Holds, Screen, button
from bot.ui.text import fill
from core.games.policy import Terms
from core.games.registry import policy_of
from core.matches.rematches import overflows
from core.models import Match


def length_of(quick: bool) -> str:
    return "quick" if quick else "full"


def is_quick(word: str) -> bool | None:
    """None if the word is no length."""
    return {"quick": True, "full": False}.get(word)


def length_button(match: Match) -> Button:
    quick = policy_of(match.game).variant(match.rules).quick
    other = gettext("⇄ Make it a full game") if quick else gettext("⇄ Make it a quick game")
    return button(other, "length", match.pk, length_of(not quick))


def opening_button(label: str, terms: Terms) -> Button:
    # Cut to fit a button's data. What was out of range still is.
    numbers = ["" if number is None else min(number, 10**9) for number in (terms.rate, terms.clock)]
    rest = length_of(terms.quick), *numbers, *["classic"] * terms.classic
    return button(label, "open", terms.game, terms.computer, *rest)


def with_terms(label: str, verb: str, terms: Terms) -> Button:
    # Cut to fit a button's data. What was out of range still is.
    clock = "" if terms.clock is None else min(terms.clock, 10**9)
    length = length_of(terms.quick)
    return button(label, verb, terms.game, "", length, "", clock, "classic" * terms.classic)


def people_buttons(terms: Terms) -> list[list[Button]]:
    """The ways to play a person from private chat."""
    return [
        [with_terms(gettext("🔗 Invite a friend"), "invite", terms)],
        [with_terms(gettext("🔎 Find an opponent"), "find", terms)],
    ]


def second_table(match: Match) -> list[Button]:
    """It opens one on the same terms, or takes a seat at it, as a rematch would."""
    return [button(gettext("➕ Second table"), "rematch", match.pk)] if overflows(match) else []


def offer_screen(match: Match) -> Screen:
    text = fill(gettext("This table is full, but there can be a second one."))
    return Screen(text, [second_table(match)], holds=Holds(match.pk))
