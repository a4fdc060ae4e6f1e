"""Changing a sent message: editing, deleting and pinning."""

from collections.abc import Callable
from dataclasses import replace

from bot.practice.api import access, content
from bot.practice.api.params import Params
from bot.practice.chats import Chat, Json, Message
from bot.practice.errors import NOT_MODIFIED, bad_request
from bot.practice.files import Kind, Upload
from bot.practice.world import World

DELETE_WITHIN = 48 * 60 * 60

Change = Callable[[World, Params, Message], Message]


def new_text(world: World, params: Params, message: Message) -> Message:
    if message.file:
        raise bad_request("there is no text in the message to edit")
    text, entities = content.text(world, params)
    return replace(message, text=text, entities=entities)


def new_caption(world: World, params: Params, message: Message) -> Message:
    if not message.file:
        raise bad_request("there is no caption in the message to edit")
    text, entities = content.caption(world, params)
    return replace(message, text=text, entities=entities, caption_above=params.flag(content.ABOVE))


def new_media(world: World, params: Params, message: Message) -> Message:
    media = params.part("media")
    if media.text("type") not in ("photo", "document"):
        raise bad_request("can't parse InputMedia: type is unsupported")
    kind: Kind = "photo" if media.text("type") == "photo" else "document"
    if kind == "photo":
        access.check_photos(world, world.chat(message.chat_id))
    source = media.file("media")
    if message.receiver and isinstance(source, Upload) and not world.ephemeral.edit_takes_upload:
        raise bad_request("a new file can't be uploaded to an ephemeral message")
    text, entities = content.caption(world, media)
    file, above = world.files.receive(kind, source), media.flag(content.ABOVE)
    return replace(message, text=text, entities=entities, file=file, caption_above=above)


def same_content(world: World, params: Params, message: Message) -> Message:
    return message


def edit(world: World, params: Params, change: Change, *, ephemeral: bool = False) -> Json | bool:
    chat = access.writable_chat(world, params)
    old = _find(chat, params, ephemeral)
    if old is None:
        raise bad_request("message to edit not found")
    if old.sender is not world.bot or old.force_reply:
        raise bad_request("message can't be edited")
    # An edit that names no keyboard takes the old one away.
    new = replace(
        change(world, params, old), keyboard=content.keyboard(params, chat.type == "private")
    )
    if new == old:
        raise bad_request(NOT_MODIFIED)
    access.spend(world, new)
    new = world.store(chat, replace(new, edits=old.edits + 1, edited_at=world.now()))
    return ephemeral or world.json(new)


def delete(world: World, params: Params, *, ephemeral: bool = False) -> bool:
    chat = access.writable_chat(world, params)
    message = _find(chat, params, ephemeral)
    if message is None:
        raise bad_request("message to delete not found")
    allowed = message.sender is world.bot or chat.type == "private" or chat.is_admin(world.bot)
    if not allowed or world.now() - message.date > DELETE_WITHIN:
        raise bad_request("message can't be deleted")
    del chat.messages[message.key]
    return True


def _find(chat: Chat, params: Params, ephemeral: bool) -> Message | None:
    key = -params.number("ephemeral_message_id") if ephemeral else params.number("message_id")
    message = chat.messages.get(key)
    receiver = message.receiver.id if message and message.receiver else None
    return (
        message if receiver == (params.number("receiver_user_id") if ephemeral else None) else None
    )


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
