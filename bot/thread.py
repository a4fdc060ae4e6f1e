"""The bot on a thread of its own, beside the web server and the workers."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from bot import runtime
from bot.client import Client


@contextmanager
def running(
    token: str, api_url: str, pacing: bool, on_failure: Callable[[], None] = lambda: None
) -> Iterator[Future[str]]:
    """Yields the bot's username to come. A failure, such as a wrong token, is raised on leaving."""
    name: Future[str] = Future()
    failures: list[Exception] = []
    # Not the default on Windows, where psycopg can use no other.
    loop = asyncio.SelectorEventLoop()
    task = loop.create_task(runtime.run(Client(token, api_url), pacing, name.set_result))

    def work() -> None:
        # The runner cancels what is left on the loop, and closes it.
        with asyncio.Runner(loop_factory=lambda: loop), suppress(asyncio.CancelledError):
            try:
                loop.run_until_complete(task)
            except Exception as error:
                failures.append(error)
                name.cancel()
                on_failure()

    thread = threading.Thread(target=work, name="bot", daemon=True)
    thread.start()
    try:
        yield name
    finally:
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(task.cancel)
        thread.join()
        if failures:
            raise failures[0]
