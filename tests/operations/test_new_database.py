"""A database that was made wrongly, or not at all."""

import secrets
from collections import Counter
from urllib.parse import urlsplit

import pytest

from tests.releases import stored

BACKUP = stored.RELEASES / "0.1.0/backup.gz"
CREATEDB = "createdb --owner USER --encoding UTF8"


@pytest.fixture
def stranger(postgres_server):
    """The login of a role that owns nothing."""
    name = f"dragonbowl_operations_{secrets.token_hex(6)}"
    postgres_server.execute(f"CREATE ROLE {name} LOGIN PASSWORD '{name}'")
    yield f"{name}:{name}"
    postgres_server.execute(f"DROP ROLE {name}")


def test_one_that_is_missing_or_empty_is_told_the_next_step(new_database, here):
    here.env["DATABASE_URL"] = new_database()
    assert "run `dragonbowl migrate`" in here.call_refused("records", "out")
    here.env["DATABASE_URL"] += "_not"
    assert CREATEDB in here.call_refused("migrate")


def test_one_that_is_somebody_elses_is_refused(stranger, new_database, here):
    url = here.env["DATABASE_URL"] = new_database()
    # As it is from PostgreSQL 15 on.
    here.sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    parts = urlsplit(url)
    theirs = parts._replace(netloc=f"{stranger}@{parts.netloc.rpartition('@')[2]}").geturl()
    here.env["DATABASE_URL"] = theirs
    line = here.call_refused("migrate", "-v0")
    assert "(permission denied for schema public)" in line and CREATEDB in line


def test_one_that_cannot_hold_japanese_is_not_filled(new_database, here):
    here.env["DATABASE_URL"] = new_database("ENCODING SQL_ASCII LOCALE 'C'")
    for words in (["migrate"], ["restore", BACKUP]):
        line = here.call_refused(*words)
        assert "encoding is SQL_ASCII" in line and CREATEDB in line
    assert here.sql("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(0,)]


def test_sqlite_is_made_by_migrate_alone_and_for_its_owner_alone(here):
    here.home.mkdir(mode=0o755)
    assert "run `dragonbowl migrate`" in here.refusal("addstaff", "fox", "--role", "admin")
    assert not [*here.home.glob("*.sqlite3")]
    here.call("migrate", "contenttypes")
    assert here.sqlite.stat().st_mode & 0o777 == 0o600


def test_one_from_an_earlier_release_is_told_to_migrate(here):
    stored.load(stored.DUMPS[0], here)
    assert "run `dragonbowl migrate`" in here.call_refused("records", "out")


def test_libraries_tables_made_at_once_are_those_that_their_migrations_make(install, new_database):
    at_once, in_steps = install("at_once"), install("in_steps")
    at_once.env["DATABASE_URL"], in_steps.env["DATABASE_URL"] = new_database(), new_database()
    in_steps.call("migrate", "contenttypes", "--skip-checks")
    for each in (at_once, in_steps):
        each.call("migrate", "--skip-checks")
    steps = "SELECT app, name FROM django_migrations"
    for facts in (stored.SCHEMA, steps, "SELECT codename FROM auth_permission"):
        assert Counter(at_once.sql(facts)) == Counter(in_steps.sql(facts)) != Counter()
