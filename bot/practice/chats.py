"""The people, chats, messages and taps of the stand-in."""

from dataclasses import dataclass, field
from typing import Any, Literal

from bot.practice.entities import Entity, to_html
from bot.practice.files import File

Json = dict[str, Any]
Status = Literal["creator", "administrator", "member", "left", "kicked"]
ADMINS = ("creator", "administrator")


@dataclass(eq=False)
class User:
    id: int
    name: str
    language_code: str | None = None
    username: str | None = None
    last_name: str | None = None
    is_bot: bool = False


@dataclass
class Topic:
    name: str
    closed: bool = False


@dataclass(frozen=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    web_app: str | None = None
    switch_inline_query: str | None = None


Keyboard = tuple[tuple[Button, ...], ...]


@dataclass(frozen=True)
class Message:
    """A message at one moment. An edit makes a new one, so an old one still has old buttons."""

    chat_id: int
    sender: User
    text: str = ""  # or the caption
    id: int = 0  # 0 when ephemeral
    date: float = 0
    entities: tuple[Entity, ...] = ()
    file: File | None = None
    keyboard: Keyboard = ()
    force_reply: bool = False
    placeholder: str = ""
    reply_to: int | None = None
    thread: int | None = None  # the forum topic
    reply_thread: int | None = None  # the first message of a chain of replies
    receiver: User | None = None  # the one member who sees an ephemeral message or command
    ephemeral_id: int | None = None
    anonymous: bool = False
    service: Json | None = None
    silent: bool = False
    edits: int = 0
    edited_at: float | None = None
    caption_above: bool = False
    inline_id: str | None = None  # set if a member sent it through the bot's inline mode

    @property
    def key(self) -> int:
        """Its place in `Chat.messages`; ephemeral messages have ids of their own."""
        return -self.ephemeral_id if self.ephemeral_id else self.id

    @property
    def html(self) -> str:
        return to_html(self.text, self.entities)

    @property
    def photo(self) -> bytes | None:
        return self.file.content if self.file and self.file.kind == "photo" else None

    @property
    def document(self) -> File | None:
        return self.file if self.file and self.file.kind == "document" else None

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    def button(self, label: str) -> Button:
        """The button with this label, or else the only one whose label holds it."""
        found = [button for button in self.buttons if button.text == label][:1]
        found = found or [button for button in self.buttons if label in button.text]
        if len(found) != 1:
            labels = [button.text for button in self.buttons]
            raise LookupError(f"{len(found)} buttons match {label!r} among {labels}")
        return found[0]


@dataclass(eq=False)
class Chat:
    """A group, or the private chat of the user with the same id."""

    id: int
    type: Literal["private", "group", "supergroup"]
    title: str = ""
    is_forum: bool = False
    members: dict[int, Status] = field(default_factory=dict, repr=False)
    topics: dict[int, Topic] = field(default_factory=dict, repr=False)
    messages: dict[int, Message] = field(default_factory=dict, repr=False)
    last_id: int = 0
    last_ephemeral_id: int = 0
    photos_allowed: bool = True
    migrated_to: int | None = None
    bot_has_pin_right: bool = True  # if it is an admin
    pinned: list[int] = field(default_factory=list, repr=False)

    def has(self, user: User) -> bool:
        return self.members.get(user.id) in (*ADMINS, "member")

    def is_admin(self, user: User) -> bool:
        return self.members.get(user.id) in ADMINS


@dataclass(frozen=True)
class Answer:
    text: str = ""
    show_alert: bool = False
    url: str | None = None


@dataclass(eq=False)
class Tap:
    """A press of a button. `answer` is filled in when the bot answers."""

    id: str
    user: User
    chat_id: int
    data: str
    tapped_at: float
    answer: Answer | None = None
    answered_at: float | None = None


@dataclass(frozen=True)
class Call:
    """One Bot API call. `status` is 0 when the server was unreachable."""

    method: str
    chat_id: int | None
    params: Json
    status: int
    time: float
    uploaded: bool = False
    error: str | None = None
    fault: str | None = None
