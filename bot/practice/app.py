"""The ASGI application: the Bot API under `/bot<token>/`, the chat page under `/practice/`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.routing import Route
from starlette.types import ASGIApp

from bot.practice.api.endpoint import BotApi
from bot.practice.page.endpoints import Page
from bot.practice.telegram import Telegram


def build(telegram: Telegram) -> ASGIApp:
    """It needs no lifespan events, as long as whoever stops it calls `telegram.close()`."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        yield
        telegram.close()

    routes = [
        Route("/bot{token}/{method}", BotApi(telegram)),
        Page(telegram).mount("/practice"),
    ]
    return Starlette(routes=routes, lifespan=lifespan)
