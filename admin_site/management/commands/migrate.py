from typing import Any

from django.core.management.commands import migrate

from admin_site.running import preparation


class Command(migrate.Command):
    help = "Fills a new database, or brings one up to date."

    def handle(self, *args: Any, **options: Any) -> None:
        preparation.prepare_if_new()
        if not any(
            options[name] for name in ("app_label", "plan", "check_unapplied", "fake", "prune")
        ):
            preparation.make_library_tables()
        super().handle(*args, **options)
