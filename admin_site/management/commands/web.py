from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.conf import settings

from admin_site.running import preparation, routes, web
from admin_site.running.role import RoleCommand


class Command(RoleCommand):
    help = (
        "Runs the staff site, replays, live boards and the webhook. Run as many copies as you like."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="default: this machine only")

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        listener = stack.enter_context(web.listen(options["host"], options["port"]))
        preparation.check_database()
        web.allow_host(options["host"])
        token, api_url = settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL
        boards = stack.enter_context(routes.mini_app(token, api_url))
        app = stack.enter_context(routes.public(web.staff_site(), *boards.routes))
        stack.enter_context(web.running(app, listener, on_end, [boards.run]))
        self.say(f"Web admin: {settings.PUBLIC_URL or web.root(listener)}/admin/")
