"""`/metrics`: this process's own counts, and the queues as the database shows them."""

from collections.abc import Iterator
from contextlib import suppress

from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.responses import Response

from bot.messages import tracking
from bot.models import QueuedMessage
from core.db.retry import DATABASE_ERRORS
from core.db.threads import Database
from core.models import Heartbeat, Match, Notice, Status, StoredUpdate
from core.models.matches import OPEN


class Backlogs(Collector):
    """The same from every process, so take their `max`, not their `sum`."""

    def collect(self) -> Iterator[Metric]:
        unsent = tracking.behind().count() + QueuedMessage.objects.count() + Notice.objects.count()
        yield GaugeMetricFamily(
            "dragonbowl_delivery_backlog", "Messages waiting to be sent or redrawn.", unsent
        )
        unhandled = StoredUpdate.objects.filter(handled=False).count()
        yield GaugeMetricFamily(
            "dragonbowl_update_backlog", "Updates stored and not yet handled.", unhandled
        )
        set_aside = Match.objects.filter(status__in=OPEN).exclude(set_aside_at=None).count()
        live = Match.objects.filter(status=Status.LIVE).count()
        yield GaugeMetricFamily("dragonbowl_matches_live", "Matches in play.", live)
        yield GaugeMetricFamily(
            "dragonbowl_matches_set_aside", "Matches waiting for staff.", set_aside
        )
        ages = GaugeMetricFamily(
            "dragonbowl_pulse_age_seconds", "Since a role last showed life.", labels=["role"]
        )
        for heartbeat in Heartbeat.objects.all():
            ages.add_metric([heartbeat.role], (timezone.now() - heartbeat.at).total_seconds())
        yield ages


async def page(db: Database) -> Response:
    text = generate_latest()
    # The process's own counts matter most when the database is away.
    with suppress(*DATABASE_ERRORS):
        text += await db(generate_latest, Backlogs())
    return Response(text, media_type=CONTENT_TYPE_LATEST)
