"""All the tables, played from one thread."""

import random
import threading
import time
from contextlib import contextmanager

from tests.chaos.tables import Diary, DiceTable, DuelTable

GLANCE = 0.1
# Past this, Telegram takes no answer.
ANSWER_WITHIN = 15


class Crowd:
    def __init__(self, telegram, seed, tables):
        self.telegram, self.diary = telegram, Diary()
        # Three in five play dice, a third of those with three seats.
        kinds = [(DiceTable, 2), (DuelTable, 2), (DiceTable, 3), (DuelTable, 2), (DiceTable, 2)]
        self.tables = [
            kind(telegram, self.diary, random.Random(f"{seed}:{number}"), seats)
            for number, (kind, seats) in zip(range(tables), kinds * tables, strict=False)
        ]
        self._failure = None
        self._stop = threading.Event()

    @contextmanager
    def playing(self):
        thread = threading.Thread(target=self._play, name="crowd", daemon=True)
        thread.start()
        try:
            yield self
        finally:
            self._stop.set()
            thread.join()

    def check(self):
        if self._failure:
            raise self._failure

    def tell(self, **orders):
        for table in self.tables:
            vars(table).update(orders)

    def moves_in_flight(self):
        """Moves that were tapped and may yet be answered."""
        with self.telegram.lock:
            taps = list(self.telegram.recent_taps.values())
        oldest = time.time() - ANSWER_WITHIN / 3
        return sum(
            not tap.answer and tap.tapped_at > oldest and tap.data.startswith(("throw:", "move:"))
            for tap in taps
        )

    def served_since(self, moment):
        with self.telegram.lock:
            return any(
                t.answer and t.tapped_at > moment for t in self.telegram.recent_taps.values()
            )

    def _play(self):
        try:
            while not self._stop.wait(GLANCE):
                for table in self.tables:
                    table.look(time.time())
        except Exception as error:
            self._failure = error
