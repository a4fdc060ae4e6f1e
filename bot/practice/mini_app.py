"""Opening a Mini App as a Telegram client does: its query, and the `initData` that logs it in."""

import hmac
import json
import re
import time
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from bot.practice.api_json import present
from bot.practice.chats import Button, User
from bot.practice.world import BOT_USERNAME, World

MAIN_APP_LINK = re.compile(
    rf"https://t\.me/{BOT_USERNAME}\?startapp(?:=([\w-]{{0,512}}))?", re.ASCII
)


class Launch(NamedTuple):
    query: str
    init_data: str


def launch(world: World, user: User, button: Button) -> Launch:
    if button.web_app:
        return Launch(urlsplit(button.web_app).query, init_data(world, user))
    link = MAIN_APP_LINK.fullmatch(button.url or "")
    if not (link and world.main_app):
        raise ValueError("That button opens no Mini App.")
    return Launch(f"tgWebAppStartParam={link[1] or ''}", init_data(world, user, link[1]))


def init_data(
    world: World, user: User, start_param: str | None = None, auth_date: float | None = None
) -> str:
    private = world.chats.get(user.id)
    told = present(
        id=user.id,
        first_name=user.name,
        language_code=user.language_code,
        allows_write_to_pm=True if private and private.has(world.bot) else None,
    )
    fields = present(
        user=json.dumps(told, ensure_ascii=False, separators=(",", ":")),
        start_param=start_param,
        auth_date=int(auth_date or time.time()),
    )
    lines = "\n".join(f"{name}={fields[name]}" for name in sorted(fields))
    key = hmac.digest(b"WebAppData", world.token.encode(), "sha256")
    signed = fields | {"hash": hmac.digest(key, lines.encode(), "sha256").hex()}
    return urlencode(signed, quote_via=quote)
