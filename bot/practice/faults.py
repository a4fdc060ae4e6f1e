"""Seeded misbehaviour, for chaos runs and benchmarks."""

import random
import threading
from collections import Counter
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypedDict, Unpack

from bot.practice.errors import ApiError, flood
from bot.practice.wakeup import Wakeup

LISTENING = ("getUpdates", "getWebhookInfo")


class When(TypedDict, total=False):
    """Which calls a fault strikes: by default the next one that is not the bot's listening."""

    times: int  # without end if only a probability is given
    probability: float
    method: str  # a name or its beginning, such as "send" or "editMessage"
    chat: int


@dataclass(eq=False)
class Fault:
    kind: str  # "time_out", "drop", or an HTTP status
    when: When
    retry_after: int = 1
    struck: int = 0

    def matches(self, method: str, chat_id: int | None) -> bool:
        wanted = self.when.get("method", "").lower()
        aimed = method.lower().startswith(wanted) if wanted else method not in LISTENING
        return aimed and self.when.get("chat", chat_id) == chat_id

    @property
    def spent(self) -> bool:
        times = self.when.get("times", None if "probability" in self.when else 1)
        return times is not None and self.struck >= times

    @property
    def error(self) -> ApiError | None:
        if not self.kind.isdigit():
            return None
        status = HTTPStatus(int(self.kind))
        return flood(self.retry_after) if status == 429 else ApiError(status.value, status.phrase)


class Faults:
    def __init__(self, seed: int | None, polls: Wakeup) -> None:
        self.repeat_updates = 0.0  # the chance that a confirmed update comes again
        self.reorder_updates = 0.0  # the chance that waiting updates are shuffled
        self.struck: Counter[str] = Counter()
        self.random = random.Random(seed)
        self._polls = polls
        self._lock = threading.Lock()
        self._faults: list[Fault] = []
        self._delays: dict[int | None, float] = {}
        self._unreachable = False

    @property
    def unreachable(self) -> bool:
        """While true, every connection is dropped unheard and no webhook is called."""
        return self._unreachable

    @unreachable.setter
    def unreachable(self, unreachable: bool) -> None:
        self._unreachable = unreachable
        self._polls.ring()

    def fail(self, status: int = 502, *, retry_after: int = 1, **when: Unpack[When]) -> Fault:
        """Answer 429 or 5xx, and do nothing."""
        return self._add(Fault(str(HTTPStatus(status).value), when, retry_after))

    def time_out(self, **when: Unpack[When]) -> Fault:
        """Do what was asked, then never answer."""
        return self._add(Fault("time_out", when))

    def drop(self, **when: Unpack[When]) -> Fault:
        """Do what was asked, then drop the connection."""
        return self._add(Fault("drop", when))

    def delay(self, seconds: float, *, chat: int | None = None) -> None:
        """Take this long over each send and edit, in one chat or in all."""
        self._delays[chat] = seconds

    def clear(self) -> None:
        with self._lock:
            self._faults.clear()
        self._delays.clear()
        self.repeat_updates = self.reorder_updates = 0.0
        self.unreachable = False

    def latency(self, chat_id: int | None) -> float:
        return self._delays.get(chat_id, self._delays.get(None, 0.0))

    def strike(self, method: str, chat_id: int | None) -> Fault | None:
        with self._lock:
            for fault in self._faults:
                chance = fault.when.get("probability", 1)
                if fault.matches(method, chat_id) and self.happens(fault.kind, chance):
                    fault.struck += 1
                    if fault.spent:
                        self._faults.remove(fault)
                    return fault
        return None

    def happens(self, kind: str, probability: float) -> bool:
        if probability and self.random.random() < probability:
            self.struck[kind] += 1
            return True
        return False

    def _add(self, fault: Fault) -> Fault:
        with self._lock:
            if not fault.spent:
                self._faults.append(fault)
        return fault
