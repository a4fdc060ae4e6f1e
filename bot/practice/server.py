"""The stand-in on a loopback port, served from a thread."""

import logging
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn

from bot.practice.app import build
from bot.practice.telegram import Telegram


@contextmanager
def running(telegram: Telegram, port: int = 0) -> Iterator[str]:
    """Serve `telegram` and yield its root URL. Port 0 takes any free port."""
    config = uvicorn.Config(
        build(telegram),
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        # Longer than clients keep an idle connection, so that none is closed as it is reused.
        timeout_keep_alive=120,
        timeout_graceful_shutdown=5,
    )
    server = uvicorn.Server(config)
    logging.getLogger("uvicorn.error").addFilter(_is_unplanned)
    # The socket listens from here on, so early requests wait for the thread.
    with socket.create_server(("127.0.0.1", port), backlog=config.backlog) as listener:
        # Accepted sockets inherit this; without it each answer waits 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        root = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        telegram.open()
        thread.start()
        try:
            yield root
        finally:
            server.should_exit = True
            telegram.close()
            thread.join()


def _is_unplanned(record: logging.LogRecord) -> bool:
    """Faults drop connections on purpose, which uvicorn would log as an error each time."""
    return "without completing response" not in str(record.msg)
