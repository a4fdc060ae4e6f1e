"""The `dragonbowl` command, which is also manage.py."""

import gc
import os
import sys
from importlib.metadata import version

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError
from django.db.migrations.exceptions import MigrationSchemaMissing

from admin_site.errors import database_error, set_up_error

USAGE = """usage: dragonbowl COMMAND [--help]

  serve                    everything in one process; a practice chat if there is no token
  web, bot, worker, beat   one role each, for a server
  migrate                  bring the database up to date
  doctor                   check the set-up, and say how to fix it
  addstaff                 add an admin or a moderator
  resetfactor              remove a staff member's second factor
  demo                     fill an empty practice database
  backup, restore          save everything to one file, or load it
  audit                    replay every stored match, and check the ledger
  records, verify          write match records, or check them
  review                   find a duel's turning points, from its record
  simulate                 play matches offline
  fit_dragon               fit the computer's weights by self-play
  puzzles, mine_puzzles    write the puzzles to files, or find them again

`dragonbowl help` lists Django's own commands too."""


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(version("dragonbowl"))
        return
    if sys.argv[1:] in ([], ["--help"], ["-h"]):
        print(USAGE)
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "admin_site.settings"
    # Settings pick the database, so they must know before the command is loaded.
    os.environ["DRAGONBOWL_COMMAND"] = sys.argv[1]
    if sys.argv[1] == "restore" and "--practice" in sys.argv:
        os.environ["DRAGONBOWL_COMMAND"] = "restore --practice"
    # Imports and migrations make many objects and free few. A role sets its own once started.
    gc.set_threshold(1_000_000 if sys.argv[1] == "serve" else 50_000)
    try:
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except (OperationalError, MigrationSchemaMissing) as error:
        sys.exit(database_error(error))
    except DatabaseError as error:
        if advice := set_up_error(error):
            sys.exit(advice)
        raise
