from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from admin_site.running import preparation
from admin_site.second_factor import devices


class Command(BaseCommand):
    help = "Remove a staff member's second factor and recovery codes, and log them out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the login name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        preparation.check_database()
        user = User.objects.filter(username__iexact=User.normalize_username(name)).first()
        if user is None:
            raise CommandError(f"There is no staff member called {name}.")
        try:
            devices.remove(None, user)
        except ValidationError as refusal:
            raise CommandError(refusal.message) from None
        then = "must set up a new one" if devices.is_required() else "needs only their password"
        self.stdout.write(f"The second factor is removed. At the next login, {user} {then}.")
