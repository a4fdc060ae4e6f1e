"""The guide."""

from bot.handlers.ask import Ask


def command(ask: Ask) -> None:
    raise NotImplementedError


def tap(ask: Ask) -> None:
    raise NotImplementedError
