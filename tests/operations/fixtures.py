"""Installations, and the servers that they use."""

import os
import secrets
from contextlib import ExitStack, closing

import psycopg
import pytest
import redis

from tests.migrated import migrated_postgresql, new_postgresql
from tests.operations.installation import Installation

POSTGRES = os.environ.get("DRAGONBOWL_TEST_POSTGRES", "postgres://postgres@127.0.0.1:5432/postgres")
REDIS = os.environ.get("DRAGONBOWL_TEST_REDIS", "redis://127.0.0.1:6379")


@pytest.fixture
def install(tmp_path, django_db_blocker):
    with django_db_blocker.unblock(), ExitStack() as stack:
        yield lambda name: stack.enter_context(closing(Installation(tmp_path / name)))


@pytest.fixture
def here(install):
    return install("here")


@pytest.fixture
def with_token(telegram, api_url):
    return {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": api_url}


@pytest.fixture
def postgres_server():
    try:
        server = psycopg.connect(POSTGRES, autocommit=True, connect_timeout=5)
    except psycopg.OperationalError:
        pytest.skip("no PostgreSQL answers at DRAGONBOWL_TEST_POSTGRES")
    with server:
        yield server


@pytest.fixture
def new_database(postgres_server):
    """Makes an empty PostgreSQL database, and returns its URL."""
    with ExitStack() as stack:

        def make(options="ENCODING UTF8", template="template0"):
            return stack.enter_context(new_postgresql(POSTGRES, f"TEMPLATE {template} {options}"))

        yield make


@pytest.fixture
def migrated_database(new_database):
    return new_database(template=migrated_postgresql(POSTGRES))


@pytest.fixture
def with_redis():
    prefix = f"dragonbowl_operations_{secrets.token_hex(6)}:"
    with redis.Redis.from_url(REDIS, socket_connect_timeout=5) as server:
        try:
            server.ping()
        except redis.RedisError:
            pytest.skip("no Redis answers at DRAGONBOWL_TEST_REDIS")
        yield {"REDIS_URL": REDIS, "REDIS_KEY_PREFIX": prefix}
        for key in server.scan_iter(f"{prefix}*"):
            server.delete(key)
