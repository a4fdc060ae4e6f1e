"""Reading what follows /tournament: a kind, a quick game, a clock and when it starts."""

import re
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import get_language, gettext

from bot.features.lobby.terms import read_terms
from bot.features.seasons.dates import WEEKDAYS
from bot.features.tournaments.start_time import split_start
from bot.ui.refusals import UserError
from bot.ui.text import name_of
from core.games.policy import Terms
from core.models import Tournament

_VIETNAMESE = {
    Tournament.Kind.KNOCKOUT: r"\b(?:(?:đấu|dau) )?lo[aạ]i tr[uự]c ti[eế]p\b",
    Tournament.Kind.LEAGUE: r"\b(?:(?:đấu|dau) )?v[oò]ng tr[oò]n\b",
}
_KINDS = {
    kind: re.compile(f"{spelling}|{_VIETNAMESE[kind]}")
    for kind, spelling in (
        (Tournament.Kind.KNOCKOUT, r"\b(?:knock-? ?out|ko|cup)\b|勝ち抜き戦?|トーナメント"),
        (Tournament.Kind.LEAGUE, r"\b(?:league|round[- ]?robin)\b|リーグ戦?|総当たり戦?"),
    )
}
_WEEKLY = re.compile(
    r"\b(?:weekly|every week|(?:h[aàằ]ng|m[oỗ]i) tu[aầ]n)\b|毎週"
    rf"|\b(?:every|m[oỗ]i) (?={'|'.join(WEEKDAYS)})"
)


class Wish(NamedTuple):
    kind: Tournament.Kind
    terms: Terms
    starts_at: datetime | None
    weekly: bool = False


def read_wish(game: str, words: list[str], now: datetime) -> Wish:
    """`words` are already folded, and `now` is in the group's time zone."""
    try:
        return _read(game, " ".join(words), now)
    except UserError as cause:
        command = "/tournament knockout quick 2m 20:00"
        example = gettext("Example: %(command)s") % {"command": command}
        raise UserError(f"{cause} {example}") from None


def _read(game: str, text: str, now: datetime) -> Wish:
    kinds = [kind for kind, spelling in _KINDS.items() if spelling.search(text)]
    if len(kinds) != 1:
        raise UserError(gettext("Say which it is: knockout or league."))
    vietnamese = get_language() == "vi" or bool(re.search(_VIETNAMESE[kinds[0]], text))
    text, weekly = _WEEKLY.subn(" ", _KINDS[kinds[0]].sub(" ", text))
    text, starts_at = split_start(text, now, vietnamese)
    if weekly and not starts_at:
        raise UserError(gettext("A weekly tournament needs a starting time."))
    unread = gettext("I do not understand “%(word)s”.") % {"word": name_of(text)}
    try:
        terms = read_terms(game, text.split())
    except UserError:
        raise UserError(unread) from None
    if replace(terms, clock=None, quick=False) != Terms(game):
        takes = gettext("A tournament takes only “quick”, a clock with its unit, and a time.")
        raise UserError(f"{unread} {takes}")
    return Wish(kinds[0], terms, starts_at, bool(weekly))
