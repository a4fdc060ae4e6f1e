"""New messages, and answers to taps."""

from bot.practice.api import access, content
from bot.practice.api.params import Params
from bot.practice.chats import Answer, Chat, Json, Message, User
from bot.practice.entities import units
from bot.practice.errors import TOO_OLD, bad_request
from bot.practice.files import Kind
from bot.practice.members import DEEP_LINK
from bot.practice.world import ANSWER_WITHIN, World


def send(world: World, params: Params, kind: Kind | None = None) -> Json:
    chat = access.writable_chat(world, params)
    if kind == "photo":
        access.check_photos(world, chat)
    text, entities = content.caption(world, params) if kind else content.text(world, params)
    replied = _replied(chat, params)
    markup = params.part("reply_markup")
    draft = Message(
        chat.id,
        world.bot,
        text,
        entities=entities,
        file=world.files.receive(kind, params.file(kind)) if kind else None,
        keyboard=content.keyboard(params, chat.type == "private"),
        force_reply=markup.flag("force_reply"),
        placeholder=markup.text("input_field_placeholder"),
        reply_to=replied.id if replied else None,
        thread=_topic(world, chat, params, replied),
        receiver=_receiver(world, chat, params),
        silent=params.flag("disable_notification"),
        caption_above=kind == "photo" and params.flag(content.ABOVE),
    )
    access.spend(world, draft)
    return world.json(world.post(chat, draft))


def show_action(world: World, params: Params) -> bool:
    """Such as "typing". It is refused where a message would be, and shown nowhere."""
    access.writable_chat(world, params)
    if params.text("action") not in ("typing", "upload_photo", "upload_document"):
        raise bad_request("wrong parameter action in request")
    return True


def answer_tap(world: World, params: Params) -> bool:
    tap = world.fresh_tap(params.text("callback_query_id"))
    if tap is None or tap.answer:
        raise bad_request(TOO_OLD)
    text, url = params.text("text"), params.text("url")
    if units(text) > 200:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and not ((link := DEEP_LINK.fullmatch(url)) and link[1]):
        raise bad_request("URL_INVALID")
    tap.answered_at = world.now()
    tap.answer = Answer(text, params.flag("show_alert"), url or None)
    return True


def _replied(chat: Chat, params: Params) -> Message | None:
    reply = params.part("reply_parameters")
    message_id = reply.number("message_id") or params.number("reply_to_message_id")
    if message_id <= 0:
        return None
    optional = any(part.flag("allow_sending_without_reply") for part in (reply, params))
    if message_id not in chat.messages and not optional:
        raise bad_request("message to be replied not found")
    return chat.messages.get(message_id)


def _topic(world: World, chat: Chat, params: Params, replied: Message | None) -> int | None:
    thread = params.number("message_thread_id") or (replied.thread if replied else None)
    if thread is None:
        return None
    if thread not in chat.topics:
        raise bad_request("message thread not found")
    if chat.topics[thread].closed and not chat.is_admin(world.bot):
        raise bad_request("TOPIC_CLOSED")
    return thread


def _receiver(world: World, chat: Chat, params: Params) -> User | None:
    wanted = params.part("ephemeral_message_parameters")
    if not wanted.values or world.ephemeral.support == "ignored":
        return None
    if world.ephemeral.support == "refused" or chat.type == "private":
        raise bad_request("ephemeral messages are not available in the chat")
    user = world.users.get(wanted.number("receiver_user_id"))
    if user is None or not chat.has(user):
        raise bad_request("user not found")
    tap = world.fresh_tap(wanted.text("callback_query_id"))
    invited = tap and tap.user is user and tap.chat_id == chat.id
    spent = tap and tap.answer and not world.ephemeral.answered_tap_serves
    command = chat.messages.get(-params.part("reply_parameters").number("ephemeral_message_id"))
    asked = command and command.sender is user and world.now() - command.date <= ANSWER_WITHIN
    if (spent or not invited) and not asked and not chat.is_admin(world.bot):
        raise bad_request(TOO_OLD)
    return user
