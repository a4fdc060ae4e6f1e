"""Questions about chats, and the bot's own commands and descriptions."""

import re

from bot.practice import api_json
from bot.practice.api import access
from bot.practice.api.params import Params
from bot.practice.chats import ADMINS, Json
from bot.practice.errors import bad_request
from bot.practice.world import World

_LONGEST = {"description": 512, "short_description": 120}
_GIFTS = ("unlimited_gifts", "limited_gifts", "unique_gifts", "premium_subscription")


def get_me(world: World, params: Params) -> Json:
    return api_json.user_json(world.bot) | {
        "can_join_groups": True,
        "has_main_web_app": world.main_app,
        "can_read_all_group_messages": not world.privacy_mode,
        "supports_inline_queries": world.inline.on,
    }


def get_chat(world: World, params: Params) -> Json:
    return api_json.chat_json(access.known_chat(world, params), world.users) | {
        "accent_color_id": 0,
        "max_reaction_count": 11,
        "accepted_gift_types": dict.fromkeys((*_GIFTS, "gifts_from_channels"), False),
    }


def get_member(world: World, params: Params) -> Json:
    chat = access.known_chat(world, params)
    user = world.users.get(params.number("user_id"))
    if user is None:
        raise bad_request("user not found")
    # Telegram answers in some supergroups all the same, but promises it only to admins.
    if chat.type == "supergroup" and user is not world.bot and not chat.is_admin(world.bot):
        raise bad_request("CHAT_ADMIN_REQUIRED")
    return api_json.member_json(user, chat.members.get(user.id, "left"))


def get_administrators(world: World, params: Params) -> list[Json]:
    chat = access.known_chat(world, params)
    if chat.type == "private":
        raise bad_request("there are no administrators in the private chat")
    ranks = chat.members.items()
    return [api_json.member_json(world.users[user], rank) for user, rank in ranks if rank in ADMINS]


def set_commands(world: World, params: Params) -> bool:
    commands = params.parts("commands")
    if len(commands) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    for command in commands:
        if not re.fullmatch(r"[a-z0-9_]{1,32}", command.text("command")):
            raise bad_request("BOT_COMMAND_INVALID")
        if not 0 < len(command.text("description")) <= 256:
            raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    world.commands[_audience(params)] = [command.values for command in commands]
    return True


def get_commands(world: World, params: Params) -> list[Json]:
    return world.commands.get(_audience(params), [])


def set_description(world: World, params: Params, kind: str) -> bool:
    if len(params.text(kind)) > _LONGEST[kind]:
        raise bad_request(f"{kind.replace('_', ' ')} is too long")
    world.descriptions[kind, params.text("language_code")] = params.text(kind)
    return True


def get_description(world: World, params: Params, kind: str) -> Json:
    return {kind: world.descriptions.get((kind, params.text("language_code")), "")}


def _audience(params: Params) -> tuple[str, str]:
    scope = params.part("scope")
    words = [scope.text("type") or "default", scope.text("chat_id"), scope.text("user_id")]
    return " ".join(filter(None, words)), params.text("language_code")
