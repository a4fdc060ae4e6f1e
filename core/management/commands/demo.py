from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from core.demo import community
from core.models import Case, Match, Status


class Command(BaseCommand):
    help = "Fills an empty practice database with simulated matches and a few cases."

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.PRACTICE:
            raise CommandError("The demo is for the practice database only: run `dragonbowl demo`.")
        call_command("migrate", verbosity=0)
        if not community.is_empty():
            raise CommandError(
                f"The practice database {settings.DATABASES['default']['NAME']} is not empty, "
                "so it was left alone. Stop Dragonbowl and delete that file, "
                "or set DRAGONBOWL_HOME to a new folder."
            )
        self.stdout.write(f"Playing {community.DAYS} days of matches...")
        community.fill()
        live = Match.objects.filter(status=Status.LIVE).count()
        self.stdout.write(
            f"Played {Match.objects.count()} matches ({live} still live) "
            f"and raised {Case.objects.count()} cases.\n"
            "Run `dragonbowl serve`, without a bot token, to explore them."
        )
