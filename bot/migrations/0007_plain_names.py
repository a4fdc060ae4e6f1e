from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("bot", "0006_tournament_posts")]

    # The tables keep their names.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("letter", "bot_letter"),
                migrations.RenameModel("Letter", "QueuedMessage"),
                migrations.AlterModelTable("post", "bot_post"),
                migrations.RenameModel("Post", "TrackedMessage"),
                migrations.AlterModelTable("tournamentpost", "bot_tournamentpost"),
                migrations.RenameModel("TournamentPost", "TournamentMessage"),
                migrations.AlterModelTable("lack", "bot_lack"),
                migrations.RenameModel("Lack", "MissingCapability"),
                migrations.AlterField(
                    "trackedmessage",
                    "match",
                    models.ForeignKey(
                        on_delete=models.CASCADE, related_name="tracked_messages", to="core.match"
                    ),
                ),
            ]
        )
    ]
