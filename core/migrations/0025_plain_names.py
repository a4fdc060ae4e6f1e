from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("core", "0024_season_zone_and_limit")]

    # The tables keep their names.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("arrival", "core_arrival"),
                migrations.RenameModel("Arrival", "StoredUpdate"),
                migrations.AlterModelTable("pulse", "core_pulse"),
                migrations.RenameModel("Pulse", "Heartbeat"),
                migrations.AlterModelTable("sighting", "core_sighting"),
                migrations.RenameModel("Sighting", "SeenMember"),
                migrations.AlterField(
                    "seenmember",
                    "group",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="seen_members", to="core.group"
                    ),
                ),
            ]
        )
    ]
