"""Where the bot may write, and what it costs."""

from bot.practice.api.params import Params
from bot.practice.chats import Chat, Message
from bot.practice.errors import bad_request, forbidden
from bot.practice.world import World


def known_chat(world: World, params: Params) -> Chat:
    if not params.values.get("chat_id"):
        raise bad_request("chat_id is empty")
    chat = world.chats.get(params.chat_id or 0)
    if chat and chat.type == "private":
        return chat
    if chat is None or world.bot.id not in chat.members:
        raise bad_request("chat not found")
    if chat.migrated_to:
        raise bad_request(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to
        )
    if not chat.has(world.bot):
        raise forbidden(f"bot was kicked from the {chat.type} chat")
    return chat


def writable_chat(world: World, params: Params) -> Chat:
    chat = known_chat(world, params)
    if world.bot.id not in chat.members:
        raise forbidden("bot can't initiate conversation with a user")
    if not chat.has(world.bot):
        raise forbidden("bot was blocked by the user")
    return chat


def check_photos(world: World, chat: Chat) -> None:
    if not chat.photos_allowed and not chat.is_admin(world.bot):
        raise bad_request("not enough rights to send photos to the chat")


def spend(world: World, message: Message) -> None:
    """Count a send or an edit toward the rate limits."""
    free = message.receiver and not world.ephemeral.counts_toward_limit
    world.throttle.spend(world.limits, None if free else message.chat_id, world.now())
