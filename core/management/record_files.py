"""What the commands that read record files have in common."""

from pathlib import Path

from django.core.management.base import OutputWrapper

from core.games.echo import printable


def unreadable(path: Path, error: OSError) -> str:
    if isinstance(error, IsADirectoryError):
        return f"a folder: name its files, as in {printable(str(path / '*.json'))}"
    return f"cannot be read: {error.strerror}"


def say(output: OutputWrapper, line: str) -> None:
    # A console that cannot show a Japanese name must not stop the run.
    encoding = getattr(output, "encoding", None) or "utf-8"
    output.write(line.encode(encoding, "backslashreplace").decode(encoding))
