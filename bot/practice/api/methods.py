"""Every method that the stand-in knows."""

from collections.abc import Callable
from functools import partial

from bot.practice.api import editing, inline, menu_button, profile, receiving, sending
from bot.practice.api.params import Params
from bot.practice.errors import not_found
from bot.practice.world import World

_CHANGES = {
    "Text": editing.new_text,
    "Caption": editing.new_caption,
    "Media": editing.new_media,
    "ReplyMarkup": editing.same_content,
}
_METHODS: dict[str, Callable[[World, Params], object]] = {
    "getMe": profile.get_me,
    "setWebhook": receiving.set_webhook,
    "deleteWebhook": receiving.delete_webhook,
    "getWebhookInfo": receiving.get_webhook_info,
    "sendMessage": sending.send,
    "sendPhoto": partial(sending.send, kind="photo"),
    "sendDocument": partial(sending.send, kind="document"),
    "sendChatAction": sending.show_action,
    "answerCallbackQuery": sending.answer_tap,
    "answerInlineQuery": inline.answer_query,
    "savePreparedInlineMessage": inline.prepare,
    **{
        f"edit{prefix}Message{part}": partial(editing.edit, change=change, ephemeral=bool(prefix))
        for prefix in ("", "Ephemeral")
        for part, change in _CHANGES.items()
    },
    "deleteMessage": editing.delete,
    "deleteEphemeralMessage": partial(editing.delete, ephemeral=True),
    "pinChatMessage": editing.pin,
    "unpinChatMessage": editing.unpin,
    "getChat": profile.get_chat,
    "getChatMember": profile.get_member,
    "getChatAdministrators": profile.get_administrators,
    "setMyCommands": profile.set_commands,
    "deleteMyCommands": profile.set_commands,
    "getMyCommands": profile.get_commands,
    "setChatMenuButton": menu_button.set_button,
    "getChatMenuButton": menu_button.get_button,
    "setMyDescription": partial(profile.set_description, kind="description"),
    "getMyDescription": partial(profile.get_description, kind="description"),
    "setMyShortDescription": partial(profile.set_description, kind="short_description"),
    "getMyShortDescription": partial(profile.get_description, kind="short_description"),
}
_SPELLING = {name.lower(): name for name in [*_METHODS, "getUpdates"]}


def spelling(method: str) -> str:
    """Method names may come in any case; the log has them as Telegram's manual does."""
    return _SPELLING.get(method.lower(), method)


async def perform(world: World, method: str, params: Params) -> object:
    if method == "getUpdates":
        return await receiving.get_updates(world, params)
    if method not in _METHODS or ("Ephemeral" in method and world.ephemeral.support == "ignored"):
        raise not_found()
    with world.lock if method.startswith("get") else world.changing():
        return _METHODS[method](world, params)
