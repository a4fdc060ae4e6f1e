"""Reading what follows /tournament: a kind, a quick game, a clock and a starting time."""

import re
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from django.utils.translation import gettext

from bot.features.lobby.terms import read_terms
from bot.features.seasons.dates import split_date
from bot.ui.refusals import UserError
from bot.ui.text import name_of
from core.models import Tournament
from core.policies.terms import Terms

_KINDS = {
    Tournament.Kind.KNOCKOUT: re.compile(
        r"\b(?:knock-? ?out|ko|cup|(?:(?:đấu|dau) )?lo[aạ]i tr[uự]c ti[eế]p)\b"
        r"|勝ち抜き戦?|トーナメント"
    ),
    Tournament.Kind.LEAGUE: re.compile(
        r"\b(?:league|round[- ]?robin|(?:(?:đấu|dau) )?v[oò]ng tr[oò]n)\b|リーグ戦?|総当たり戦?"
    ),
}
_AT = r"(?:(?:at|l[uú]c) )"
_HALF = r" ?(?P<half>[ap])\.?m\b\.?"
# A bare "20h" is a clock.
_TIMES = [
    re.compile(spelling)
    for spelling in (
        rf"{_AT}?\b(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))?{_HALF}",
        rf"{_AT}?(?<!\d)(?P<hour>\d\d?):(?P<minute>\d\d)(?![\d:])",
        rf"{_AT}(?P<hour>\d\d?)(?:[h.](?P<minute>\d\d)?)?(?!\S)",
        r"(?<!\d)(?P<hour>\d\d?)時(?!間)(?:(?P<minute>\d\d?)分)?(?:から)?",
    )
]
_NEAR_DAYS = {
    0: re.compile(r"\b(?:today|tonight|h[oô]m nay)\b|今日|今夜"),
    1: re.compile(r"\b(?:tomorrow|(?:ng[aà]y )?mai)\b|明日"),
}


class Wish(NamedTuple):
    kind: Tournament.Kind
    terms: Terms
    starts_at: datetime | None


def read_wish(game: str, words: list[str], now: datetime) -> Wish:
    """`words` are already folded, and `now` is in the group's time zone."""
    text = " ".join(words)
    kinds = [kind for kind, spelling in _KINDS.items() if spelling.search(text)]
    if len(kinds) != 1:
        raise _error(gettext("Say which it is: knockout or league."))
    text, starts_at = _split_start(_KINDS[kinds[0]].sub(" ", text), now)
    rest = text.split()
    try:
        terms = read_terms(game, rest)
    except UserError:
        raise _not_understood(rest) from None
    if replace(terms, clock=None, quick=False) != Terms(game):
        raise _error(gettext("A tournament takes only “quick”, a clock with its unit, and a time."))
    return Wish(kinds[0], terms, starts_at)


def _split_start(text: str, now: datetime) -> tuple[str, datetime | None]:
    """With no day, it is the next time that clocks show it."""
    found = next(filter(None, (spelling.search(text) for spelling in _TIMES)), None)
    if found is None:
        return text, None
    hour, half = int(found["hour"]), found.groupdict().get("half")
    try:
        at = time(hour % 12 + 12 * (half == "p") if half else hour, int(found["minute"] or 0))
    except ValueError:
        raise _not_understood([found[0]]) from None
    before, day = _split_day(text[: found.start()], now.date())
    after, day = (text[found.end() :], day) if day else _split_day(text[found.end() :], now.date())
    day = day or now.date() + timedelta(days=at <= now.time())
    return f"{before} {after}", datetime.combine(day, at, now.tzinfo)


def _split_day(text: str, today: date) -> tuple[str, date | None]:
    for days, spelling in _NEAR_DAYS.items():
        if spelling.search(text):
            return spelling.sub(" ", text), today + timedelta(days=days)
    text, day = split_date(text.rstrip(" ,"), today)
    return text.removesuffix(" on"), day


def _not_understood(words: list[str]) -> UserError:
    return _error(gettext("I do not understand “%(word)s”.") % {"word": name_of(" ".join(words))})


def _error(cause: str) -> UserError:
    example = gettext("Example: %(command)s") % {"command": "/tournament knockout quick 2m 20:00"}
    return UserError(f"{cause} {example}")
