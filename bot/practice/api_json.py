"""The Bot API's JSON for users, chats and messages."""

from collections.abc import Mapping

from bot.practice.chats import Button, Chat, Json, Message, Status, User
from bot.practice.entities import Entity
from bot.practice.files import File

_ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
)


def present(**fields: object) -> Json:
    """Telegram leaves out optional fields that are empty."""
    return {name: value for name, value in fields.items() if value}


def user_json(user: User) -> Json:
    return {"id": user.id, "is_bot": user.is_bot, "first_name": user.name} | present(
        last_name=user.last_name, username=user.username, language_code=user.language_code
    )


def chat_json(chat: Chat, users: Mapping[int, User]) -> Json:
    if chat.type == "private":
        user = users[chat.id]
        names = present(first_name=user.name, last_name=user.last_name, username=user.username)
    else:
        names = present(title=chat.title, is_forum=chat.is_forum)
    return {"id": chat.id, "type": chat.type} | names


def member_json(user: User, status: Status) -> Json:
    member: Json = {"status": status, "user": user_json(user)}
    if status == "creator":
        member["is_anonymous"] = False
    elif status == "administrator":
        member |= dict.fromkeys(_ADMIN_RIGHTS, True)
        member |= {"is_anonymous": False, "can_be_edited": False}
    elif status == "kicked":
        member["until_date"] = 0
    return member


def button_json(button: Button) -> Json:
    if button.switch_inline_query is not None:
        return {"text": button.text, "switch_inline_query": button.switch_inline_query}
    return present(
        text=button.text,
        callback_data=button.data,
        url=button.url,
        style=button.style,
        web_app=button.web_app and {"url": button.web_app},
    )


def message_json(
    message: Message, chat: Chat, users: Mapping[int, User], *, nested: bool = False
) -> Json:
    entities = [_entity_json(entity, users) for entity in message.entities]
    rows = [[button_json(button) for button in row] for row in message.keyboard]
    receiver = message.receiver
    if receiver is message.sender:
        # An ephemeral command.
        receiver = next(user for user in users.values() if user.is_bot)
    body: Json = {
        "message_id": message.id,
        "from": user_json(message.sender),
        "chat": chat_json(chat, users),
        "date": int(message.date),
    }
    body |= present(
        sender_chat=message.anonymous and body["chat"],
        message_thread_id=message.thread or message.reply_thread,
        is_topic_message=message.thread is not None,
        edit_date=int(message.edited_at or 0),
        reply_markup=rows and {"inline_keyboard": rows},
        ephemeral_message_id=message.ephemeral_id,
        via_bot=message.inline_id and next(user_json(u) for u in users.values() if u.is_bot),
        receiver_user=receiver and user_json(receiver),
    )
    if message.file:
        body |= _file_json(message.file) | present(
            caption=message.text,
            caption_entities=entities,
            show_caption_above_media=message.caption_above,
        )
    else:
        body |= present(text=message.text, entities=entities)
    # In a topic, a message that answers nothing is a reply to the topic's first message.
    replied = chat.messages.get(message.reply_to or message.thread or 0)
    if replied and not nested and replied.id != message.id:
        body["reply_to_message"] = message_json(replied, chat, users, nested=True)
    return body | (message.service or {})


def _entity_json(entity: Entity, users: Mapping[int, User]) -> Json:
    user = users.get(entity.user_id or 0)
    place = {"type": entity.type, "offset": entity.offset, "length": entity.length}
    if entity.type == "date_time":
        return place | {"unix_time": entity.unix_time, "date_time_format": entity.date_time_format}
    return place | present(url=entity.url, user=user and user_json(user))


def _file_json(file: File) -> Json:
    body = {"file_id": file.id, "file_unique_id": file.id[-25:], "file_size": file.size}
    if file.kind == "photo":
        return {"photo": [body | {"width": file.width, "height": file.height}]}
    return {"document": body | {"file_name": file.name}}
