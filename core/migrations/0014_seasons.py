import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import core.models.matches


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0013_duel_settings"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="time_zone",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Turn"),
                    ("reminder", "Reminder"),
                    ("case_opened", "Case Opened"),
                    ("case_decided", "Case Decided"),
                    ("forgotten", "Forgotten"),
                    ("season_over", "Season Over"),
                    ("table_opened", "Table Opened"),
                    ("direct", "Direct"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Season",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.BigIntegerField(blank=True, null=True)),
                ("name", models.CharField(max_length=80)),
                ("games", models.JSONField()),
                ("monthly", models.BooleanField(default=False)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("running", "Running"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="draft",
                        max_length=10,
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        default=core.models.matches.unguessable,
                        editable=False,
                        max_length=32,
                        unique=True,
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("starts_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ends_at", models.DateTimeField()),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seasons",
                        to="core.group",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("day", models.DateField()),
                ("people", models.CharField(max_length=255)),
                ("points", models.JSONField(default=dict)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="core.match",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="counted",
                        to="core.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeasonScore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=16)),
                ("points", models.BigIntegerField(default=0)),
                ("matches", models.IntegerField(default=0)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="core.player",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="scores",
                        to="core.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Subtotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("period", models.CharField(max_length=8)),
                ("since", models.DateTimeField(blank=True, null=True)),
                ("last_transfer", models.BigIntegerField()),
                ("totals", models.JSONField()),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="subtotals",
                        to="core.group",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="season",
            index=models.Index(
                condition=models.Q(("status", "running")), fields=["ends_at"], name="seasons_due"
            ),
        ),
        migrations.AddIndex(
            model_name="seasonmatch",
            index=models.Index(fields=["season", "day", "people"], name="season_meetings"),
        ),
        migrations.AddConstraint(
            model_name="seasonscore",
            constraint=models.UniqueConstraint(
                fields=("season", "player", "game"), name="one_season_score"
            ),
        ),
    ]
