"""How fast a bot may send."""

import math
from collections import defaultdict, deque
from dataclasses import dataclass

from bot.practice.errors import flood


@dataclass(frozen=True)
class Limits:
    """Telegram's rate limits; `None` turns one off."""

    group_per_minute: int | None = 20
    chat_per_second: float | None = 1
    chat_burst: int = 3
    all_per_second: int | None = 30
    # Flood waits of up to so many seconds in all are sat out, not refused. The server's is 8.
    sit_out: float = 0

    @classmethod
    def lifted(cls) -> "Limits":
        return cls(group_per_minute=None, chat_per_second=None, all_per_second=None)


class Throttle:
    """Counts sends and edits, and refuses the one that would break a limit."""

    def __init__(self) -> None:
        self._all: deque[float] = deque()
        self._groups: defaultdict[int, deque[float]] = defaultdict(deque)
        self._rested_at: dict[int, float] = {}

    def spend(self, limits: Limits, chat_id: int | None, now: float) -> None:
        """Count one message, or raise a 429. With no chat it counts only toward the total."""
        windows: list[tuple[deque[float], int, float]] = []
        if limits.all_per_second:
            windows.append((self._all, limits.all_per_second, 1))
        if limits.group_per_minute and chat_id is not None and chat_id < 0:
            windows.append((self._groups[chat_id], limits.group_per_minute, 60))
        wait = max((_wait(*window, now) for window in windows), default=0.0)

        rested_at = {}
        if limits.chat_per_second and chat_id is not None:
            gap = 1 / limits.chat_per_second
            owed = max(self._rested_at.get(chat_id, now) - now, 0)
            wait = max(wait, owed - (limits.chat_burst - 1) * gap)
            rested_at[chat_id] = now + owed + gap

        if wait > 0:
            raise flood(math.ceil(wait))
        self._rested_at.update(rested_at)
        for sent, _, _ in windows:
            sent.append(now)


def _wait(sent: deque[float], allowed: int, seconds: float, now: float) -> float:
    while sent and sent[0] <= now - seconds:
        sent.popleft()
    return sent[-allowed] + seconds - now if len(sent) >= allowed else 0
