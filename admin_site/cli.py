"""The `dragonbowl` command, which is also manage.py."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from admin_site.troubles import database_trouble


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "admin_site.settings"
    # Settings pick the database, so they must know before the command is loaded.
    os.environ["DRAGONBOWL_COMMAND"] = sys.argv[1] if len(sys.argv) > 1 else ""
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(database_trouble(error))
