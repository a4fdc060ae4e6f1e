"""python-telegram-bot, callable from a test without `await`."""

import asyncio
import io
import threading
from contextlib import contextmanager

import pytest
from PIL import Image
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest
from telegram.request import HTTPXRequest


class Client:
    def __init__(self, bot, loop):
        self._bot = bot
        self._loop = loop

    def begin(self, method, *args, **kwargs):
        call = getattr(self._bot, method)(*args, **kwargs)
        return asyncio.run_coroutine_threadsafe(call, self._loop)

    def __getattr__(self, method):
        return lambda *args, **kwargs: self.begin(method, *args, **kwargs).result(60)


@contextmanager
def connected(token, url):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    request = HTTPXRequest(connection_pool_size=4, read_timeout=30, connect_timeout=30)
    bot = Bot(token, base_url=f"{url}/bot", request=request, get_updates_request=request)
    client = Client(bot, loop)
    try:
        client.initialize()
        yield client
    finally:
        client.shutdown()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def refused(words, error=BadRequest):
    return pytest.raises(error, match=f"(?i){words}")


def picture(colour="red", size=(120, 80)):
    content = io.BytesIO()
    Image.new("RGB", size, colour).save(content, "PNG")
    return content.getvalue()


def keyboard(*rows):
    """Buttons whose data is their label."""
    return InlineKeyboardMarkup(
        [[InlineKeyboardButton(label, callback_data=label) for label in row] for row in rows]
    )


def only_for(tap):
    wanted = {"receiver_user_id": tap.user.id, "callback_query_id": tap.id}
    return {"ephemeral_message_parameters": wanted}
