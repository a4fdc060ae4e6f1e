"""Reading a rate, a clock and the rest from what follows the command that opens a table."""

import re
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.routing.parsing import unaccented
from bot.ui.refusals import UserError
from bot.ui.text import name_of
from core.games.policy import Terms

# Vietnamese is listed without accents, as many type it; accents are taken off before looking.
_UNITS = {
    word: seconds
    for seconds, words in (
        (1, "s sec secs second seconds 秒 秒間 giay"),
        (60, "m min mins minute minutes 分 分間 p ph phut"),
        (3600, "h hr hrs hour hours 時間 gio tieng"),
        (86400, "d day days 日 日間 ngay"),
    )
    for word in words.split()
}
_PIECE = re.compile(r"(?P<number>[0-9]+(?:[.,][0-9]+)*)|[^\s0-9]+")
_WHOLE = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL = re.compile(r"[0-9]+[.,][0-9]{1,2}")
# Far beyond any rate or clock, and short of what would be slow to read.
_LONGEST_NUMBER = 24


def read_terms(game: str, words: list[str]) -> Terms:
    """`words` are already folded."""
    found: dict[str, Any] = {}
    last_unit = 0
    pieces = list(_PIECE.finditer(" ".join(words)))
    while pieces:
        piece = pieces.pop(0)
        if piece["number"]:
            unit = _UNITS.get(unaccented(pieces[0][0])) if pieces else None
            pieces = pieces[1:] if unit else pieces
            term, value = "clock" if unit else "rate", _amount(game, piece[0], unit)
            # "1m 30s" is one clock.
            if unit and unit < last_unit and value < last_unit:
                value += found.pop("clock")
            last_unit = unit or 0
        elif meaning := FRONTENDS[game].term_words.get(unaccented(piece[0])):
            term, value = meaning
        else:
            typed = next(word for word in words if piece[0] in word)
            raise _error(game, gettext("I do not understand “%(word)s”."), typed)
        if found.setdefault(term, value) != value:
            twice = {
                "rate": gettext("That is two rates: a clock needs a unit (s, m, h or d)."),
                "clock": gettext("That is two clocks: give one."),
                "computer": gettext("That is two levels: give one."),
            }
            raise _error(game, twice[term])
    return Terms(game, **found)


def example_command(game: str) -> str:
    frontend = FRONTENDS[game]
    return f"/{frontend.presentation.short_name} {frontend.example_terms}"


def _amount(game: str, number: str, unit: int | None) -> int:
    if len(number) <= _LONGEST_NUMBER:
        if _WHOLE.fullmatch(number):
            return int(re.sub("[.,]", "", number)) * (unit or 1)
        if unit and _DECIMAL.fullmatch(number):
            seconds = Fraction(number.replace(",", ".")) * unit
            if seconds.denominator == 1:
                return int(seconds)
        raise _error(game, gettext("“%(word)s” is not a whole number."), number)
    raise _error(game, gettext("“%(word)s” is far too large."), number)


def _error(game: str, cause: str, word: str = "") -> UserError:
    example = gettext("Example: %(command)s") % {"command": example_command(game)}
    return UserError(f"{cause % {'word': name_of(word, 20)}} {example}")
