from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0028_tournament_schedules")]

    operations = [
        migrations.AddField(
            "match", "hinted", models.BooleanField(db_default=False, default=False, editable=False)
        ),
        migrations.AddField(
            "match",
            "take_backs",
            models.PositiveIntegerField(db_default=0, default=0, editable=False),
        ),
        migrations.AddField(
            "match", "undoable", models.JSONField(blank=True, default=list, editable=False)
        ),
    ]
