"""The button beside a private chat's text field."""

from bot.practice.api.markup import is_link
from bot.practice.api.params import Params
from bot.practice.chats import Json
from bot.practice.errors import bad_request
from bot.practice.world import World

_EVERYONE = 0


def set_button(world: World, params: Params) -> bool:
    button, whose = _read(params), _whose(world, params)
    if button:
        world.menu_buttons[whose] = button
    else:
        world.menu_buttons.pop(whose, None)
    return True


def get_button(world: World, params: Params) -> Json:
    return shown_to(world, _whose(world, params))


def shown_to(world: World, user_id: int) -> Json:
    buttons = world.menu_buttons
    return buttons.get(user_id) or buttons.get(_EVERYONE) or {"type": "commands"}


def _read(params: Params) -> Json | None:
    """None for the default."""
    button = params.part("menu_button")
    kind = button.text("type") if "menu_button" in params.values else "default"
    if kind == "default":
        return None
    if kind == "commands":
        return {"type": kind}
    if kind != "web_app":
        raise bad_request("can't parse menu button: MenuButton has unsupported type")
    if button.get("web_app", dict) is None:
        raise bad_request("can't parse menu button: Can't find field \"web_app\"")
    text, url = button.text("text"), button.part("web_app").text("url")
    if not text:
        raise bad_request("menu button text must be non-empty")
    if not (url.startswith("https://") and is_link(url)):
        cause = "Only HTTPS links are allowed"
        raise bad_request(f"menu button Web App URL '{url}' is invalid: {cause}")
    return {"type": kind, "text": text, "web_app": {"url": url}}


def _whose(world: World, params: Params) -> int:
    if "chat_id" not in params.values:
        return _EVERYONE
    user_id = params.chat_id or 0
    if user_id <= 0:
        raise bad_request("invalid chat_id specified")
    if user_id not in world.users or world.users[user_id].is_bot:
        raise bad_request("user not found")
    return user_id
