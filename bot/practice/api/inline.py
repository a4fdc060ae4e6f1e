"""Answers to inline queries, and prepared messages. Neither can upload a file."""

import re
import secrets

from bot.practice.api import content
from bot.practice.api.params import Params
from bot.practice.chats import Button, Json
from bot.practice.errors import TOO_OLD, bad_request
from bot.practice.inline import Cached, InlineAnswer, InlineResult, Prepared
from bot.practice.world import BOT_USERNAME, World

MOST_RESULTS = 50
USUAL_CACHE_TIME = 300
PREPARED_FOR = 10 * 60
CHAT_KINDS = ("user", "bot", "group", "channel")


def answer_query(world: World, params: Params) -> bool:
    button, parts = _button(params.part("button")), params.parts("results")
    if len(parts) > MOST_RESULTS:
        raise bad_request("too many inline query results specified")
    answer = InlineAnswer(tuple(_result(world, part) for part in parts), button)
    if len({part.text("id") for part in parts}) < len(parts):
        raise bad_request("RESULT_ID_DUPLICATE")
    world.inline.forget_expired(world.now())
    query = world.inline.queries.get(params.text("inline_query_id"))
    if query is None or query.answer:
        raise bad_request(TOO_OLD)
    query.answer = answer
    seconds = params.get("cache_time", int)
    until = world.now() + (USUAL_CACHE_TIME if seconds is None else seconds)
    reader = query.user.id if params.flag("is_personal") else None
    world.inline.cache[query.text, reader] = Cached(answer, until)
    return True


def prepare(world: World, params: Params) -> Json:
    user = world.users.get(params.number("user_id"))
    if user is None:
        raise bad_request("user not found")
    kinds = frozenset(kind for kind in CHAT_KINDS if params.flag(f"allow_{kind}_chats"))
    if not kinds:
        raise bad_request("at least one chat type must be allowed")
    result = _result(world, params.part("result"))
    if not world.inline.on:
        raise bad_request("BOT_INLINE_DISABLED")
    world.inline.forget_expired(world.now())
    prepared_id, until = secrets.token_urlsafe(12), world.now() + PREPARED_FOR
    world.inline.prepared[prepared_id] = Prepared(user, result, kinds, until)
    return {"id": prepared_id, "expiration_date": int(until)}


def _button(params: Params) -> Button | None:
    if not params.values:
        return None
    payload = params.text("start_parameter")
    if not payload:
        raise bad_request("can't use empty start_parameter")
    if len(payload) > 64:
        raise bad_request("too long start_parameter specified")
    if not re.fullmatch(r"[\w-]+", payload, re.ASCII):
        raise bad_request("unallowed characters in start_parameter are used")
    return Button(params.text("text"), url=f"https://t.me/{BOT_USERNAME}?start={payload}")


def _result(world: World, params: Params) -> InlineResult:
    if not 0 < len(params.text("id").encode()) <= 64:
        raise bad_request("RESULT_ID_INVALID" if params.text("id") else "RESULT_ID_EMPTY")
    title, file = params.text("title"), None
    if params.text("type") == "photo":
        file = world.files.receive("photo", params.text("photo_file_id"))
        text, entities = content.caption(world, params)
    elif params.text("type") == "article":
        if not title:
            raise bad_request("ARTICLE_TITLE_EMPTY")
        message = params.part("input_message_content")
        text, entities = content.text(world, message, "message_text")
    else:
        raise bad_request("can't parse inline query result: type is unsupported")
    keyboard = content.keyboard(params)
    return InlineResult(title, params.text("description"), text, entities, file, keyboard)
