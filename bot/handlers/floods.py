"""No one member may use up a group's 20 messages a minute."""

import threading
import time
from collections import defaultdict

WINDOW_SECONDS = 60
# Paging through a guide takes more taps than anyone needs commands.
COMMANDS_ALLOWED = 7
TAPS_ALLOWED = 12


class FloodGuard:
    """Counts the messages that each member has caused. Moves are not counted."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._lock = threading.Lock()
        self._caused: defaultdict[tuple[int, int], list[float]] = defaultdict(list)

    def left(self, chat_id: int, user_id: int, tap: bool) -> int:
        """How many more this member may cause now."""
        allowed = TAPS_ALLOWED if tap else COMMANDS_ALLOWED
        since = time.monotonic() - WINDOW_SECONDS
        with self._lock:
            return allowed - sum(at > since for at in self._caused.get((chat_id, user_id), ()))

    def note(self, chat_id: int, user_id: int) -> None:
        if self._enabled and chat_id < 0:
            with self._lock:
                caused = self._caused[chat_id, user_id]
                caused[:] = [*caused[-TAPS_ALLOWED:], time.monotonic()]

    def forget_quiet_members(self) -> None:
        since = time.monotonic() - WINDOW_SECONDS
        with self._lock:
            for member in [who for who, caused in self._caused.items() if caused[-1] < since]:
                del self._caused[member]
