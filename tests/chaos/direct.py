"""Duels that have no table in a group: those of /find, and those of tournaments."""

import re

from tests.chaos.duels import DUEL_CLOCK, Duel
from tests.chaos.tables import (
    PATIENCE,
    PATIENCE_UNANSWERED,
    People,
    buttons,
    came_to_nothing,
    match_of,
    shown_at,
)

NAMES = ("Fox", "Crane", "Tiger", "Hare")
# How far up a private chat its player looks.
SCREEN = 12


class Duellists(People):
    """They play whatever duel turns up in their private chat, one in three on the live board."""

    decisions, sleepiness = (10, 30), 0.1

    def __init__(self, crowd, rng, count):
        names = [NAMES[number % len(NAMES)] for number in range(count)]
        super().__init__(crowd, rng, names)
        self._on_board = self.players[::3]
        self._duels, self._over = {}, set()

    def play_duels(self, now):
        """Returns those who are in one."""
        panels = {}
        for player in self.players:
            for message in sorted(self.screen(player), key=shown_at):
                if buttons(message, "again"):
                    self._over.add(match_of(message))
                elif buttons(message, "resign", "yield"):
                    panels.setdefault(match_of(message), {})[player] = message
        live = {match: both for match, both in panels.items() if match not in self._over}
        for match, both in live.items():
            if len(both) < 2:
                continue
            if match not in self._duels:
                on_board = [player for player in both if player in self._on_board]
                in_private = [player for player in both if player not in on_board]
                self._duels[match] = Duel(self, match, list(both), in_private, on_board)
            self._duels[match].play(now, both)
        return {player for both in live.values() for player in both}

    def screen(self, player):
        return self.telegram.bot_messages(player)[-SCREEN:]


class Finders(Duellists):
    """Strangers in one queue, who search again after each duel."""

    def __init__(self, crowd, rng, count):
        super().__init__(crowd, rng, count)
        self.ready, self._asked_at = True, {}

    def look(self, now):
        busy = self.play_duels(now)
        for player in self.players:
            if player in busy:
                self._asked_at.pop(player, None)
            elif self.closing:
                for message in self.screen(player):
                    self.errand(now, player, message, "leave")
            elif self.may_start and now > self._asked_at.get(player, 0) + PATIENCE_UNANSWERED:
                self._asked_at[player] = now
                self.telegram.say(player, player, f"/find quick {DUEL_CLOCK}s")


class Club(Duellists):
    """A group that holds one tournament after another."""

    decisions, sleepiness = (8, 14), 0

    def __init__(self, crowd, rng, kind):
        super().__init__(crowd, rng, len(NAMES))
        self.admin, self._command = self.players[0], f"/tournament {kind} quick {DUEL_CLOCK}s"
        self.chat = self.telegram.add_group("Club", self.players, admins=[self.admin])
        # The last tournament whose message has shown its end.
        self.ended, self._asked_at = 0, None
        self._taps, self._followed = {}, set()

    @property
    def waiting(self):
        return self._asked_at is not None

    def look(self, now):
        self.play_duels(now)
        messages = [
            (int(named[1]), message.id, message)
            for message in self.telegram.bot_messages(self.chat)[-SCREEN:]
            if message.file and (named := re.match(r"🏆 \w+ #(\d+)", message.text))
        ]
        number, _, message = max(messages, key=lambda each: each[:2], default=(0, 0, None))
        if number <= self.ended:
            overdue = self.waiting and now > self._asked_at + PATIENCE
            if overdue or not (self.waiting or self.closing):
                self._asked_at = now
                self.telegram.say(self.admin, self.chat, self._command)
        elif not (steps := {words[0] for _, words in buttons(message, "cup")}):
            self.ended, self._asked_at = number, None
        elif "join" in steps:
            self._enter(now, number, message)

    def _enter(self, now, number, message):
        missing = [player for player in self.players if not self._is_in(player, number)]
        for player in missing:
            tap = self._tap(now, player, message, f"cup:join:{number}")
            if tap.answer and tap.answer.url and tap not in self._followed:
                self._followed.add(tap)
                self.telegram.follow(player, tap.answer.url)
        self.ready = self.ready or not missing
        if not missing and self.may_start:
            self._tap(now, self.admin, message, f"cup:start:{number}")

    def _is_in(self, player, number):
        return any(b.data == f"cup:leave:{number}" for m in self.screen(player) for b in m.buttons)

    def _tap(self, now, player, message, data):
        key = player, data
        if key not in self._taps or came_to_nothing(self._taps[key], now):
            self._taps[key] = self.telegram.tap(player, message, data)
        return self._taps[key]
