"""No one member may use up a group's 20 messages a minute, nor one private chat the bot's time."""

import threading
import time
from collections import defaultdict
from enum import Enum, auto

WINDOW_SECONDS = 60
COMMANDS_ALLOWED = 7
# With pages turned and seats taken, which a flood of commands must not lock a member out of.
ALL_ALLOWED = 13
# In private chat, where a lesson or the rules are paged through at a tap a second.
PRIVATE_COMMANDS_ALLOWED = 30
PRIVATE_ALL_ALLOWED = 90
APOLOGY_SECONDS = 600


class Cause(Enum):
    """What a member did that cost the chat a message."""

    COMMAND = auto()
    OTHER = auto()
    WARNING = auto()


class FloodGuard:
    """Counts the messages that each member has caused. Moves are not counted."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._lock = threading.Lock()
        self._caused: defaultdict[tuple[int, int], list[tuple[float, Cause]]] = defaultdict(list)
        self._apologised_at: dict[int, float] = {}

    def allows(self, chat_id: int, user_id: int, cause: Cause) -> bool:
        with self._lock:
            recent = [each for _, each in self._recent((chat_id, user_id))]
        if cause is Cause.WARNING:
            return cause not in recent
        commands = COMMANDS_ALLOWED if chat_id < 0 else PRIVATE_COMMANDS_ALLOWED
        in_all = ALL_ALLOWED if chat_id < 0 else PRIVATE_ALL_ALLOWED
        too_chatty = cause is Cause.COMMAND and recent.count(cause) >= commands
        return len(recent) < in_all and not too_chatty

    def note(self, chat_id: int, user_id: int, cause: Cause) -> None:
        member = chat_id, user_id
        if self._enabled:
            with self._lock:
                self._caused[member] = [*self._recent(member), (time.monotonic(), cause)]

    def has_apologised(self, chat_id: int) -> bool:
        """One apology for being away answers a chat's whole backlog."""
        return chat_id in self._apologised_at

    def note_apology(self, chat_id: int) -> None:
        with self._lock:
            self._apologised_at[chat_id] = time.monotonic()

    def forget_quiet_members(self) -> None:
        with self._lock:
            since = time.monotonic() - APOLOGY_SECONDS
            self._apologised_at = {c: at for c, at in self._apologised_at.items() if at > since}
            for member in [member for member in self._caused if not self._recent(member)]:
                del self._caused[member]

    def _recent(self, member: tuple[int, int]) -> list[tuple[float, Cause]]:
        since = time.monotonic() - WINDOW_SECONDS
        return [each for each in self._caused.get(member, ()) if each[0] > since]
