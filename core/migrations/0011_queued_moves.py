from typing import Any

from django.db import migrations, models


def begin_rounds_now(apps: Any, schema_editor: Any) -> None:
    """Which earlier buttons belong to a live match's round is not known, so none of them does."""
    apps.get_model("core", "Match").objects.filter(status="live").update(
        round_decision=models.F("decision")
    )


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0010_direct_duels"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="queued",
            field=models.JSONField(blank=True, default=list, editable=False),
        ),
        migrations.AddField(
            model_name="match",
            name="round_decision",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="move",
            name="asked_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.RunPython(begin_rounds_now, migrations.RunPython.noop),
    ]
