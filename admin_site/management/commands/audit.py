from typing import Any

from django.core.management.base import BaseCommand, CommandError

from admin_site.running import preparation
from core import audit
from core.models import Match, Status, Transfer


class Command(BaseCommand):
    help = (
        "Replays every stored match against its saved state, and checks the ledger. "
        "Changes nothing, shows no secret, and exits 0 only if all is sound."
    )
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        preparation.check_database()
        faults = 0
        for finding in audit.findings():
            faults += 1
            self.stdout.write(finding)
        if faults:
            raise CommandError(f"The audit found {faults} fault{'s' * (faults != 1)}.")
        live = Match.objects.filter(status=Status.LIVE).count()
        self.stdout.write(
            f"The audit is clean. Matches: {Match.objects.count()} ({live} live). "
            f"Ledger rows: {Transfer.objects.count()}."
        )
