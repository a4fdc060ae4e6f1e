"""Installations, and the servers that they use."""

import os
import secrets
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

import psycopg
import pytest
import redis

from tests.operations.installation import Installation

POSTGRES = os.environ.get("DRAGONBOWL_TEST_POSTGRES", "postgres://postgres@127.0.0.1:5432/postgres")
REDIS = os.environ.get("DRAGONBOWL_TEST_REDIS", "redis://127.0.0.1:6379")


@pytest.fixture
def install(tmp_path):
    with ExitStack() as stack:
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
    names = []

    def make(encoding="UTF8"):
        names.append(f"dragonbowl_operations_{secrets.token_hex(6)}")
        locale = "" if encoding == "UTF8" else "LOCALE 'C'"
        postgres_server.execute(
            f"CREATE DATABASE {names[-1]} TEMPLATE template0 ENCODING '{encoding}' {locale}"
        )
        return urlsplit(POSTGRES)._replace(path=f"/{names[-1]}").geturl()

    yield make
    for name in names:
        postgres_server.execute(f"DROP DATABASE {name} WITH (FORCE)")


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
