import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from socket import socket
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from telegram.error import InvalidToken

from admin_site.environment import setting
from admin_site.running import preparation, web, workers
from admin_site.troubles import token_trouble
from bot import thread
from bot.practice.app import build
from bot.practice.scene import practice_world
from bot.practice.telegram import Limits

LOOPBACK = ("127.0.0.1", "localhost", "::1")
EVERY_ADDRESS = ("0.0.0.0", "::")
PRACTICE_BOT_ID = 7_000_000_001
# If Telegram is slower than this, the site starts without waiting for it.
GREETING_SECONDS = 5


class Command(BaseCommand):
    help = "Runs everything in one process. With no TELEGRAM_BOT_TOKEN, it serves a practice chat."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default=LOOPBACK[0], help="default: this machine only")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if settings.PRACTICE and host not in LOOPBACK:
            raise CommandError(
                "The practice chat has no passwords, so it stays on this machine: "
                "leave out --host, or set TELEGRAM_BOT_TOKEN."
            )
        if host not in LOOPBACK and not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else host)
        stop = preparation.stop_signal()
        # The computer thinks in this process too, and taps must not wait long for their turn.
        sys.setswitchinterval(0.001)
        try:
            with web.listen(host, port) as listener, ExitStack() as stack:
                preparation.check_broker()
                call_command("migrate", verbosity=0, skip_checks=True)
                if self._start(stack, listener, stop.set):
                    stop.wait()
        except InvalidToken:
            raise CommandError(token_trouble()) from None

    def _start(self, stack: ExitStack, listener: socket, on_failure: Callable[[], None]) -> bool:
        host, port = listener.getsockname()[:2]
        root = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        token, api_url = settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL
        pacing = settings.TELEGRAM_PACING
        if settings.PRACTICE:
            token, api_url = f"{PRACTICE_BOT_ID}:{secrets.token_urlsafe(26)}", root
            path = settings.DRAGONBOWL_HOME / "practice-chat"
            telegram = practice_world(token, path, None if pacing else Limits.lifted())
            stack.enter_context(
                web.running(web.beside(web.staff_site(), build(telegram)), listener)
            )
            stack.callback(telegram.close)
        else:
            stack.enter_context(web.running(web.staff_site(), listener))

        name = stack.enter_context(thread.running(token, api_url, pacing, on_failure))
        try:
            with suppress(TimeoutError):
                name.result(GREETING_SECONDS)
        except CancelledError:
            return False
        stack.enter_context(workers.running())

        if settings.PRACTICE:
            self._say(f"No TELEGRAM_BOT_TOKEN is set, so here is a practice chat: {root}/")
            if setting("DATABASE_URL") or setting("REDIS_URL"):
                self._say(
                    "Practice has its own database, and leaves DATABASE_URL and REDIS_URL alone."
                )
        elif name.done():
            self._say(f"@{name.result()} is polling Telegram. Add it to a group, and send /dice.")
        self._say(f"Web admin: {root}/admin/")
        self._say(preparation.make_first_admin())
        self._say("Ready. Stop with Ctrl-C.")
        connection.close()
        return True

    def _say(self, line: str | None) -> None:
        if line:
            self.stdout.write(line)
            self.stdout.flush()
