"""The two ways for a bot to get its updates."""

import re

import httpx

from bot.practice import api_json
from bot.practice.api.params import Params
from bot.practice.chats import Json
from bot.practice.errors import OTHER_POLLER, WEBHOOK_ACTIVE, bad_request, conflict
from bot.practice.webhook import Webhook, is_loopback
from bot.practice.world import World

LONGEST_POLL = 50
LONGEST_SECRET = 256


async def get_updates(world: World, params: Params) -> list[Json]:
    updates = world.updates
    with world.lock:
        if world.webhook:
            raise conflict(WEBHOOK_ACTIVE)
        _allow(world, params)
        offset = params.number("offset")
        limit = min(max(params.number("limit") or 100, 1), 100)
        limit, timeout = updates.pace_poll(offset, limit, params.number("timeout"))
        updates.confirm(offset)
        poller = _end_polls(world)

    def over() -> bool:
        return updates.any() or updates.poller != poller or world.closed or world.faults.unreachable

    await updates.bell.until(over, min(timeout, LONGEST_POLL))
    if updates.poller != poller:
        raise conflict("terminated by setWebhook request" if world.webhook else OTHER_POLLER)
    return [pending.body for pending in updates.batch(limit)]


def set_webhook(world: World, params: Params) -> bool:
    url, secret = params.text("url"), params.text("secret_token")
    if url:
        world.updates.pace_webhook()
    if url and not _is_local(url):
        raise bad_request("bad webhook: the stand-in delivers to loopback addresses only")
    if len(secret) > LONGEST_SECRET:
        raise bad_request("secret token is too long")
    if not re.fullmatch(r"[A-Za-z0-9_-]*", secret):
        raise bad_request("secret token contains unallowed characters")
    connections = min(max(params.number("max_connections") or 40, 1), 100)
    _allow(world, params)
    delete_webhook(world, params)
    if url:
        world.webhook = Webhook(url, secret, connections, world.updates, world.faults)
        _end_polls(world)
        world.webhook.start()
    return True


def delete_webhook(world: World, params: Params) -> bool:
    if world.webhook:
        world.webhook.stop()
    world.webhook = None
    if params.flag("drop_pending_updates"):
        world.updates.clear()
    return True


def get_webhook_info(world: World, params: Params) -> Json:
    info = {"url": "", "has_custom_certificate": False, "pending_update_count": len(world.updates)}
    if webhook := world.webhook:
        date, message = webhook.last_error or (None, None)
        info |= {"url": webhook.url, "max_connections": webhook.connections}
        info |= api_json.present(last_error_date=date, last_error_message=message)
    return info | api_json.present(allowed_updates=world.updates.allowed)


def _allow(world: World, params: Params) -> None:
    if (allowed := params.get("allowed_updates", list)) is not None:
        world.updates.allowed = allowed


def _end_polls(world: World) -> int:
    world.updates.poller += 1
    world.updates.bell.ring()
    return world.updates.poller


def _is_local(url: str) -> bool:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        return False
    return parsed.scheme in ("http", "https") and is_loopback(parsed.host)
