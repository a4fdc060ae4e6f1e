"""The live matches that one web process holds in memory."""

import time

from bot.miniapp.state import State
from core.models import Status

MOST_HELD = 5_000
# A write checks the match, but not its players' names or which chat messages show it.
HELD_SECONDS = 300


class HeldStates:
    """By key, so that whoever finds one has passed its check."""

    def __init__(self) -> None:
        # The one that has waited longest comes first.
        self._states: dict[str, State] = {}

    def take(self, key: str) -> State | None:
        """It is kept again only once it is stored, so a change that fails leaves nothing behind."""
        if not (state := self._states.pop(key, None)):
            return None
        # Spread out, or boards that came back together would all be read again together.
        seconds = HELD_SECONDS * (1 - state.match.pk % 80 / 100)
        return state if time.monotonic() - state.read_at < seconds else None

    def keep(self, key: str, state: State) -> None:
        self._states.pop(key, None)
        if state.match.status == Status.LIVE:
            self._states[key] = state
        if len(self._states) > MOST_HELD:
            del self._states[next(iter(self._states))]
