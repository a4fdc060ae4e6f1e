import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0006_accepted_terms"),
    ]

    operations = [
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
        migrations.AddField(
            model_name="player",
            name="forget_asked_in",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="core.group",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="forget_topic",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="staffprofile",
            name="all_groups",
            field=models.BooleanField(db_default=False, default=False),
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
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="staffprofile",
            name="groups",
            field=models.ManyToManyField(blank=True, related_name="+", to="core.group"),
        ),
    ]
