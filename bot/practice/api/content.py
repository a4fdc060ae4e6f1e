"""The text and buttons of a message, checked as Telegram checks them."""

from bot.practice.api.markup import is_link, parse_html
from bot.practice.api.params import Params
from bot.practice.chats import Button, Keyboard
from bot.practice.entities import Entity, finish, units
from bot.practice.errors import bad_request
from bot.practice.world import World

MOST_IN_ROW = 8
MOST_BUTTONS = 100
ABOVE = "show_caption_above_media"

Formatted = tuple[str, tuple[Entity, ...]]


def text(world: World, params: Params, name: str = "text") -> Formatted:
    words, entities = _formatted(world, params, name, "entities")
    if not words:
        raise bad_request("message text is empty")
    if units(words) > 4096:
        raise bad_request("message is too long")
    return words, entities


def caption(world: World, params: Params) -> Formatted:
    words, entities = _formatted(world, params, "caption", "caption_entities")
    if units(words) > 1024:
        raise bad_request("message caption is too long")
    return words, entities


def keyboard(params: Params, private: bool = False) -> Keyboard:
    rows = params.part("reply_markup").get("inline_keyboard", list) or []
    buttons = [[_button(part) for part in Params({"row": row}).parts("row")] for row in rows]
    sizes = [len(row) for row in buttons]
    # Telegram may quietly cut an oversized keyboard instead; refusing shows the mistake.
    if sum(sizes) > MOST_BUTTONS or max(sizes, default=0) > MOST_IN_ROW:
        raise bad_request("reply markup is too long")
    if not private and any(button.web_app for row in buttons for button in row):
        raise bad_request("BUTTON_TYPE_INVALID")
    return tuple(tuple(row) for row in buttons if row)


def _button(params: Params) -> Button:
    label, data, url = params.text("text"), params.text("callback_data"), params.text("url")
    if not label:
        raise bad_request('can\'t parse inline keyboard button: Field "text" must be non-empty')
    if not (data or url) and (app := params.part("web_app").text("url")):
        if not (app.startswith("https://") and is_link(app)):
            cause = "Only HTTPS links are allowed"
            raise bad_request(f"inline keyboard button Web App URL '{app}' is invalid: {cause}")
        return Button(label, style=params.get("style", str), web_app=app)
    if not (data or url) and (query := params.get("switch_inline_query", str)) is not None:
        return Button(label, style=params.get("style", str), switch_inline_query=query)
    if not data and not url:
        raise bad_request("text buttons are unallowed in the inline keyboard")
    if len(data.encode()) > 64:
        raise bad_request("BUTTON_DATA_INVALID")
    if url and not is_link(url):
        raise bad_request("BUTTON_URL_INVALID")
    return Button(label, None if url else data, url or None, params.get("style", str))


def _formatted(world: World, params: Params, name: str, entities_name: str) -> Formatted:
    words, mode = params.text(name), params.text("parse_mode").lower()
    if mode == "html":
        words, entities = parse_html(words)
    elif mode:
        raise bad_request("unsupported parse_mode")
    else:
        entities = [_entity(part) for part in params.parts(entities_name)]
    # A mention of someone whom Telegram does not know is left as plain words.
    known = [e for e in entities if e.user_id is None or e.user_id in world.users]
    return finish(words, known)


def _entity(params: Params) -> Entity:
    return Entity(
        params.text("type"),
        params.number("offset"),
        params.number("length"),
        params.get("url", str),
        params.part("user").get("id", int),
        params.number("unix_time") if params.text("type") == "date_time" else None,
        params.text("date_time_format") if params.text("type") == "date_time" else None,
    )
