"""Compiling the search once for each version of it, in a child process. It loads no Numba."""

import fcntl
import hashlib
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

# All that ends up in the machine code. Numba alone would notice only a function's own file.
SOURCES = ("jit", "features", "board", "evaluation", "search", "playouts")
DONE, ERRORS = "compiled", "errors.log"
LOW_PRIORITY = 10

_HERE = Path(__file__).parent
# `__name__` is "__main__" when the install runs this file.
_MODULE = f"{__package__}.{Path(__file__).stem}"
_is_child = False


@cache
def folder() -> Path:
    """Named after the source, so that every copy of one version shares it."""
    digest = hashlib.sha256(f"{sys.version} {version('numba')} {os.uname().machine}".encode())
    for name in SOURCES:
        digest.update((_HERE / f"{name}.py").read_bytes())
    for place in _places():
        path = place / digest.hexdigest()[:16]
        with suppress(OSError):
            place.mkdir(mode=0o700, parents=True, exist_ok=True)
            # What is there will be run, so it must be nobody else's.
            if place.lstat().st_uid == os.getuid():
                path.mkdir(exist_ok=True)
                if (path / DONE).exists() or os.access(path, os.W_OK):
                    return path
    return Path(tempfile.mkdtemp(prefix="dragonbowl-"))


def _places() -> Iterator[Path]:
    with suppress(RuntimeError):
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "dragonbowl")
    if data := os.environ.get("DRAGONBOWL_HOME"):
        yield Path(data, "compiled")
    yield Path(tempfile.gettempdir(), f"dragonbowl-{os.getuid()}")


def compile_ahead() -> None:
    """Returns at once."""
    if not (folder() / DONE).exists():
        threading.Thread(None, compile_once, _MODULE, [LOW_PRIORITY], daemon=True).start()


def is_compiling() -> bool:
    """Whether `compile_ahead` is still at work."""
    return any(thread.name == _MODULE for thread in threading.enumerate())


def compile_once(niceness: int = 0) -> None:
    """Returns when the search is compiled, by this process's child or by another's."""
    if _is_child or (folder() / DONE).exists():
        return
    with (folder() / "lock").open("w") as lock, (folder() / ERRORS).open("a") as errors:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder() / DONE).exists():
            # The child keeps the lock, and finishes even if this process is stopped.
            subprocess.run(
                [sys.executable, "-c", f"import {_MODULE} as it; it._compile({niceness})"],
                cwd=_HERE.parents[3],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                pass_fds=[lock.fileno()],
                start_new_session=True,
            )


def _compile(niceness: int) -> None:
    global _is_child
    _is_child = True
    os.nice(niceness)
    for name in SOURCES:
        import_module(f"{__package__}.{name}")
    (folder() / DONE).touch()


if __name__ == "__main__":
    compile_once()
    if not (folder() / DONE).exists():
        sys.exit(f"The computer's search could not be compiled: see {folder() / ERRORS}.")
