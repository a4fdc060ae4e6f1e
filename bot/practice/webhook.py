"""Delivery of updates to the bot's webhook."""

import ipaddress
import math
import threading
import time

import httpx

from bot.practice.faults import Faults
from bot.practice.updates import Pending, Updates

MOST_CONNECTIONS = 8
FIRST_RETRY, LONGEST_RETRY = 0.1, 5.0
LOOK_AHEAD = 1000


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Webhook:
    """Posts each update until it gets a 2xx. A failing lane waits; the others go on."""

    def __init__(
        self, url: str, secret: str, connections: int, updates: Updates, faults: Faults
    ) -> None:
        self.url = url
        self.connections = connections
        self.last_error: tuple[int, str] | None = None
        self._headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        self._updates = updates
        self._faults = faults
        self._running: threading.Event | None = None
        self._held_until: dict[object, float] = {}
        self._pauses: dict[object, float] = {}

    def start(self) -> None:
        if self._running is None:
            self._running = threading.Event()
            self._running.set()
            for _ in range(min(self.connections, MOST_CONNECTIONS)):
                threading.Thread(target=self._deliver, args=[self._running], daemon=True).start()

    def stop(self) -> None:
        with self._updates.arrived:
            if self._running:
                self._running.clear()
            self._running = None
            self._updates.arrived.notify_all()

    def _deliver(self, running: threading.Event) -> None:
        # No proxy and no redirect may lead off loopback, where certificates are self-signed.
        with httpx.Client(headers=self._headers, trust_env=False, verify=False, timeout=30) as http:
            while pending := self._next(running):
                self._settle(pending, self._post(http, pending))

    def _next(self, running: threading.Event) -> Pending | None:
        with self._updates.arrived:
            while running.is_set():
                self._updates.take_repeats()
                now = time.monotonic()
                for pending in [] if self._faults.unreachable else self._updates.batch(LOOK_AHEAD):
                    if self._held_until.get(pending.lane, 0) <= now:
                        self._held_until[pending.lane] = math.inf
                        return pending
                self._updates.arrived.wait(FIRST_RETRY if self._updates.any() else None)
        return None

    def _post(self, http: httpx.Client, pending: Pending) -> str | None:
        try:
            response = http.post(self.url, json=pending.body)
        except httpx.HTTPError as error:
            return str(error) or type(error).__name__
        if response.is_success:
            return None
        return f"Wrong response from the webhook: {response.status_code} {response.reason_phrase}"

    def _settle(self, pending: Pending, error: str | None) -> None:
        with self._updates.arrived:
            pause = self._pauses.pop(pending.lane, FIRST_RETRY)
            del self._held_until[pending.lane]
            if error:
                self.last_error = int(time.time()), error
                self._held_until[pending.lane] = time.monotonic() + pause
                self._pauses[pending.lane] = min(pause * 2, LONGEST_RETRY)
            elif pending in self._updates.waiting:
                self._updates.waiting.remove(pending)
                self._updates.maybe_repeat(pending)
