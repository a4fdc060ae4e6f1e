"""All the tables, played from one thread."""

import random
import threading
import time
from contextlib import contextmanager
from itertools import count, cycle, islice

from tests.chaos.direct import Club, Finders
from tests.chaos.duels import BoardDuelTable, DuelTable, MixedDuelTable, PrivateDuelTable
from tests.chaos.pages import Web
from tests.chaos.tables import BoardDiceTable, Diary, DiceTable

GLANCE = 0.1
# Past this, Telegram takes no answer.
ANSWER_WITHIN = 15
# With their seats. Three in five play dice.
TABLES = [
    *[(DiceTable, 2), (DuelTable, 2), (DiceTable, 3), (MixedDuelTable, 2), (DiceTable, 2)],
    *[(DiceTable, 2), (PrivateDuelTable, 2), (BoardDiceTable, 3), (BoardDuelTable, 2)],
    (DiceTable, 2),
]


class Crowd:
    def __init__(self, telegram, web_roots, seed, tables):
        self.telegram, self.diary, self.web = telegram, Diary(), Web(telegram, *web_roots)
        rngs = (random.Random(f"{seed}:{number}") for number in count())
        self.tables = [kind(self, next(rngs), n) for kind, n in islice(cycle(TABLES), tables)]
        tournaments = islice(cycle(("knockout", "league")), 1 + tables // 50)
        self.clubs = [Club(self, next(rngs), kind) for kind in tournaments]
        self.everyone = [*self.tables, *self.clubs, Finders(self, next(rngs), 3 + tables // 10)]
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
            self.web.closed = True

    def check(self):
        if failure := self._failure or self.web.failure:
            raise failure

    def tell(self, **orders):
        for people in self.everyone:
            vars(people).update(orders)

    def moves_in_flight(self):
        """Moves that were tapped and may yet be answered."""
        with self.telegram.lock:
            taps = list(self.telegram.recent_taps.values())
        oldest = time.time() - ANSWER_WITHIN / 3
        return sum(
            not tap.answer and tap.tapped_at > oldest and tap.data.startswith(("throw:", "move:"))
            for tap in taps
        )

    def posts_in_flight(self):
        return len(self.web.under_way)

    def served_since(self, moment):
        with self.telegram.lock:
            return any(
                t.answer and t.tapped_at > moment for t in self.telegram.recent_taps.values()
            )

    def _play(self):
        try:
            while not self._stop.wait(GLANCE):
                for people in self.everyone:
                    people.look(time.time())
        except Exception as error:
            self._failure = error
