"""Each check only looks. None fetches updates, which would take them from a running bot."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DatabaseError, connection
from django.utils import timezone
from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from admin_site import errors, setting_mistakes
from admin_site.running import disk, preparation
from bot.client import Client
from bot.intake import webhook
from bot.ui.board_links import app_url
from core.health import heartbeats
from core.models import Role, Sanction
from core.people import bans, groups

RECENT = timedelta(minutes=5)


class Finding(NamedTuple):
    subject: str
    # None when an earlier failure keeps it from being checked.
    sound: bool | None
    text: str


def examine() -> Iterator[Finding]:
    yield from (Finding("settings", False, mistake) for mistake in setting_mistakes.found())
    yield from _telegram()
    yield (database := _database())
    yield _broker()
    if database.sound:
        yield _secret_key()
        yield _groups()
        yield from map(_role, (Role.BOT, Role.BEAT, Role.WORKER))
    else:
        yield from (Finding(role, None, "Needs the database.") for role in Role.values)


def _telegram() -> Iterator[Finding]:
    try:
        if not settings.TELEGRAM_BOT_TOKEN:
            raise CommandError("TELEGRAM_BOT_TOKEN is not set: get one from @BotFather (/newbot).")
        me, info = asyncio.run(_ask_telegram())
    except CommandError as error:
        yield Finding("token", False, str(error))
        yield Finding("webhook", None, "Needs the token.")
        return
    if me.can_join_groups:
        yield Finding("token", True, f"It is @{me.username}'s.")
    else:
        yield Finding("token", False, "The bot may not join groups: @BotFather, /setjoingroups.")
    yield _webhook(info)
    yield _live_board(me)
    yield _inline_mode(me)


def _inline_mode(me: User) -> Finding:
    if me.supports_inline_queries:
        return Finding("inline", True, f"Typing @{me.username} in any chat offers an invitation.")
    step = "@BotFather, /setinline, and restart the bot"
    return Finding("inline", True, f"Off. For Share, and invitations from any chat: {step}.")


def _live_board(me: User) -> Finding:
    """Play in the chat is complete without it, so no step that is left is a fault."""
    if not (url := app_url()):
        return Finding("board", True, "The live board is off: it needs an https PUBLIC_URL.")
    if me.has_main_web_app:
        return Finding("board", True, f"It opens in all chats, if @BotFather has {url} for it.")
    step = f"@BotFather, Bot Settings, Configure Mini App, give {url}, and restart the bot"
    return Finding("board", True, f"It opens in private chats only. For groups: {step}.")


async def _ask_telegram() -> tuple[User, WebhookInfo]:
    try:
        async with Client(settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL) as bot:
            return bot.bot, await bot.get_webhook_info()
    except InvalidToken:
        raise CommandError(errors.token_error()) from None
    except TelegramError as error:
        advice = "check the network and TELEGRAM_API_URL"
        raise CommandError(f"Cannot reach Telegram ({error}): {advice}.") from None


def _webhook(info: WebhookInfo) -> Finding:
    if info.url and not webhook.is_ours(info.url):
        # Its path may be another program's secret.
        origin = "/".join(info.url.split("/")[:3])
        fix = (
            "stop that program, then restart the bot"
            if settings.TELEGRAM_WEBHOOK
            else "stop that program, then run `dragonbowl doctor --delete-webhook`"
        )
        return Finding("webhook", False, f"Updates go to another program at {origin}: {fix}.")
    if not settings.TELEGRAM_WEBHOOK:
        left = "One is left from webhook mode: restart the bot, which removes it."
        return Finding("webhook", not info.url, left if info.url else "None, as polling needs.")
    if info.url != webhook.url():
        return Finding("webhook", False, "It is not set: start or restart the bot, which sets it.")
    failed_at = info.last_error_date
    if info.pending_update_count and failed_at and timezone.now() - failed_at < RECENT:
        return Finding(
            "webhook",
            False,
            f"Telegram cannot deliver ({info.last_error_message}): check that PUBLIC_URL reaches "
            "`dragonbowl web` over HTTPS, and that web has the bot's settings.",
        )
    return Finding("webhook", True, f"Set, with {info.pending_update_count} updates waiting.")


def _database() -> Finding:
    try:
        if full := disk.why_full():
            return Finding("database", False, f"{full}: free some space, or no move is stored.")
        preparation.check_database()
        preparation.check_encoding()
    except CommandError as error:
        return Finding("database", False, str(error))
    except DatabaseError as error:
        return Finding("database", False, errors.database_error(error))
    name = connection.settings_dict["NAME"]
    return Finding("database", True, f"{connection.display_name}, {name}, up to date, with room.")


def _broker() -> Finding:
    if not settings.REDIS_URL:
        return Finding("broker", True, "In memory, which is enough for `dragonbowl serve`.")
    answers = preparation.broker_answers()
    return Finding("broker", answers, "Redis answers." if answers else errors.broker_error())


def _secret_key() -> Finding:
    known = Sanction.objects.exclude(player__telegram_id=None).exclude(fingerprint="")
    latest = known.order_by("pk").values_list("player__telegram_id", "fingerprint").last()
    if latest and bans.fingerprint(latest[0] or 0) != latest[1]:
        advice = "give every role the SECRET_KEY that this database was used with"
        return Finding("key", False, f"The latest sanction was made with another key: {advice}.")
    return Finding("key", True, "Nothing stored was made with another SECRET_KEY.")


def _groups() -> Finding:
    if not settings.ALLOWED_GROUPS:
        return Finding("groups", True, "Any group may use the bot. ALLOWED_GROUPS limits that.")
    notes = [f"ALLOWED_GROUPS lists {len(settings.ALLOWED_GROUPS)}."]
    for chat_id in sorted(settings.ALLOWED_GROUPS, reverse=True):
        group = groups.at(chat_id).first()
        if group is None:
            notes.append(f"The bot has not met {chat_id}.")
        elif group.chat_id != chat_id:
            notes.append(f"{chat_id} is now {group.chat_id}.")
    return Finding("groups", True, " ".join(notes))


def _role(role: Role) -> Finding:
    at = heartbeats.last(role)
    seen = f"Last seen {(timezone.now() - at).total_seconds():.0f} s ago" if at else "Never seen"
    if heartbeats.is_alive(role):
        return Finding(role, True, f"{seen}.")
    if role == Role.WORKER and settings.REDIS_URL and not heartbeats.is_alive(Role.BEAT):
        return Finding(role, None, "Needs beat, whose tasks show that a worker is there.")
    command = role.value if settings.REDIS_URL else "serve"
    otherwise = (
        "its log says why it cannot hear, such as another program polling with this token"
        if role == Role.BOT
        else "check that it has the same DATABASE_URL and REDIS_URL"
    )
    return Finding(role, False, f"{seen}: start `dragonbowl {command}`. If it runs, {otherwise}.")
