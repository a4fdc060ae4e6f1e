import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bot", "0001_initial"),
        ("core", "0006_accepted_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="letter",
            name="thread",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="letter",
            name="news",
            field=models.BooleanField(default=True),
        ),
        # Letters that were waiting count as news, so that no decision among them is dropped.
        migrations.AlterField(
            model_name="letter", name="news", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="letter",
            name="prompt",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="letter",
            name="retry_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="depth",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="post",
            name="pinned_id",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="retry_picture_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="post",
            name="thread",
            field=models.BigIntegerField(null=True),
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
    ]
