"""Twelve players a table, who answer within 2 s, play whole matches at Telegram's limits."""

import random
import re
import statistics
import time

from core.games.registry import view_of
from core.models import Match, Move, Status
from tests.benchmarks.figures import Figure, at_most
from tests.benchmarks.stage import stage

TABLES = 21
SEATS = 12
# From the moment at which the board shows that a player may throw.
QUICKEST, SLOWEST = 1.0, 2.0
LOOK_SECONDS = 0.1
GIVE_UP_AFTER = 20 * 60
ROUND = re.compile(r"Round (\d+): 👉")


class Table:
    """Its players know only what their chat shows."""

    def __init__(self, telegram, rng):
        self.telegram, self.rng = telegram, rng
        self.players = [telegram.add_user(f"Player{chr(65 + n)}") for n in range(SEATS)]
        self.chat = telegram.add_group("Dice night", self.players)
        self.round, self.due, self.joined, self.started, self.over = 0, {}, False, False, False
        telegram.say(self.players[0], self.chat, "/dice")

    def look(self):
        boards = [each for each in self.telegram.bot_messages(self.chat) if each.buttons]
        if not boards:
            return
        board = boards[-1]
        self.over = "Match over" in board.text
        if named := ROUND.search(board.text):
            self._throw(board, int(named[1]))
        elif not self.joined:
            self.joined = True
            for player in self.players[1:]:
                self.telegram.tap(player, board, "Join")
        elif not self.started and f"{SEATS}. " in board.text:
            self.started = True
            self.telegram.tap(self.players[0], board, "Start")

    def _throw(self, board, number):
        now = time.monotonic()
        if number != self.round:
            self.round = number
            self.due = {each: now + self.rng.uniform(QUICKEST, SLOWEST) for each in self.players}
        for player in [each for each, at in self.due.items() if at <= now]:
            del self.due[player]
            self.telegram.tap(player, board, "Throw")


def measure():
    with stage(limited=True) as on:
        on.telegram.faults.delay(0.15)
        on.start()
        meter, rng = on.meter(), random.Random(0)
        tables = [Table(on.telegram, rng) for _ in range(TABLES)]
        give_up_at = time.monotonic() + GIVE_UP_AFTER
        while not all(table.over for table in tables) and time.monotonic() < give_up_at:
            time.sleep(LOOK_SECONDS)
            for table in tables:
                table.look()
        yield meter.figure()

        matches = list(Match.objects.all())
        minutes = sorted(_minutes(match) for match in matches)
        beside = f"({minutes[0]:.1f} to {minutes[-1]:.1f})"
        median = statistics.median(minutes)
        yield at_most(f"median of {len(matches)} matches", median, 8, " min", 1, beside)
        rounds = statistics.median(view_of(match).round for match in matches)
        goes = statistics.median(match.move_count for match in matches)
        yield Figure("median length", f"{rounds:.0f} rounds, {goes:.0f} goes")
        yield at_most("goes thrown by the clock", Move.objects.filter(by="clock").count(), 0)
        yield at_most("answers of 429", sum(call.status == 429 for call in on.sends()), 0)


def _minutes(match):
    if match.status != Status.FINISHED:
        return float("inf")
    return (match.ended_at - match.started_at).total_seconds() / 60
