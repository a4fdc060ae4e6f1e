from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.core.management.base import CommandError

from admin_site.running import preparation, workers
from admin_site.running.role import RoleCommand
from core.models import Role


class Command(RoleCommand):
    help = "Runs out clocks and plays the computer's turns. Run as many copies as you like."
    roles = [Role.WORKER]

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--queue", choices=workers.QUEUES, help="default: both")
        parser.add_argument(
            "--concurrency", type=int, default=1, metavar="N", help="threads for each queue"
        )

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        if options["concurrency"] < 1:
            raise CommandError("--concurrency must be 1 or more.")
        queues = [options["queue"]] if options["queue"] else workers.QUEUES
        self.need_redis()
        preparation.check_database()
        stack.enter_context(workers.working(queues, options["concurrency"], on_end))
        self.say(f"The worker is running, for: {', '.join(queues)}.")
