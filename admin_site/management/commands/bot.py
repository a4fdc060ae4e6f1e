from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from admin_site.running import preparation
from admin_site.running.role import RoleCommand
from bot import runtime
from core.games.covers import warm_up
from core.models import Role


class Command(RoleCommand):
    help = "Hears from Telegram and answers it. A second copy stands by."
    roles = [Role.BOT]

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        token, api_url = settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL
        if not token:
            raise CommandError("The bot needs TELEGRAM_BOT_TOKEN: get one from @BotFather.")
        preparation.check_database()
        warm_up()
        name = stack.enter_context(
            runtime.running(token, api_url, settings.TELEGRAM_PACING, on_end)
        )
        name.add_done_callback(self._greet)

    def _greet(self, name: Future[str]) -> None:
        if not name.cancelled():
            self.say(f"@{name.result()} is running.")
