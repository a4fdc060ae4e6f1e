from datetime import time
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.db import migrations, models


def note_zones(apps: Any, schema_editor: Any) -> None:
    """The group's, unless it has moved since: then one in which the season ends at midnight."""
    others = [settings.TIME_ZONE, "UTC", *sorted(available_timezones())]
    seasons = apps.get_model("core", "Season").objects.using(schema_editor.connection.alias)
    for pk, ends_at, chosen in list(seasons.values_list("pk", "ends_at", "group__time_zone")):
        own = chosen or settings.TIME_ZONE
        fitting = (z for z in (own, *others) if ends_at.astimezone(ZoneInfo(z)).time() == time.min)
        seasons.filter(pk=pk).update(time_zone=next(fitting, own))


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0023_outages_given_back"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="over_season_limit",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="season",
            name="time_zone",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.RunPython(note_zones, migrations.RunPython.noop),
    ]
