"""What the commands that keep running have in common."""

import gc
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.utils.translation import trans_real
from telegram.error import InvalidToken

from admin_site import setting_mistakes
from admin_site.errors import token_error
from admin_site.logs import log_crashes
from admin_site.running import preparation, routes, web
from core.games.registry import POLICIES
from core.models import Role

# Python's 700 would have the collector run several times in each move.
YOUNG_OBJECTS = 10_000
TEXTS_KEPT = 2000


class RoleCommand(BaseCommand):
    """Runs until Ctrl-C or SIGTERM, or until a part of it dies."""

    requires_system_checks = []
    # Whose needs the private readiness check looks at, beside the database.
    roles: Sequence[Role] = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--metrics-port", type=int, metavar="N", help="serve /metrics, /healthz and /readyz"
        )
        parser.add_argument(
            "--metrics-host", default="127.0.0.1", metavar="H", help="default: this machine only"
        )

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        """Puts the role's parts on the stack. A part that ends by itself calls `on_end`."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        stop = preparation.Stop()
        log_crashes()
        for mistake in setting_mistakes.found():
            self.stderr.write(f"Warning: {mistake}")
        # Taps and clocks must not wait long behind a thread that draws or thinks.
        sys.setswitchinterval(0.001)
        # Before anything is served, so that no match is opened while it looks ready and is not.
        for policy in POLICIES.values():
            policy.prepare_computer()
        try:
            with ExitStack() as stack:
                if options["metrics_port"] is not None:
                    address = options["metrics_host"], options["metrics_port"]
                    listener = stack.enter_context(web.listen(*address, "--metrics-port"))
                self.start(stack, stop.set, **options)
                if options["metrics_port"] is not None:
                    private = stack.enter_context(routes.private(self.roles))
                    stack.enter_context(web.running(private, listener, stop.set))
                connection.close()
                _remember_translations()
                # Modules and classes never die, and walking them would stall every thread.
                gc.freeze()
                gc.set_threshold(YOUNG_OBJECTS)
                stop.wait()
        except InvalidToken:
            raise CommandError(token_error()) from None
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


def _remember_translations() -> None:
    """Django searches several catalogues for each text, a tenth of the work of a screen."""
    for language, _ in settings.LANGUAGES:
        words: Any = trans_real.translation(language)
        words.gettext = lru_cache(TEXTS_KEPT)(words.gettext)
