"""The HTML parse mode. A browser's parser forgives what Telegram refuses, so this is its own."""

import re

from bot.practice.entities import TAG_OF, Entity, units
from bot.practice.errors import ApiError, bad_request

_TYPE_OF = {tag: kind for kind, tag in TAG_OF.items()} | {
    "strong": "bold",
    "em": "italic",
    "ins": "underline",
    "strike": "strikethrough",
    "del": "strikethrough",
    "span": "spoiler",
    "a": "text_link",
    "tg-emoji": "custom_emoji",
    "tg-time": "date_time",
}
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([\w.-]+)))?""")
_START = re.compile(rf"<[^\s>]+((?:{_ATTRIBUTE.pattern})*)\s*>")
_END = re.compile(r"</([^\s>]*)\s*>")
_NAME = re.compile(r"<([^\s>]*)")
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot)|#(\d{1,7})|#x([0-9a-fA-F]{1,6}))(?:;|\b)")
_NAMED = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}


def parse_html(source: str) -> tuple[str, list[Entity]]:
    """Split HTML into plain text and entities, or raise "can't parse entities"."""
    text: list[str] = []
    entities: list[Entity] = []
    opened: list[tuple[str, dict[str, str], int]] = []
    at = size = 0
    while True:
        tag_at = source.find("<", at)
        text.append(_unescape(source[at:] if tag_at < 0 else source[at:tag_at]))
        size += units(text[-1])
        if tag_at < 0:
            break
        if source.startswith("</", tag_at):
            at = _end_tag(source, tag_at, opened[-1][0] if opened else None)
            name, attributes, start = opened.pop()
            if entity := _entity(name, attributes, start, size - start):
                entities.insert(0, entity)
        else:
            name, attributes, at = _start_tag(source, tag_at)
            opened.append((name, attributes, size))
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return "".join(text), entities


def _start_tag(source: str, at: int) -> tuple[str, dict[str, str], int]:
    name = next(_NAME.finditer(source, at))[1].lower()
    if name not in _TYPE_OF:
        raise _unparsable(f'Unsupported start tag "{name}" {_where(source, at)}')
    tag = _START.match(source, at)
    if not tag:
        raise _unparsable(f"Unclosed start tag {_where(source, at)}")
    attributes = {key: _unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag[1])}
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable(f'Tag "span" must have class "tg-spoiler" {_where(source, at)}')
    return name, attributes, tag.end()


def _end_tag(source: str, at: int, expected: str | None) -> int:
    if expected is None:
        raise _unparsable(f"Unexpected end tag {_where(source, at)}")
    tag = _END.match(source, at)
    if not tag:
        raise _unparsable(f"Unclosed end tag {_where(source, at)}")
    if tag[1] and tag[1].lower() != expected:
        raise _unparsable(
            f'Unmatched end tag {_where(source, at)}, expected "</{expected}>", found "</{tag[1]}>"'
        )
    return tag.end()


def _entity(name: str, attributes: dict[str, str], offset: int, length: int) -> Entity | None:
    if name == "a":
        link = attributes.get("href", "")
        if user := re.fullmatch(r"tg://user\?id=([0-9]{1,16})", link):
            return Entity("text_mention", offset, length, user_id=int(user[1]))
        # Telegram keeps the words of a link that it cannot use.
        return Entity("text_link", offset, length, url=link) if is_link(link) else None
    if name == "tg-time":
        unix, style = attributes.get("unix", ""), attributes.get("format", "")
        if not (re.fullmatch("[0-9]{1,10}", unix) and re.fullmatch("[rR]|[tTdDwW]*", style)):
            raise _unparsable("Invalid date format used")
        return Entity("date_time", offset, length, unix_time=int(unix), date_time_format=style)
    if name == "blockquote" and "expandable" in attributes:
        return Entity("expandable_blockquote", offset, length)
    return None if name == "tg-emoji" else Entity(_TYPE_OF[name], offset, length)


def is_link(url: str) -> bool:
    return re.fullmatch(r"(?:https?://|tg://|t\.me/)\S+", url) is not None


def _unescape(text: str) -> str:
    return _REFERENCE.sub(_character, text)


def _character(reference: re.Match[str]) -> str:
    name, decimal, hexadecimal = reference.groups()
    if name:
        return _NAMED[name]
    code = int(decimal) if decimal else int(hexadecimal, 16)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else reference[0]


def _where(source: str, at: int) -> str:
    return f"at byte offset {len(source[:at].encode())}"


def _unparsable(reason: str) -> ApiError:
    return bad_request(f"can't parse entities: {reason}")
