"""The parts of a message."""

import hashlib
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from importlib.metadata import version
from itertools import pairwise
from typing import NamedTuple

from django.utils import translation


class Button(NamedTuple):
    label: str
    data: str = ""
    url: str = ""
    # Has the player pick a chat, and types the bot's name and this there.
    query: str | None = None


# As a button's `data`, opens its `url` as a Mini App. For a private chat only.
WEB_APP = "web_app"

Keyboard = Sequence[Sequence[Button]]


def button(label: str, verb: str, *words: object) -> Button:
    """Every member can read a button's data, so it holds nothing secret."""
    return Button(label, ":".join(map(str, (verb, *words))))


def rows(buttons: Iterable[Button], width: int) -> list[list[Button]]:
    """As few rows as `width` allows, and as even as may be."""
    listed = list(buttons)
    count = math.ceil(len(listed) / width)
    edges = [math.ceil(row * len(listed) / (count or 1)) for row in range(count + 1)]
    return [listed[start:end] for start, end in pairwise(edges)]


def start_link(bot_name: str, payload: str) -> str:
    return f"https://t.me/{bot_name}?start={payload}"


def digest(*facts: object) -> str:
    """Names something in the active language by all that it depends on."""
    named = ascii((translation.get_language(), facts))
    return hashlib.blake2s(named.encode(), digest_size=16).hexdigest()


@dataclass(frozen=True)
class Picture:
    """Drawn only when Telegram does not have it yet."""

    key: str
    draw: Callable[[], bytes] = field(compare=False)
    # The same for everyone, so worth remembering by its file id.
    shared: bool = False
    # What to write in its place where photos are forbidden.
    in_words: Callable[[], str] = field(default=str, compare=False)


# File ids are stored, and a later release may draw the same picture differently.
RELEASE = version("dragonbowl")


def shared_picture(draw: Callable[..., bytes], *facts: object) -> Picture:
    return Picture(digest(RELEASE, draw.__name__, facts), lambda: draw(*facts), shared=True)


class Document(NamedTuple):
    name: str
    content: bytes


class Holds(NamedTuple):
    """How long a call or question holds: until the match, the turn or the time is over."""

    match_id: int | None = None
    last_turn: int | None = None
    at_most: timedelta | None = None


@dataclass(frozen=True)
class Screen:
    # Telegram's HTML. Build it with `text.fill`, which escapes what players wrote.
    text: str
    buttons: Keyboard = ()
    picture: Picture | None = None
    document: Document | None = None
    # Opens the reply box of the member who is mentioned or replied to.
    asks_reply: bool = False
    # Screens with the same frame differ too little to spend a message on.
    frame: str = ""
    # Set for a message that is to be taken down afterwards.
    holds: Holds | None = None
    # One more row of buttons would push its picture off a phone.
    full: bool = False
    # Puts the picture right above the buttons, where no length of text can push it off a phone.
    caption_above: bool = False
