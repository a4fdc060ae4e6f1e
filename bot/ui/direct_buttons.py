"""Buttons that carry a direct duel's terms, in the same order as those that open a table."""

from django.utils.translation import gettext

from bot.ui.screen import Button, button
from core.policies.terms import Terms


def with_terms(label: str, verb: str, terms: Terms) -> Button:
    # Cut to fit a button's data. What was out of range still is.
    clock = "" if terms.clock is None else min(terms.clock, 10**9)
    length = "quick" if terms.quick else "full"
    return button(label, verb, terms.game, "", length, "", clock, "classic" * terms.classic)


def people_buttons(terms: Terms) -> list[list[Button]]:
    """The ways to play a person from private chat."""
    return [
        [with_terms(gettext("🔗 Invite a friend"), "invite", terms)],
        [with_terms(gettext("🔎 Find an opponent"), "find", terms)],
    ]
