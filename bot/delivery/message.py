"""A message ready to go: worded, drawn and addressed."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from bot.ui.screen import Document, Keyboard
from bot.ui.text import CAPTION_LIMIT, cut, escaped, plain


class Lane(NamedTuple):
    """Messages that go out one at a time: a chat's, or one member's ephemeral ones in it."""

    chat_id: int
    receiver: int = 0


@dataclass(frozen=True)
class OutgoingMessage:
    lane: Lane
    text: str = field(repr=False)
    buttons: Keyboard = field(default=(), repr=False)
    topic: int | None = None
    # New bytes, or the id of a file that Telegram has.
    photo: bytes | str | None = field(default=None, repr=False)
    # The key under which to remember the photo's file id.
    share_as: str = ""
    # An edit that leaves the photo as it is.
    keeps_photo: bool = False
    document: Document | None = field(default=None, repr=False)
    asks_reply: bool = False
    reply_to: int | None = None
    edits: int | None = None
    # The message that this one takes the place of.
    replaces: int | None = None
    silent: bool = False
    # The tap, or the ephemeral command, that allows an ephemeral message.
    tap_id: str = ""
    command_id: int | None = None
    # Set to pin or unpin the message that `edits` names, in place of editing it.
    pin: bool | None = None
    caption_above: bool = False

    def plainer(self) -> Self:
        """Without what Telegram may have objected to: markup, length and links."""
        kept = [[each for each in row if not each.url] for row in self.buttons]
        text = escaped(cut(plain(self.text), CAPTION_LIMIT))
        return replace(self, text=text, buttons=[row for row in kept if row])


class Receipt(NamedTuple):
    message_id: int
    file_id: str = ""
    # Whether its chat's message ids count that chat's messages alone.
    in_order: bool = False
