from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from admin_site.running import preparation, workers
from admin_site.running.role import RoleCommand
from core.models import Role


class Command(RoleCommand):
    help = "Finds the matches that are due and hands them to workers. A second copy does no harm."
    roles = [Role.BEAT]

    def start(self, stack: ExitStack, on_end: Callable[[], None], **options: Any) -> None:
        self.need_redis()
        preparation.check_database()
        stack.enter_context(workers.beating(on_end))
        self.say("Beat is running.")
