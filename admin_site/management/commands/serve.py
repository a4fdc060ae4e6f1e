from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.utils.crypto import salted_hmac

from admin_site.environment import setting
from admin_site.running import preparation, routes, web, workers
from admin_site.running.role import RoleCommand
from bot import runtime
from bot.practice.app import build
from bot.practice.page.first_chats import practice_world
from bot.practice.telegram import Limits
from core.games.registry import POLICIES
from core.models import Role

PRACTICE_BOT_ID = 7_000_000_001
# If Telegram is slower than this, the site starts without waiting for it.
GREETING_SECONDS = 5


class Command(RoleCommand):
    help = "Runs everything in one process. With no TELEGRAM_BOT_TOKEN, it serves a practice chat."
    roles = list(Role)

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default=web.LOOPBACK[0], help="default: this machine only")

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        host = options["host"]
        if settings.PRACTICE and host not in web.LOOPBACK:
            raise CommandError(
                "The practice chat has no passwords, so it stays on this machine: "
                "leave out --host, or set TELEGRAM_BOT_TOKEN."
            )
        web.allow_host(host)
        listener = stack.enter_context(web.listen(host, options["port"]))
        preparation.check_broker()
        preparation.check_not_newer()
        call_command("migrate", verbosity=0, skip_checks=True)

        root = web.root(listener)
        token, api_url = settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL
        pacing = settings.TELEGRAM_PACING
        if settings.PRACTICE:
            # The same at every start, since it signs the login of each open board.
            secret = salted_hmac("practice token", "", algorithm="sha256").hexdigest()
            token, api_url = f"{PRACTICE_BOT_ID}:{secret}", root
        boards = stack.enter_context(routes.mini_app(token, api_url))
        site = stack.enter_context(routes.public(web.staff_site(), *boards.routes))
        if settings.PRACTICE:
            path = settings.DRAGONBOWL_HOME / "practice-chat"
            telegram = practice_world(token, path, None if pacing else Limits.lifted())
            site = web.beside(site, build(telegram))
            stack.enter_context(web.running(site, listener, on_end, [boards.run]))
            stack.callback(telegram.close)
        else:
            stack.enter_context(web.running(site, listener, on_end, [boards.run]))

        name = stack.enter_context(runtime.running(token, api_url, pacing, on_end))
        try:
            with suppress(TimeoutError):
                name.result(GREETING_SECONDS)
        except CancelledError:
            return
        stack.enter_context(workers.running(on_end))
        self._greet(root, name.result() if name.done() else None)

    def _greet(self, root: str, name: str | None) -> None:
        if settings.PRACTICE:
            self.say(f"No TELEGRAM_BOT_TOKEN is set, so here is a practice chat: {root}/")
            if setting("DATABASE_URL") or setting("REDIS_URL"):
                self.say(
                    "Practice has its own database, and leaves DATABASE_URL and REDIS_URL alone."
                )
        elif name:
            how = "listening by webhook" if settings.TELEGRAM_WEBHOOK else "polling Telegram"
            command = next(iter(POLICIES.values())).presentation.short_name
            # Telegram may not deliver a bare command in privacy mode.
            self.say(f"@{name} is {how}. Add it to a group, and send /{command}@{name}.")
        site = root if settings.PRACTICE else settings.PUBLIC_URL or root
        self.say(f"Web admin: {site}/admin/")
        self.say(preparation.make_first_admin())
        self.say("Ready. Stop with Ctrl-C.")
