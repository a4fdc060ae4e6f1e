"""What a role leaves unloaded, to start sooner."""

import os
import subprocess
import sys

from tests.migrated import ROOT

LOADING = """
import django, sys
django.setup()
import admin_site.management.commands.serve
assert not {"psycopg", "admin_site.admin"} & set(sys.modules)
from django.urls import reverse
assert reverse("admin:core_match_changelist")
"""


def test_serve_loads_no_postgresql_driver_on_sqlite_and_staff_pages_only_when_asked(tmp_path):
    own = {"DRAGONBOWL_COMMAND": "serve", "DRAGONBOWL_HOME": str(tmp_path), "DATABASE_URL": ""}
    settings = os.environ | own | {"DJANGO_SETTINGS_MODULE": "admin_site.settings"}
    subprocess.run([sys.executable, "-c", LOADING], cwd=ROOT, env=settings, check=True)
