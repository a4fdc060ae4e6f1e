from datetime import timedelta
from typing import Any

from django.db import migrations, models


def bring_forward(apps: Any, schema_editor: Any) -> None:
    """An open tournament is now due first for its reminder."""
    waiting = apps.get_model("core", "Tournament").objects.filter(status="open")
    for tournament in waiting.exclude(starts_at=None):
        tournament.due_at = tournament.starts_at - timedelta(minutes=10)
        tournament.save(update_fields=["due_at"])


class Migration(migrations.Migration):
    dependencies = [("core", "0027_challenges")]

    operations = [
        migrations.AddField("tournament", "weekly_day", models.DateField(blank=True, null=True)),
        migrations.AddField("tournament", "weekly_time", models.TimeField(blank=True, null=True)),
        migrations.AddField(
            "tournament", "empty_weeks", models.PositiveSmallIntegerField(default=0)
        ),
        migrations.AddField(
            "pairing", "waits_for", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField("pairing", "waits_for_pause", models.BooleanField(default=False)),
        migrations.RunPython(bring_forward, migrations.RunPython.noop),
    ]
