"""Writing messages: markup that escapes players' words, their names, and Telegram's limits."""

import html
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from django.conf import settings
from django.utils.safestring import SafeString
from django.utils.translation import gettext, pgettext

from core.models import Player, Seat
from core.people import namesakes

CAPTION_LIMIT = 1024
TEXT_LIMIT = 4096
ANSWER_LIMIT = 200
NAME_LIMIT = 32

_TAG = re.compile(r"<[^>]*>")
# Controls, and the marks that would turn the rest of a line round.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
# Telegram would make a link of a name such as "@someone" or "/leave".
_LINKABLE = re.compile(r"(?<!\S)([@/])(?=\w)")
_NUMBERED = re.compile(r"(.*?)( #[0-9]{1,10})?", re.DOTALL)


def escaped(value: object) -> SafeString:
    return value if isinstance(value, SafeString) else SafeString(html.escape(str(value), False))


def fill(template: str, /, **facts: object) -> SafeString:
    """Fills a trusted template, which may hold markup, with facts that may not."""
    safe = {name: fact if type(fact) is int else escaped(fact) for name, fact in facts.items()}
    return SafeString(template % safe if facts else template)


def joined(parts: Iterable[object], between: str = "\n") -> SafeString:
    """Empty parts are left out."""
    return SafeString(between.join(escaped(part) for part in parts if part))


def clauses(parts: Iterable[object]) -> SafeString:
    return joined(parts, pgettext("between the clauses of a sentence", ", "))


def paragraphs(*parts: object) -> SafeString:
    return joined(parts, "\n\n")


def tagged(tag: str, content: object) -> SafeString:
    return SafeString(f"<{tag}>{escaped(content)}</{tag}>" if content else "")


def plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup))


def length(text: str) -> int:
    """As Telegram counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "surrogatepass")[: 2 * (limit - 1)]
    return kept.decode("utf-16-le", "ignore") + "…"


def tidy(name: str) -> str:
    return " ".join(_CONTROLS.sub(" ", unicodedata.normalize("NFC", name)).split())


def name_of(
    who: Seat | Player | str, limit: int = NAME_LIMIT, among: Sequence[Seat | Player] = ()
) -> str:
    """Plain text, short enough for a line and harmless to its neighbours.

    It is told apart from any namesake `among` these people or, for a seat, at its table.
    """
    if isinstance(who, str):
        parts = _NUMBERED.fullmatch(who)
        assert parts, "the pattern takes any text"
        return _harmless(parts[1], limit) + (parts[2] or "")
    # A seat knows how much of the name its match shows.
    who = _seat_of(who, among) or who
    others = among or (who.match.seated if isinstance(who, Seat) else ())
    return names_of([who, *others], limit)[0]


def _seat_of(who: Seat | Player, among: Sequence[Seat | Player]) -> Seat | None:
    seats = (each for each in among if isinstance(each, Seat))
    return next((s for s in seats if isinstance(who, Player) and s.player_id == who.pk), None)


def names_of(people: Sequence[Seat | Player], limit: int = NAME_LIMIT) -> list[str]:
    marks = namesakes.marks(people, lambda name: _shortened(name, limit))
    names = (_harmless(namesakes.unnumbered(who), limit) for who in people)
    return [name + mark for name, mark in zip(names, marks, strict=True)]


@lru_cache(maxsize=4096)
def _shortened(name: str, limit: int) -> str:
    return cut(tidy(name), limit)


@lru_cache(maxsize=4096)
def _harmless(name: str, limit: int) -> str:
    name = _LINKABLE.sub("\\1\u2060", _shortened(name, limit))
    right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if right_to_left else name


def mention(player: Player, among: Sequence[Seat | Player] = ()) -> SafeString:
    seat = _seat_of(player, among)
    # A link would lead a stranger to their profile.
    linked = player.telegram_id and not (seat and seat.match.venue.among_strangers)
    link = '<a href="tg://user?id=%(id)d">%(name)s</a>' if linked else "%(name)s"
    return fill(link, id=player.telegram_id or 0, name=name_of(player, among=among))


@lru_cache
def language_of(code: str | None) -> str:
    """The language of ours that suits a Telegram user's language tag."""
    language = (code or "").partition("-")[0].lower()
    return language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


def worthless_line() -> str:
    return fill(gettext("Points are just for fun: they cannot be bought, given or cashed out."))
