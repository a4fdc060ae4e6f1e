"""Pins. In a group a bot needs to be an admin with that right, whatever members may do."""

from bot.practice.api import access
from bot.practice.api.params import Params
from bot.practice.chats import Chat, Message
from bot.practice.errors import bad_request
from bot.practice.world import World


def pin(world: World, params: Params) -> bool:
    chat, message = _pinnable(world, params, "pin")
    # Telegram does not say whether the line that announces a pin counts, so here it does.
    access.spend(world, message)
    chat.pinned = [*(each for each in chat.pinned if each != message.id), message.id]
    line = Message(
        chat.id,
        world.bot,
        service={"pinned_message": world.json(message)},
        thread=message.thread,
        silent=params.flag("disable_notification"),
    )
    # One of the few messages of its own of which a bot is told.
    world.updates.push("message", world.json(world.post(chat, line)), lane=chat.id)
    return True


def unpin(world: World, params: Params) -> bool:
    """Without an id, it takes off the newest pin, whoever made it."""
    pinned = access.writable_chat(world, params).pinned
    chat, message = _pinnable(world, params, "unpin", max(pinned, default=0))
    chat.pinned = [each for each in chat.pinned if each != message.id]
    return True


def _pinnable(world: World, params: Params, verb: str, usual: int = 0) -> tuple[Chat, Message]:
    chat = access.writable_chat(world, params)
    message = chat.messages.get(params.number("message_id") or usual)
    if message is None or message.receiver:
        raise bad_request(f"message to {verb} not found")
    if chat.type != "private" and not (chat.is_admin(world.bot) and chat.bot_has_pin_right):
        raise bad_request("not enough rights to manage pinned messages in the chat")
    return chat, message
