"""The stand-in, and a cluster whose database this process can fill and read."""

import gc
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from django.db import connection

from bot.practice.server import running
from bot.practice.telegram import Limits, Telegram
from core.health import heartbeats
from core.models import Role
from tests.benchmarks.figures import Meter
from tests.cluster.processes import free_port
from tests.cluster.roles import DRAGONBOWL, cluster

ROLES = ("bot", "worker", "beat")
HALVED = (sys.executable, "-m", "tests.benchmarks.halved")


class Stage:
    def __init__(self, telegram, site):
        self.telegram, self.site = telegram, site

    def connect(self):
        """From now on the models mean this stage's database."""
        connection.close()
        connection.settings_dict["PORT"] = urlsplit(self.site.postgres.url).port

    def start(self, *more_roles, webhook=False):
        if webhook:
            port = free_port()
            self.site.configure(PUBLIC_URL=f"http://127.0.0.1:{port}", TELEGRAM_WEBHOOK="on")
            more_roles += (f"web --port {port}",)
        with connection.cursor() as cursor:
            # What a server in long use would have done by itself, and not in mid-measurement.
            cursor.execute("VACUUM ANALYZE")
            cursor.execute("CHECKPOINT")
        started = self.site.start(*ROLES, *more_roles)
        self.telegram.wait_for(lambda: all(map(heartbeats.is_alive, Role)), 60)
        # Or the stand-in would stall each time that the collector walks its chats.
        gc.collect()
        gc.freeze()
        return started

    def meter(self):
        return Meter([*self.site.roles, self.site.postgres, self.site.redis])

    def sends(self):
        """The calls that count as messages, oldest first."""
        return [call for call in self.telegram.calls() if call.method.startswith(("send", "edit"))]


@contextmanager
def stage(limited, keep_photos=False, halved=False):
    """With `limited`, the stand-in enforces Telegram's limits and the bot paces itself.

    With `halved` too, both take the bot's allowance in all to be half of Telegram's.
    """
    limits = Limits(all_per_second=Limits.all_per_second // (1 + halved))
    telegram = Telegram(limits=limits if limited else Limits.lifted(), keep_photos=keep_photos)
    entry, pacing = HALVED if halved else DRAGONBOWL, "on" if limited else "off"
    with (
        running(telegram) as url,
        cluster(telegram.token, url, entry, TELEGRAM_PACING=pacing) as site,
    ):
        made = Stage(telegram, site)
        made.connect()
        try:
            yield made
        finally:
            connection.close()
            gc.unfreeze()
