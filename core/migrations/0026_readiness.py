from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0025_plain_names")]

    operations = [
        migrations.AddField(
            "offer", "awaited", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField("offer", "ready_at", models.DateTimeField(blank=True, null=True)),
        migrations.AddField(
            "offer", "luck", models.CharField(blank=True, db_default="", default="", max_length=64)
        ),
        migrations.AlterField(
            "notice",
            "kind",
            models.CharField(
                choices=[
                    ("turn", "Turn"),
                    ("reminder", "Reminder"),
                    ("case_opened", "Case Opened"),
                    ("case_decided", "Case Decided"),
                    ("matches_voided", "Matches Voided"),
                    ("points_corrected", "Points Corrected"),
                    ("forgotten", "Forgotten"),
                    ("season_over", "Season Over"),
                    ("table_opened", "Table Opened"),
                    ("tournament", "Tournament"),
                    ("direct", "Direct"),
                    ("ready", "Ready"),
                    ("declined", "Declined"),
                ],
                max_length=16,
            ),
        ),
    ]
