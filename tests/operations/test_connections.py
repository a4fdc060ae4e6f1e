"""Each thread that reaches the database keeps one connection, so the pools are the bound."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest
from telegram.error import InvalidToken

from admin_site.running import routes, web, workers
from bot import runtime
from tests.operations.test_docs import ROOT

# PostgreSQL's default, less those that it keeps for superusers.
ALLOWED = 100 - 3


@pytest.fixture
def threads_of(monkeypatch):
    """The most that a role's pools can run, with its metrics port."""
    sizes, real = [], ThreadPoolExecutor.__init__

    def noting(pool, *args, **kwargs):
        real(pool, *args, **kwargs)
        if pool._thread_name_prefix != "asyncio":
            sizes.append(pool._max_workers)

    monkeypatch.setattr(ThreadPoolExecutor, "__init__", noting)
    # On SQLite every pool has one thread.
    monkeypatch.setattr("core.db.threads.connection", SimpleNamespace(vendor="postgresql"))

    def count(start):
        sizes.clear()
        with ExitStack() as stack:
            stack.enter_context(routes.private(()))
            start(stack)
        return sum(sizes)

    return count


def start_web(stack):
    stack.enter_context(routes.mini_app("", ""))
    stack.enter_context(routes.public(web.staff_site()))


def start_bot(stack):
    refused = AsyncMock(**{"initialize.side_effect": InvalidToken})
    with pytest.raises(InvalidToken):
        asyncio.run(runtime.run(refused, False, print))


def test_four_copies_of_web_and_the_other_roles_leave_room_to_spare(threads_of):
    metrics, listener, lock = threads_of(lambda stack: None), 1, 1
    most = {
        "web": threads_of(start_web) + listener,
        "bot": threads_of(start_bot) + listener + lock,
        "worker": len(workers.QUEUES) + metrics,
        "beat": 1 + metrics,
    }
    assert 3 * most["web"] + sum(most.values()) <= ALLOWED - 20
    manual = (ROOT / "docs/operations.md").read_text().splitlines()
    for role, connections in most.items():
        [row] = [line for line in manual if line.startswith(f"| `dragonbowl {role}")]
        assert row.split("|")[-2].strip().split(",")[0] == str(connections)
