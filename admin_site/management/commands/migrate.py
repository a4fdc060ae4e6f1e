from typing import Any

from django.core.management.commands import migrate

from admin_site.running import preparation


class Command(migrate.Command):
    help = "Fills a new database, or brings one up to date."

    def handle(self, *args: Any, **options: Any) -> None:
        preparation.prepare_if_new()
        super().handle(*args, **options)
