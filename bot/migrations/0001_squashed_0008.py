"""A new database's tables, in one step. Older databases go through those that it replaces."""

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

from core.db.create_models import CreateModels


class Migration(migrations.Migration):
    initial = True
    replaces = [
        ("bot", "0001_initial"),
        ("bot", "0002_delivery"),
        ("bot", "0003_account"),
        ("bot", "0004_pins"),
        ("bot", "0005_page_of_buttons"),
        ("bot", "0006_tournament_posts"),
        ("bot", "0007_plain_names"),
        ("bot", "0008_personal_replies"),
    ]
    dependencies = [("core", "0001_squashed_0031")]
    operations = [
        CreateModels(
            migrations.CreateModel(
                name="Account",
                fields=[("bot_id", models.BigIntegerField(primary_key=True, serialize=False))],
            ),
            migrations.CreateModel(
                name="MissingCapability",
                fields=[
                    ("name", models.CharField(max_length=64, primary_key=True, serialize=False)),
                    ("until", models.DateTimeField()),
                ],
                options={"db_table": "bot_lack"},
            ),
            migrations.CreateModel(
                name="Prompt",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("chat_id", models.BigIntegerField(db_index=True)),
                    ("message_id", models.BigIntegerField()),
                    ("last_turn", models.PositiveIntegerField(null=True)),
                    ("expires_at", models.DateTimeField(null=True)),
                    (
                        "match",
                        models.ForeignKey(
                            null=True,
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="QueuedMessage",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("chat_id", models.BigIntegerField(db_index=True)),
                    ("topic", models.BigIntegerField(null=True)),
                    ("thread", models.BigIntegerField(null=True)),
                    ("text", models.TextField()),
                    ("buttons", models.JSONField(default=list)),
                    ("attachment", models.BinaryField(null=True)),
                    ("file_name", models.CharField(blank=True, max_length=80)),
                    ("picture", models.CharField(blank=True, max_length=32)),
                    ("asks_reply", models.BooleanField(default=False)),
                    ("reply_to", models.BigIntegerField(null=True)),
                    ("edits", models.BigIntegerField(null=True)),
                    ("pin", models.BooleanField(null=True)),
                    ("turn", models.PositiveIntegerField(null=True)),
                    ("news", models.BooleanField(default=False)),
                    ("prompt", models.BooleanField(default=False)),
                    ("expires_at", models.DateTimeField(null=True)),
                    ("retry_at", models.DateTimeField(null=True)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "match",
                        models.ForeignKey(
                            null=True,
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                    ("receiver", models.BigIntegerField(db_default=0, default=0)),
                    (
                        "tap_id",
                        models.CharField(blank=True, db_default="", default="", max_length=64),
                    ),
                    ("command_id", models.BigIntegerField(null=True)),
                ],
                options={"db_table": "bot_letter"},
            ),
            migrations.CreateModel(
                name="Result",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "place",
                        models.CharField(
                            choices=[
                                ("board", "Board"),
                                ("private", "Private"),
                                ("ephemeral", "Ephemeral"),
                            ],
                            max_length=12,
                        ),
                    ),
                    ("seat", models.PositiveSmallIntegerField(null=True)),
                    ("group_chat_id", models.BigIntegerField(null=True)),
                    ("thread", models.BigIntegerField(null=True)),
                    ("message_id", models.BigIntegerField()),
                    ("text_only", models.BooleanField(default=False)),
                    (
                        "match",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="TournamentMessage",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("chat_id", models.BigIntegerField()),
                    ("thread", models.BigIntegerField(null=True)),
                    ("repost", models.BooleanField(default=False)),
                    ("ready_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("message_id", models.BigIntegerField(null=True)),
                    ("text_only", models.BooleanField(default=False)),
                    ("shown_version", models.PositiveIntegerField(default=0)),
                    (
                        "tournament",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.tournament",
                        ),
                    ),
                ],
                options={"db_table": "bot_tournamentpost"},
            ),
            migrations.CreateModel(
                name="Upload",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("bot_id", models.BigIntegerField()),
                    ("picture", models.CharField(max_length=32)),
                    ("file_id", models.CharField(max_length=255)),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(fields=("bot_id", "picture"), name="one_upload")
                    ]
                },
            ),
            migrations.CreateModel(
                name="TrackedMessage",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "place",
                        models.CharField(
                            choices=[
                                ("board", "Board"),
                                ("private", "Private"),
                                ("ephemeral", "Ephemeral"),
                            ],
                            max_length=12,
                        ),
                    ),
                    ("seat", models.PositiveSmallIntegerField(null=True)),
                    ("chat_id", models.BigIntegerField(db_index=True)),
                    ("receiver", models.BigIntegerField(default=0)),
                    ("thread", models.BigIntegerField(null=True)),
                    ("revision", models.PositiveIntegerField(default=1)),
                    ("repost", models.BooleanField(default=False)),
                    ("retry_at", models.DateTimeField(null=True)),
                    ("chosen", models.CharField(blank=True, max_length=8)),
                    ("chosen_at_decision", models.PositiveIntegerField(default=0)),
                    ("resigning", models.PositiveSmallIntegerField(null=True)),
                    ("resigning_at_turn", models.PositiveIntegerField(default=0)),
                    ("tap_id", models.CharField(blank=True, max_length=64)),
                    ("tapped_at", models.DateTimeField(null=True)),
                    ("message_id", models.BigIntegerField(null=True)),
                    ("text_only", models.BooleanField(default=False)),
                    ("retry_picture_at", models.DateTimeField(null=True)),
                    ("frame", models.CharField(blank=True, max_length=32)),
                    ("picture", models.CharField(blank=True, max_length=32)),
                    ("shown_version", models.PositiveIntegerField(default=0)),
                    ("shown_revision", models.PositiveIntegerField(default=0)),
                    ("shown_decision", models.IntegerField(default=-1)),
                    ("shown_turn", models.PositiveIntegerField(default=0)),
                    ("shown_moves", models.PositiveIntegerField(default=0)),
                    ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("depth", models.BigIntegerField(default=0)),
                    ("latest_id", models.BigIntegerField(default=0)),
                    ("pinned_id", models.BigIntegerField(null=True)),
                    ("pinned_by_bot", models.BooleanField(db_default=False, default=False)),
                    ("posted_at", models.DateTimeField(null=True)),
                    (
                        "match",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="tracked_messages",
                            to="core.match",
                        ),
                    ),
                ],
                options={
                    "db_table": "bot_post",
                    "constraints": [
                        models.UniqueConstraint(
                            condition=models.Q(("place", "board")),
                            fields=("match",),
                            name="one_board_a_match",
                        ),
                        models.UniqueConstraint(
                            fields=("match", "place", "seat"), name="one_panel_a_place"
                        ),
                    ],
                },
            ),
        )
    ]
