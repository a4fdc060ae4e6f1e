"""What inline mode keeps: queries, their answers, and messages prepared for a Mini App."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.practice.chats import Button, Keyboard, User
from bot.practice.entities import Entity
from bot.practice.files import File


@dataclass(frozen=True)
class InlineResult:
    title: str
    description: str
    text: str
    entities: tuple[Entity, ...]
    file: File | None
    keyboard: Keyboard


class InlineAnswer(NamedTuple):
    results: tuple[InlineResult, ...]
    # Above the results. It opens the bot's private chat.
    button: Button | None


@dataclass(eq=False)
class InlineQuery:
    """What a member typed after the bot's name. `answer` is filled in when the bot answers."""

    id: str
    user: User
    chat_id: int
    text: str
    expires_at: float
    answer: InlineAnswer | None = None


class Cached(NamedTuple):
    answer: InlineAnswer
    expires_at: float


class Prepared(NamedTuple):
    user: User
    result: InlineResult
    # Of "user", "bot", "group" and "channel".
    chat_kinds: frozenset[str]
    expires_at: float


@dataclass
class Inline:
    # Whether the owner has turned it on in BotFather.
    on: bool = False
    queries: dict[str, InlineQuery] = field(default_factory=dict)
    # By the query's text, and its user if the answer was personal.
    cache: dict[tuple[str, int | None], Cached] = field(default_factory=dict)
    prepared: dict[str, Prepared] = field(default_factory=dict)

    def forget_expired(self, now: float) -> None:
        self.queries = {key: each for key, each in self.queries.items() if each.expires_at > now}
        self.cache = {key: each for key, each in self.cache.items() if each.expires_at > now}
        self.prepared = {key: each for key, each in self.prepared.items() if each.expires_at > now}
