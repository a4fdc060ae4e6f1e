"""What the commands for the separate roles have in common."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from telegram.error import InvalidToken

from admin_site.running import preparation
from admin_site.troubles import token_trouble


class RoleCommand(BaseCommand):
    """Runs until Ctrl-C or SIGTERM, or until a part of it dies."""

    requires_system_checks = []

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        """Puts the role's parts on the stack. A part that ends by itself calls `on_end`."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        stop = preparation.Stop()
        # Taps and clocks must not wait long behind a thread that draws or thinks.
        sys.setswitchinterval(0.001)
        try:
            with ExitStack() as stack:
                self.start(stack, stop.set, **options)
                connection.close()
                stop.wait()
        except InvalidToken:
            raise CommandError(token_trouble()) from None
        if not stop.asked:
            raise CommandError("A part of this process has died: see the log above.")

    def need_redis(self) -> None:
        if not settings.REDIS_URL:
            raise CommandError(
                "A separate worker and beat talk through Redis: "
                "set REDIS_URL, or run everything with `dragonbowl serve`."
            )
        preparation.check_broker()

    def say(self, line: str | None) -> None:
        if line:
            self.stdout.write(line)
            self.stdout.flush()
