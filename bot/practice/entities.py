"""Formatted text as Telegram keeps it: plain text, and entities measured in UTF-16 units."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

TAG_OF = {
    "bold": "b",
    "italic": "i",
    "underline": "u",
    "strikethrough": "s",
    "spoiler": "tg-spoiler",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "expandable_blockquote": "blockquote expandable",
}
_AUTOMATIC = re.compile(
    r"(?P<url>\b(?:https?://|t\.me/)[^\s<>\"]*[^\s<>\".,:;!?)])"
    r"|(?P<bot_command>(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>]))"
    r"|(?P<mention>(?<![\w@])@[A-Za-z0-9_]{4,32}(?!\w))"
)
_OPAQUE = {"code", "pre", "text_link", "text_mention", "url", "bot_command", "mention"}


@dataclass(frozen=True)
class Entity:
    type: str
    offset: int
    length: int
    url: str | None = None
    user_id: int | None = None
    unix_time: int | None = None
    date_time_format: str | None = None

    @property
    def end(self) -> int:
        return self.offset + self.length


def units(text: str) -> int:
    """The length of a text as Telegram counts it: most emoji are two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def finish(text: str, entities: Iterable[Entity] = ()) -> tuple[str, tuple[Entity, ...]]:
    """Trim a text, and mark the commands, links and usernames in it, as the server does."""
    cut = units(text) - units(text.lstrip())
    text = text.strip()
    size = units(text)
    kept = []
    for entity in entities:
        start, end = max(entity.offset - cut, 0), min(entity.end - cut, size)
        if end > start:
            kept.append(replace(entity, offset=start, length=end - start))
    opaque = [entity for entity in kept if entity.type in _OPAQUE]
    for match in _AUTOMATIC.finditer(text):
        found = Entity(str(match.lastgroup), units(text[: match.start()]), units(match[0]))
        if not any(other.offset < found.end and found.offset < other.end for other in opaque):
            kept.append(found)
    return text, tuple(sorted(kept, key=lambda entity: (entity.offset, -entity.length)))


def to_html(text: str, entities: Iterable[Entity]) -> str:
    """The text in Telegram's HTML."""
    opening: dict[int, str] = {}
    closing: dict[int, str] = {}
    for entity in entities:
        link = f"tg://user?id={entity.user_id}" if entity.user_id else entity.url
        tag = f'a href="{html.escape(link)}"' if link else TAG_OF.get(entity.type)
        if entity.type == "date_time":
            tag = f'tg-time unix="{entity.unix_time}" format="{entity.date_time_format}"'
        if tag:
            opening[entity.offset] = opening.get(entity.offset, "") + f"<{tag}>"
            closing[entity.end] = f"</{tag.split()[0]}>" + closing.get(entity.end, "")
    pieces, at = [], 0
    for character in text:
        pieces += [closing.get(at, ""), opening.get(at, ""), html.escape(character, quote=False)]
        at += units(character)
    return "".join(pieces) + closing.get(at, "")
