"""A new database's tables, in one step. Older databases go through those that it replaces."""

import functools
from importlib import import_module

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import core.models.dragon_figures
import core.models.matches
from core.db.create_models import CreateModels


class Migration(migrations.Migration):
    initial = True
    replaces = [
        ("core", "0001_initial"),
        ("core", "0002_starting_rate_cards"),
        ("core", "0003_staff"),
        ("core", "0004_disputes"),
        ("core", "0005_forget_requests"),
        ("core", "0006_accepted_terms"),
        ("core", "0007_all_groups_and_cooling_off"),
        ("core", "0008_moderators_keep_their_reach"),
        ("core", "0009_live_board"),
        ("core", "0010_direct_duels"),
        ("core", "0011_queued_moves"),
        ("core", "0012_house_rules"),
        ("core", "0013_duel_settings"),
        ("core", "0014_seasons"),
        ("core", "0015_tournaments"),
        ("core", "0016_announcements"),
        ("core", "0017_staff_corrections"),
        ("core", "0018_ratings_in_order"),
        ("core", "0019_rerating_and_removal"),
        ("core", "0020_restored_matches"),
        ("core", "0021_lucks_with_ids"),
        ("core", "0022_forgotten_players"),
        ("core", "0023_outages_given_back"),
        ("core", "0024_season_zone_and_limit"),
        ("core", "0025_plain_names"),
        ("core", "0026_readiness"),
        ("core", "0027_challenges"),
        ("core", "0028_tournament_schedules"),
        ("core", "0029_aids"),
        ("core", "0030_puzzles"),
        ("core", "0031_reviews"),
    ]
    dependencies = [migrations.swappable_dependency(settings.AUTH_USER_MODEL)]
    operations = [
        CreateModels(
            migrations.CreateModel(
                name="CoolingOff",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("fingerprint", models.CharField(editable=False, max_length=64, unique=True)),
                    ("until", models.DateTimeField(db_index=True)),
                ],
            ),
            migrations.CreateModel(
                name="RateCard",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("name", models.CharField(max_length=80, unique=True)),
                    ("is_default", models.BooleanField(default=False)),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            condition=models.Q(("is_default", True)),
                            fields=("is_default",),
                            name="one_default_card",
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Heartbeat",
                fields=[
                    (
                        "role",
                        models.CharField(
                            choices=[
                                ("bot", "Bot"),
                                ("worker", "Worker"),
                                ("beat", "Beat"),
                                ("web", "Web"),
                            ],
                            max_length=8,
                            primary_key=True,
                            serialize=False,
                        ),
                    ),
                    ("at", models.DateTimeField()),
                ],
                options={"db_table": "core_pulse"},
            ),
            migrations.CreateModel(
                name="Outage",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("role", models.CharField(db_default="bot", default="bot", max_length=8)),
                    ("started_at", models.DateTimeField()),
                    ("ended_at", models.DateTimeField(db_index=True)),
                ],
            ),
            migrations.CreateModel(
                name="RatingCounter",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("last", models.PositiveBigIntegerField(default=0)),
                ],
            ),
            migrations.CreateModel(
                name="Announcement",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("texts", models.JSONField()),
                    ("fallback", models.CharField(max_length=8)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("started_at", models.DateTimeField(blank=True, null=True)),
                    ("stopped_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "author",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="AuditEntry",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("action", models.CharField(max_length=40)),
                    ("subject_type", models.CharField(blank=True, max_length=40)),
                    ("subject_id", models.CharField(blank=True, max_length=40)),
                    ("reason", models.TextField(blank=True)),
                    ("details", models.JSONField(blank=True, default=dict)),
                    ("at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "actor",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                ],
                options={"verbose_name_plural": "audit log"},
            ),
            migrations.CreateModel(
                name="LinkCode",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("digest", models.CharField(max_length=64, unique=True)),
                    ("expires_at", models.DateTimeField()),
                    (
                        "user",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="StoredUpdate",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("key", models.CharField(max_length=64, unique=True)),
                    ("payload", models.TextField(blank=True)),
                    ("chat_id", models.BigIntegerField(blank=True, null=True)),
                    ("sender_id", models.BigIntegerField(blank=True, null=True)),
                    (
                        "received_at",
                        models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                    ),
                    ("handled", models.BooleanField(default=False)),
                ],
                options={
                    "db_table": "core_arrival",
                    "indexes": [
                        models.Index(
                            condition=models.Q(("handled", False)),
                            fields=["sender_id"],
                            name="arrivals_waiting",
                        )
                    ],
                },
            ),
            migrations.CreateModel(
                name="RateVersion",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("number", models.PositiveIntegerField()),
                    (
                        "default_rate",
                        models.PositiveIntegerField(
                            default=10,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(1000000),
                            ],
                        ),
                    ),
                    (
                        "lowest_rate",
                        models.PositiveIntegerField(
                            default=1,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(1000000),
                            ],
                        ),
                    ),
                    (
                        "highest_rate",
                        models.PositiveIntegerField(
                            default=1000,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(1000000),
                            ],
                        ),
                    ),
                    (
                        "spill_per_10000",
                        models.PositiveIntegerField(
                            default=100,
                            validators=[django.core.validators.MaxValueValidator(10000)],
                        ),
                    ),
                    (
                        "shigoro",
                        models.PositiveIntegerField(
                            default=2,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "hifumi",
                        models.PositiveIntegerField(
                            default=2,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "triple_1",
                        models.PositiveIntegerField(
                            default=10,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "triple_2",
                        models.PositiveIntegerField(
                            default=2,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "triple_3",
                        models.PositiveIntegerField(
                            default=3,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "triple_4",
                        models.PositiveIntegerField(
                            default=4,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "triple_5",
                        models.PositiveIntegerField(
                            default=5,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "triple_6",
                        models.PositiveIntegerField(
                            default=6,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "five_towers",
                        models.PositiveIntegerField(
                            default=2,
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "full_card_rounds",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("full_card_rounds",), **{}
                            ),
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "full_arena_rounds",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("full_arena_rounds",), **{}
                            ),
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "full_growth_cap",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("full_growth_cap",), **{}
                            ),
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(20),
                            ],
                        ),
                    ),
                    (
                        "quick_card_rounds",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("quick_card_rounds",), **{}
                            ),
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "quick_arena_rounds",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("quick_arena_rounds",), **{}
                            ),
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(100),
                            ],
                        ),
                    ),
                    (
                        "quick_growth_cap",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("quick_growth_cap",), **{}
                            ),
                            validators=[
                                django.core.validators.MinValueValidator(1),
                                django.core.validators.MaxValueValidator(20),
                            ],
                        ),
                    ),
                    (
                        "quick_dealt",
                        models.PositiveIntegerField(
                            default=functools.partial(
                                core.models.dragon_figures.usual, *("quick_dealt",), **{}
                            ),
                            validators=[core.models.dragon_figures.check_dealt],
                        ),
                    ),
                    ("reason", models.CharField(max_length=200)),
                    ("starts_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "author",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                    (
                        "card",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="versions",
                            to="core.ratecard",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            fields=("card", "number"), name="one_version_a_number"
                        ),
                        models.CheckConstraint(
                            condition=models.Q(
                                ("default_rate__lte", models.F("highest_rate")),
                                ("lowest_rate__lte", models.F("default_rate")),
                            ),
                            name="default_rate_in_range",
                        ),
                    ]
                },
            ),
            migrations.CreateModel(
                name="Group",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("chat_id", models.BigIntegerField(blank=True, null=True, unique=True)),
                    (
                        "former_chat_id",
                        models.BigIntegerField(blank=True, editable=False, null=True, unique=True),
                    ),
                    ("title", models.CharField(blank=True, max_length=255)),
                    ("private", models.BooleanField(default=False)),
                    ("chatless", models.BooleanField(default=False, editable=False)),
                    ("language", models.CharField(default="en", max_length=8)),
                    ("time_zone", models.CharField(blank=True, max_length=64)),
                    ("default_rate", models.PositiveIntegerField(blank=True, null=True)),
                    ("highest_rate", models.PositiveIntegerField(blank=True, null=True)),
                    ("dice_clock", models.PositiveIntegerField(default=30)),
                    ("dragon_clock", models.PositiveIntegerField(default=90)),
                    ("plays_dice", models.BooleanField(default=True)),
                    ("plays_dragon", models.BooleanField(default=True)),
                    ("topic", models.BigIntegerField(blank=True, null=True)),
                    ("only_admins_open", models.BooleanField(default=False)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("bot_removed_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "rate_card",
                        models.ForeignKey(
                            blank=True,
                            help_text="Leave empty to follow the default card.",
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="groups",
                            to="core.ratecard",
                        ),
                    ),
                    (
                        "rates_seen",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.rateversion",
                        ),
                    ),
                    ("daily_puzzle", models.BooleanField(db_default=False, default=False)),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            condition=models.Q(("chatless", True)),
                            fields=("chatless",),
                            name="one_chatless_group",
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Expulsion",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("fingerprint", models.CharField(max_length=64)),
                    ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="expulsions",
                            to="core.group",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Player",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("telegram_id", models.BigIntegerField(blank=True, null=True, unique=True)),
                    ("name", models.CharField(blank=True, max_length=160)),
                    (
                        "username_hash",
                        models.CharField(db_default="", default="", editable=False, max_length=64),
                    ),
                    ("language", models.CharField(default="en", max_length=8)),
                    (
                        "panel_place",
                        models.CharField(
                            choices=[("group", "Group"), ("private", "Private")],
                            default="group",
                            max_length=8,
                        ),
                    ),
                    ("skill", models.FloatField(default=25.0)),
                    ("uncertainty", models.FloatField(default=8.333333333333334)),
                    ("rerated_by", models.IntegerField(db_default=0, default=0)),
                    ("rerated_at", models.DateTimeField(blank=True, null=True)),
                    ("forget_requested_at", models.DateTimeField(blank=True, null=True)),
                    ("forget_topic", models.BigIntegerField(blank=True, null=True)),
                    ("forgotten_at", models.DateTimeField(blank=True, editable=False, null=True)),
                    (
                        "fingerprint",
                        models.CharField(
                            db_default="", db_index=True, default="", editable=False, max_length=64
                        ),
                    ),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "forget_asked_in",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.SET_NULL,
                            related_name="+",
                            to="core.group",
                        ),
                    ),
                    (
                        "successor",
                        models.ForeignKey(
                            blank=True,
                            editable=False,
                            null=True,
                            on_delete=django.db.models.deletion.SET_NULL,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                ],
                options={
                    "indexes": [
                        models.Index(
                            condition=models.Q(("forget_requested_at__isnull", False)),
                            fields=["forget_requested_at"],
                            name="players_to_forget",
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Recipient",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "state",
                        models.CharField(
                            choices=[
                                ("chosen", "Chosen"),
                                ("waiting", "Waiting"),
                                ("not_known", "Not known"),
                                ("sent", "Sent"),
                                ("not_sent", "Not sent"),
                            ],
                            db_index=True,
                            default="chosen",
                            max_length=12,
                        ),
                    ),
                    (
                        "cause",
                        models.CharField(
                            blank=True,
                            choices=[
                                ("stopped", "The announcement was stopped"),
                                ("shut_out", "The bot was removed, or may not write there"),
                                ("not_allowed", "The group is not in ALLOWED_GROUPS"),
                                ("topic_gone", "The topic that the bot keeps to was deleted"),
                                ("refused", "Telegram refused the message"),
                                ("too_late", "It could not be sent within a day"),
                                ("no_answer", "Telegram gave no clear answer"),
                                ("restored", "It may have been sent after the backup was made"),
                            ],
                            max_length=12,
                        ),
                    ),
                    ("language", models.CharField(blank=True, max_length=8)),
                    ("tried_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "announcement",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="recipients",
                            to="core.announcement",
                        ),
                    ),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.group",
                        ),
                    ),
                ],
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
                    ("time_zone", models.CharField(blank=True, max_length=64)),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="seasons",
                            to="core.group",
                        ),
                    ),
                ],
                options={
                    "indexes": [
                        models.Index(
                            condition=models.Q(("status", "running")),
                            fields=["ends_at"],
                            name="seasons_due",
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="SeenMember",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("telegram_id", models.BigIntegerField(db_index=True)),
                    ("username_hash", models.CharField(db_index=True, max_length=64)),
                    (
                        "seen_at",
                        models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                    ),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="seen_members",
                            to="core.group",
                        ),
                    ),
                ],
                options={"db_table": "core_sighting"},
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
            migrations.CreateModel(
                name="Match",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("topic", models.BigIntegerField(blank=True, null=True)),
                    (
                        "game",
                        models.CharField(
                            choices=[
                                ("chinchirorin", "Chinchirorin"),
                                ("dragon", "Five Elements Dragon"),
                            ],
                            max_length=16,
                        ),
                    ),
                    (
                        "status",
                        models.CharField(
                            choices=[
                                ("lobby", "Lobby"),
                                ("live", "Live"),
                                ("finished", "Finished"),
                                ("closed", "Closed"),
                            ],
                            default="lobby",
                            max_length=8,
                        ),
                    ),
                    ("friendly", models.BooleanField(default=False)),
                    (
                        "restored_after",
                        models.PositiveIntegerField(blank=True, editable=False, null=True),
                    ),
                    ("direct", models.BooleanField(default=False)),
                    ("stakes_changed_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "slug",
                        models.CharField(
                            default=core.models.matches.unguessable,
                            editable=False,
                            max_length=32,
                            unique=True,
                        ),
                    ),
                    ("rates_changed", models.BooleanField(default=False)),
                    ("rules", models.JSONField()),
                    ("clock", models.PositiveIntegerField(help_text="Seconds for a turn.")),
                    ("on_default_rate", models.BooleanField(default=False)),
                    ("on_default_clock", models.BooleanField(default=False)),
                    ("commitment", models.CharField(max_length=64)),
                    ("secret", models.CharField(editable=False, max_length=64)),
                    ("state", models.JSONField(editable=False, null=True)),
                    ("salt", models.TextField(blank=True, editable=False)),
                    ("version", models.PositiveIntegerField(default=1)),
                    ("decision", models.PositiveIntegerField(default=0)),
                    ("round_decision", models.PositiveIntegerField(db_default=0, default=0)),
                    ("queued", models.JSONField(blank=True, default=list, editable=False)),
                    ("move_count", models.PositiveIntegerField(default=0)),
                    ("turn", models.PositiveIntegerField(default=0)),
                    ("turn_seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("computer_to_move", models.BooleanField(default=False)),
                    ("deadline", models.DateTimeField(blank=True, null=True)),
                    ("excused_until", models.DateTimeField(blank=True, editable=False, null=True)),
                    ("unshown_since", models.DateTimeField(blank=True, null=True)),
                    ("unreachable_since", models.DateTimeField(blank=True, null=True)),
                    ("reminded", models.BooleanField(default=False)),
                    ("due_at", models.DateTimeField(blank=True, null=True)),
                    ("failures", models.PositiveSmallIntegerField(default=0)),
                    ("set_aside_at", models.DateTimeField(blank=True, null=True)),
                    ("reason", models.CharField(blank=True, max_length=16)),
                    (
                        "unrated",
                        models.CharField(
                            blank=True,
                            choices=[("too_short", "Too Short"), ("too_often", "Too Often")],
                            max_length=16,
                        ),
                    ),
                    ("over_season_limit", models.BooleanField(default=False)),
                    (
                        "rated_number",
                        models.PositiveBigIntegerField(blank=True, editable=False, null=True),
                    ),
                    (
                        "opened_at",
                        models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                    ),
                    ("started_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "changed_at",
                        models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                    ),
                    ("ended_at", models.DateTimeField(blank=True, null=True)),
                    ("voided_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="matches",
                            to="core.group",
                        ),
                    ),
                    (
                        "previous",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.SET_NULL,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                    (
                        "challenged",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                    (
                        "opener",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                    (
                        "rate_version",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.rateversion",
                        ),
                    ),
                    (
                        "hinted",
                        models.BooleanField(db_default=False, default=False, editable=False),
                    ),
                    (
                        "take_backs",
                        models.PositiveIntegerField(db_default=0, default=0, editable=False),
                    ),
                    ("undoable", models.JSONField(blank=True, default=list, editable=False)),
                ],
                options={
                    "verbose_name_plural": "matches",
                    "indexes": [
                        models.Index(
                            condition=models.Q(("due_at__isnull", False)),
                            fields=["due_at"],
                            name="matches_due",
                        ),
                        models.Index(fields=["status", "group"], name="matches_by_status"),
                        models.Index(
                            condition=models.Q(("rated_number__isnull", False)),
                            fields=["rated_number"],
                            name="matches_rated",
                        ),
                    ],
                },
            ),
            migrations.CreateModel(
                name="FormerName",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("name", models.CharField(max_length=160)),
                    ("username_hash", models.CharField(blank=True, max_length=64)),
                    ("until", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="former_names",
                            to="core.player",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Bar",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("fingerprint", models.CharField(db_index=True, editable=False, max_length=64)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="bars",
                            to="core.group",
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="bars",
                            to="core.player",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Avoidance",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "avoided",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="avoidances",
                            to="core.player",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(fields=("player", "avoided"), name="one_avoidance")
                    ]
                },
            ),
            migrations.CreateModel(
                name="StaffProfile",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("all_groups", models.BooleanField(db_default=False, default=False)),
                    (
                        "groups",
                        models.ManyToManyField(blank=True, related_name="+", to="core.group"),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.SET_NULL,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                    (
                        "user",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="profile",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Subscription",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("always", models.BooleanField(default=False)),
                    ("confirmed", models.BooleanField(default=False)),
                    ("told_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="subscriptions",
                            to="core.group",
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="subscriptions",
                            to="core.player",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Tournament",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("topic", models.BigIntegerField(blank=True, null=True)),
                    (
                        "kind",
                        models.CharField(
                            choices=[("knockout", "Knockout"), ("league", "League")], max_length=8
                        ),
                    ),
                    ("game", models.CharField(max_length=16)),
                    ("quick", models.BooleanField(default=False)),
                    ("clock", models.PositiveIntegerField(help_text="Seconds for a turn.")),
                    (
                        "slug",
                        models.CharField(
                            default=core.models.matches.unguessable,
                            editable=False,
                            max_length=32,
                            unique=True,
                        ),
                    ),
                    (
                        "status",
                        models.CharField(
                            choices=[
                                ("open", "Open"),
                                ("running", "Running"),
                                ("finished", "Finished"),
                                ("cancelled", "Cancelled"),
                            ],
                            default="open",
                            max_length=10,
                        ),
                    ),
                    ("round", models.PositiveSmallIntegerField(default=0)),
                    ("version", models.PositiveIntegerField(default=1)),
                    ("due_at", models.DateTimeField(blank=True, null=True)),
                    ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("starts_at", models.DateTimeField(blank=True, null=True)),
                    ("started_at", models.DateTimeField(blank=True, null=True)),
                    ("ended_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "champion",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="tournaments",
                            to="core.group",
                        ),
                    ),
                    ("weekly_day", models.DateField(blank=True, null=True)),
                    ("weekly_time", models.TimeField(blank=True, null=True)),
                    ("empty_weeks", models.PositiveSmallIntegerField(default=0)),
                ],
                options={
                    "indexes": [
                        models.Index(
                            condition=models.Q(("due_at__isnull", False)),
                            fields=["due_at"],
                            name="tournaments_due",
                        ),
                        models.Index(fields=["status"], name="tournaments_by_status"),
                    ]
                },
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
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            fields=("season", "player", "game"), name="one_season_score"
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Offer",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "kind",
                        models.CharField(
                            choices=[
                                ("search", "Search"),
                                ("invitation", "Invitation"),
                                ("rematch", "Rematch"),
                                ("challenge", "Challenge"),
                            ],
                            max_length=12,
                        ),
                    ),
                    (
                        "token",
                        models.CharField(
                            default=core.models.matches.unguessable,
                            editable=False,
                            max_length=32,
                            unique=True,
                        ),
                    ),
                    (
                        "match",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="offer",
                            to="core.match",
                        ),
                    ),
                    ("awaited", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("ready_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "luck",
                        models.CharField(blank=True, db_default="", default="", max_length=64),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Notice",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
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
                                ("review", "Review"),
                            ],
                            max_length=16,
                        ),
                    ),
                    ("topic", models.BigIntegerField(blank=True, null=True)),
                    ("turn", models.PositiveIntegerField(blank=True, null=True)),
                    ("facts", models.JSONField(blank=True, default=dict)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "group",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.group",
                        ),
                    ),
                    (
                        "match",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="Case",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("topic", models.BigIntegerField(blank=True, null=True)),
                    ("moment", models.PositiveIntegerField(blank=True, null=True)),
                    (
                        "complaint",
                        models.CharField(
                            choices=[
                                ("tap", "My tap did not count"),
                                ("clock", "The clock was unfair"),
                                ("points", "The points are wrong"),
                                ("chance", "The dice or cards seem rigged"),
                                ("conduct", "Cheating or abuse"),
                                ("other", "Something else"),
                            ],
                            max_length=8,
                        ),
                    ),
                    ("note", models.TextField(blank=True)),
                    (
                        "status",
                        models.CharField(
                            choices=[("open", "Open"), ("decided", "Decided")],
                            default="open",
                            max_length=8,
                        ),
                    ),
                    ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "decision",
                        models.CharField(
                            blank=True,
                            choices=[
                                ("dismiss", "Dismissed"),
                                ("reverse", "Round reversed"),
                                ("void", "Match voided"),
                            ],
                            max_length=8,
                        ),
                    ),
                    ("reversed_round", models.PositiveIntegerField(blank=True, null=True)),
                    ("reason", models.TextField(blank=True)),
                    ("decided_at", models.DateTimeField(blank=True, null=True)),
                    (
                        "moderator",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                    (
                        "opened_by",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="cases",
                            to="core.group",
                        ),
                    ),
                    (
                        "raised_in",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.group",
                        ),
                    ),
                    (
                        "match",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="cases",
                            to="core.match",
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="cases",
                            to="core.player",
                        ),
                    ),
                ],
                options={
                    "indexes": [
                        models.Index(fields=["status", "opened_at"], name="cases_in_queue")
                    ],
                    "constraints": [
                        models.UniqueConstraint(
                            condition=models.Q(("status", "open")),
                            fields=("match", "player"),
                            name="one_open_case",
                        )
                    ],
                },
            ),
            migrations.CreateModel(
                name="RefusedTap",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("seat", models.PositiveSmallIntegerField()),
                    ("why", models.CharField(max_length=32)),
                    ("after_move", models.PositiveIntegerField()),
                    ("tapped_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "match",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="refused_taps",
                            to="core.match",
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
                options={
                    "indexes": [
                        models.Index(fields=["season", "day", "people"], name="season_meetings")
                    ]
                },
            ),
            migrations.CreateModel(
                name="Seat",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("number", models.PositiveSmallIntegerField()),
                    ("computer", models.CharField(blank=True, max_length=8)),
                    ("luck", models.CharField(blank=True, max_length=64)),
                    (
                        "luck_holds_id",
                        models.BooleanField(db_default=False, default=False, editable=False),
                    ),
                    ("timeouts", models.PositiveSmallIntegerField(default=0)),
                    ("left", models.BooleanField(default=False)),
                    (
                        "board_open_until",
                        models.DateTimeField(blank=True, editable=False, null=True),
                    ),
                    ("points", models.BigIntegerField(default=0)),
                    (
                        "best_hand",
                        models.CharField(
                            blank=True, help_text="As a throw, such as 456.", max_length=5
                        ),
                    ),
                    ("rating", models.IntegerField(blank=True, null=True)),
                    ("rating_change", models.IntegerField(blank=True, null=True)),
                    ("lost", models.BooleanField(db_default=False, default=False)),
                    ("skill_change", models.FloatField(default=0)),
                    ("uncertainty_change", models.FloatField(default=0)),
                    (
                        "match",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="seats",
                            to="core.match",
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="seats",
                            to="core.player",
                        ),
                    ),
                    (
                        "removed_by",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            fields=("match", "number"), name="one_seat_a_number"
                        ),
                        models.UniqueConstraint(
                            fields=("match", "player"), name="one_seat_a_player"
                        ),
                    ]
                },
            ),
            migrations.CreateModel(
                name="Transfer",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("amount", models.PositiveBigIntegerField()),
                    ("key", models.CharField(max_length=64, unique=True)),
                    ("round", models.PositiveIntegerField(blank=True, null=True)),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    (
                        "group",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="transfers",
                            to="core.group",
                        ),
                    ),
                    (
                        "match",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="transfers",
                            to="core.match",
                        ),
                    ),
                    (
                        "payee",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="received",
                            to="core.player",
                        ),
                    ),
                    (
                        "payer",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="paid",
                            to="core.player",
                        ),
                    ),
                    (
                        "reverses",
                        models.OneToOneField(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="reversal",
                            to="core.transfer",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.CheckConstraint(
                            condition=models.Q(
                                ("amount__gt", 0),
                                models.Q(("payer", models.F("payee")), _negated=True),
                            ),
                            name="transfer_moves_points",
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Move",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("number", models.PositiveIntegerField()),
                    ("seat", models.PositiveSmallIntegerField()),
                    ("move", models.CharField(max_length=24)),
                    (
                        "by",
                        models.CharField(
                            choices=[
                                ("player", "player"),
                                ("clock", "clock"),
                                ("computer", "computer"),
                                ("auto", "auto"),
                            ],
                            max_length=8,
                        ),
                    ),
                    ("throws", models.JSONField(blank=True, default=list)),
                    ("events", models.JSONField(blank=True, default=list)),
                    ("round", models.PositiveIntegerField()),
                    ("turn", models.PositiveIntegerField()),
                    ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("asked_at", models.DateTimeField(blank=True, null=True)),
                    ("deadline", models.DateTimeField(blank=True, null=True)),
                    (
                        "match",
                        models.ForeignKey(
                            db_index=False,
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="moves",
                            to="core.match",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            fields=("match", "number"), name="one_move_a_number"
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Pairing",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("round", models.PositiveSmallIntegerField()),
                    ("slot", models.PositiveSmallIntegerField()),
                    ("first", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("second", models.PositiveSmallIntegerField(blank=True, null=True)),
                    (
                        "result",
                        models.CharField(
                            blank=True,
                            choices=[
                                ("won", "Won"),
                                ("drawn", "Drawn"),
                                ("on_seed", "On Seed"),
                                ("walkover", "Walkover"),
                                ("both_absent", "Both Absent"),
                                ("bye", "Bye"),
                            ],
                            max_length=12,
                        ),
                    ),
                    ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("ready_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("claimant", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("claim_by", models.DateTimeField(blank=True, null=True)),
                    (
                        "tournament",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="pairings",
                            to="core.tournament",
                        ),
                    ),
                    ("waits_for", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("waits_for_pause", models.BooleanField(default=False)),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            fields=("tournament", "round", "slot"), name="one_pairing_a_slot"
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="Entrant",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("luck", models.CharField(blank=True, max_length=64)),
                    ("joined_at", models.DateTimeField(blank=True, null=True)),
                    ("seed", models.PositiveSmallIntegerField(blank=True, null=True)),
                    ("withdrawn", models.BooleanField(default=False)),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="entries",
                            to="core.player",
                        ),
                    ),
                    (
                        "tournament",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="entrants",
                            to="core.tournament",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            fields=("tournament", "player"), name="one_entry_a_player"
                        ),
                        models.UniqueConstraint(
                            fields=("tournament", "seed"), name="one_entrant_a_seed"
                        ),
                    ]
                },
            ),
            migrations.CreateModel(
                name="Sanction",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "kind",
                        models.CharField(
                            choices=[("warning", "Warning"), ("ban", "Ban")], max_length=8
                        ),
                    ),
                    ("fingerprint", models.CharField(db_index=True, editable=False, max_length=64)),
                    (
                        "until",
                        models.DateTimeField(blank=True, help_text="Empty for good.", null=True),
                    ),
                    ("reason", models.TextField()),
                    ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("lifted_at", models.DateTimeField(blank=True, null=True)),
                    ("lift_reason", models.TextField(blank=True)),
                    (
                        "author",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                    (
                        "case",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="sanctions",
                            to="core.case",
                        ),
                    ),
                    (
                        "group",
                        models.ForeignKey(
                            blank=True,
                            help_text="Empty for all groups.",
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            to="core.group",
                        ),
                    ),
                    (
                        "lifted_by",
                        models.ForeignKey(
                            blank=True,
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to=settings.AUTH_USER_MODEL,
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="sanctions",
                            to="core.player",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="TournamentDuel",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    (
                        "state",
                        models.CharField(
                            choices=[
                                ("playing", "Playing"),
                                ("counted", "Counted"),
                                ("drawn", "Drawn"),
                                ("annulled", "Annulled"),
                                ("stands", "Stands"),
                            ],
                            default="playing",
                            max_length=8,
                        ),
                    ),
                    (
                        "match",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                    (
                        "pairing",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="duels",
                            to="core.pairing",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(
                            condition=models.Q(("state", "playing")),
                            fields=("pairing",),
                            name="one_duel_at_a_time",
                        )
                    ]
                },
            ),
            migrations.CreateModel(
                name="GroupPuzzle",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("due_at", models.DateTimeField(db_index=True, null=True)),
                    ("ready_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("day", models.DateField(null=True)),
                    ("message_id", models.BigIntegerField(null=True)),
                    ("text_only", models.BooleanField(default=False)),
                    (
                        "group",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.group",
                        ),
                    ),
                ],
            ),
            migrations.CreateModel(
                name="PuzzleAttempt",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("puzzle", models.CharField(max_length=16)),
                    ("day", models.DateField(null=True)),
                    ("moves", models.JSONField(default=list)),
                    ("missed", models.JSONField(default=list)),
                    (
                        "result",
                        models.CharField(
                            choices=[
                                ("open", "Open"),
                                ("solved", "Solved"),
                                ("given_up", "Given Up"),
                            ],
                            default="open",
                            max_length=8,
                        ),
                    ),
                    (
                        "player",
                        models.ForeignKey(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="puzzle_attempts",
                            to="core.player",
                        ),
                    ),
                ],
                options={
                    "constraints": [
                        models.UniqueConstraint(fields=("player", "day"), name="one_puzzle_a_day")
                    ]
                },
            ),
            migrations.CreateModel(
                name="Review",
                fields=[
                    (
                        "id",
                        models.BigAutoField(
                            auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                        ),
                    ),
                    ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ("awaited_by", models.JSONField(default=list)),
                    ("due_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                    ("starts", models.PositiveSmallIntegerField(default=0)),
                    ("percent", models.PositiveSmallIntegerField(default=0)),
                    ("content", models.JSONField(null=True)),
                    (
                        "asker",
                        models.ForeignKey(
                            null=True,
                            on_delete=django.db.models.deletion.PROTECT,
                            related_name="+",
                            to="core.player",
                        ),
                    ),
                    (
                        "match",
                        models.OneToOneField(
                            on_delete=django.db.models.deletion.CASCADE,
                            related_name="+",
                            to="core.match",
                        ),
                    ),
                ],
                options={
                    "indexes": [
                        models.Index(
                            condition=models.Q(("due_at__isnull", False)),
                            fields=["id"],
                            name="reviews_waiting",
                        )
                    ]
                },
            ),
        ),
        *import_module("core.migrations.0002_starting_rate_cards").Migration.operations,
    ]
