from argparse import ArgumentParser
from typing import Any

from axes.utils import reset as lift_lock_out
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from admin_site.running import preparation
from core.models import Group
from core.people import staff, staff_accounts


class Command(BaseCommand):
    help = "Add a staff member with a random password, or change a member's role and groups."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the login name")
        parser.add_argument("--role", required=True, type=str.lower, choices=["admin", "moderator"])
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument(
            "--group",
            action="extend",
            nargs="+",
            type=int,
            default=[],
            metavar="ID",
            help="limit a moderator to these groups, by chat id or by their number on the site",
        )
        reach.add_argument("--all-groups", action="store_true", help="moderate every group")
        parser.add_argument(
            "--new-password", action="store_true", help="replace the password, and lift a lock-out"
        )

    def handle(self, *args: Any, name: str, role: str, **options: Any) -> None:
        preparation.check_database()
        role, groups = role.capitalize(), [_group(number) for number in options["group"]]
        user = User.objects.filter(username__iexact=User.normalize_username(name)).first()
        was_off = user is not None and not user.is_active
        try:
            if user is None:
                user, password = staff_accounts.add_account(None, name, role, groups)
            else:
                # Saying nothing of groups must not widen a moderator's reach.
                everywhere = None
                stays = role == staff_accounts.given_role(user) == staff.MODERATOR
                if stays and not (groups or options["all_groups"]):
                    groups, everywhere = (
                        staff_accounts.chosen_groups(user),
                        staff_accounts.has_all_groups(user),
                    )
                staff_accounts.change_account(None, user, role, groups, all_groups=everywhere)
                password = (
                    staff_accounts.renew_password(None, user) if options["new_password"] else ""
                )
        except ValidationError as refusal:
            raise CommandError(" ".join(refusal.messages)) from None

        unlimited = staff.moderated_groups(User.objects.get(pk=user.pk)) is None
        reach = "all groups" if unlimited else ", ".join(map(str, groups)) or "no group"
        title = "an admin" if role == staff.ADMIN else f"a moderator of {reach}"
        self.stdout.write(f"{user} is {title}.")
        if was_off:
            self.stdout.write("They were switched off, and may now log in again.")
        if password:
            lift_lock_out(username=user.username)
            self.stdout.write(f"Password, shown only this once: {password}")
        else:
            self.stdout.write("The password is unchanged. Add --new-password to replace it.")


def _group(number: int) -> Group:
    groups = Group.objects.all()
    group = groups.filter(chat_id=number).first() or groups.filter(pk=number).first()
    if group is None:
        raise CommandError(f"There is no group {number}. The Groups page lists their chat ids.")
    return group
