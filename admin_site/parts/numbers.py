"""Reads the numbers that people type or paste into a search box."""

import re

from django.utils import translation

from core.games.registry import POLICIES

with translation.override(None):
    _GAMES = [
        str(word) for each in POLICIES.values() for word in (each.name, each.presentation.title)
    ]
# The other words that pages and the bot print before a number.
SYNONYMS = {
    **{word.lower(): "match" for word in _GAMES},
    "ban": "sanction",
    "warning": "sanction",
    "audit entry": "entry",
}
# What follows a comma or a dot, as in "Match #85, round 2", is left aside.
NUMBERED = re.compile(r"([a-z ]*?) ?(#?)(\d{1,18})(?: ?[,·] .*|\.)?")
OWN = "#"


def number_in(text: str) -> int | None:
    """For "12", "#12" or a chat's "-100123", if it fits a database's integer."""
    found = re.fullmatch(r"#?(-?\d{1,18})", text)
    return int(found[1]) if found else None


def numbered(text: str) -> tuple[str, int]:
    """("match", 85) for "Match #85", (OWN, 85) for "#85", and ("", 0) for other words."""
    found = NUMBERED.fullmatch(" ".join(text.lower().split()))
    if not found:
        return "", 0
    word, sign, number = found.groups()
    return SYNONYMS.get(word, word) or sign, int(number)
