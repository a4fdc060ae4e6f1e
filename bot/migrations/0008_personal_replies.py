from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bot", "0007_plain_names")]

    operations = [
        migrations.AddField(
            "queuedmessage", "receiver", models.BigIntegerField(db_default=0, default=0)
        ),
        migrations.AddField(
            "queuedmessage",
            "tap_id",
            models.CharField(blank=True, db_default="", default="", max_length=64),
        ),
        migrations.AddField("queuedmessage", "command_id", models.BigIntegerField(null=True)),
    ]
