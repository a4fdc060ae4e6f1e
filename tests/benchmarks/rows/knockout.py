"""A knockout of 64 at Telegram's limits, with dice being played in its group all the while."""

import random
import statistics
import time
from contextlib import suppress

from core.competitions.tournaments import entries
from core.matches import lobby
from core.models import Match, Move, Tournament
from core.refusals import Refused
from tests.benchmarks.figures import Figure, at_most
from tests.benchmarks.rows.dice_night import ROUND
from tests.benchmarks.stage import stage
from tests.journeys.chat import turn_buttons

PLAYERS, AT_DICE = 64, 4
JOIN_GAP = 0.5
TAP_GAP = (2, 6)
# Then one of them resigns. Far shorter than real duels, so the picture changes far more often.
DUEL_SECONDS = (15, 35)
LOOK_SECONDS = 0.2
GIVE_UP_AFTER = 15 * 60


def newest(telegram, chat, verbs):
    """The bot's last message with such a button."""
    for message in reversed(telegram.bot_messages(chat)):
        if any((button.data or "").startswith(verbs) for button in message.buttons):
            return message
    return None


class Dice:
    """Everyone throws as soon as the board shows a new round, and a new match follows each."""

    def __init__(self, telegram, chat, players):
        self.telegram, self.chat, self.players = telegram, chat, players
        self.seen, self.thrown_at, self.waits = None, None, []
        telegram.say(players[0], chat, "/dice")

    def look(self):
        board = newest(self.telegram, self.chat, ("join:", "throw:", "rematch:"))
        if board is None:
            return
        named, over = ROUND.search(board.text), "Match over" in board.text
        stage = "over" if over else named[1] if named else f"{AT_DICE}. " in board.text
        if stage == self.seen:
            return
        if self.thrown_at:
            self.waits.append(time.monotonic() - self.thrown_at)
        self.seen, self.thrown_at = stage, named and time.monotonic()
        if over:
            self.telegram.say(self.players[0], self.chat, "/dice")
        elif stage is True:
            self.telegram.tap(self.players[0], board, "Start")
        else:
            for player in self.players if named else self.players[1:]:
                self.telegram.tap(player, board, "Throw" if named else "Join")


class Duellists:
    def __init__(self, telegram, players, rng):
        self.telegram, self.rng = telegram, rng
        self.tap_at, self.resign_at = dict.fromkeys(players, 0), {}

    def look(self, tournament):
        now, rng = time.monotonic(), self.rng
        for player in [each for each, at in self.tap_at.items() if at <= now]:
            self.tap_at[player] = now + rng.uniform(*TAP_GAP)
            if panel := newest(self.telegram, player, ("move:", "pick:")):
                self.telegram.tap(player, panel, rng.choice(turn_buttons(panel)))
        for match_id in entries.playing(tournament).values_list("match", flat=True):
            if self.resign_at.setdefault(match_id, now + rng.uniform(*DUEL_SECONDS)) <= now:
                loser = rng.choice(Match.objects.get(pk=match_id).seated).player
                with suppress(Refused):
                    lobby.leave(match_id, loser.telegram_id)


def measure():
    with stage(limited=True) as on:
        telegram = on.telegram
        telegram.faults.delay(0.15)
        on.start()
        people = [telegram.add_user(f"Player{n}") for n in range(PLAYERS + AT_DICE)]
        players, admin = people[:PLAYERS], people[0]
        chat = telegram.add_group("Club", people, admins=[admin])
        telegram.say(admin, chat, "/tournament knockout quick")
        tracked = telegram.wait_for(lambda: newest(telegram, chat, "cup:join"))
        for player in players:
            telegram.follow(player, telegram.answer(telegram.tap(player, tracked, "Join")).url)
            time.sleep(JOIN_GAP)
        tournament = Tournament.objects.get()
        telegram.wait_for(lambda: entries.joined(tournament).count() == PLAYERS)

        dice = Dice(telegram, chat, people[PLAYERS:])
        duellists, before = Duellists(telegram, players, random.Random(0)), len(on.sends())
        telegram.tap(admin, tracked, "Start")
        began = time.monotonic()
        while not tournament.is_over and time.monotonic() < began + GIVE_UP_AFTER:
            time.sleep(LOOK_SECONDS)
            dice.look()
            duellists.look(tournament)
            tournament.refresh_from_db()
        minutes = (time.monotonic() - began) / 60

        in_group = [call for call in on.sends()[before:] if call.chat_id == chat.id]
        own = sum("Knockout" in str(call.params) for call in in_group)
        moves = Move.objects.filter(match__direct=True).count()
        played = f"{Match.objects.filter(direct=True).count()} duels, {moves} moves"
        crowned = tournament.champion_id is not None
        yield Figure("played", f"{played} in {minutes:.1f} min", "a champion", crowned)
        yield at_most("answers of 429", sum(call.status == 429 for call in on.sends()), 0)
        beside = f"(dice had {(len(in_group) - own) / minutes:.1f})"
        yield at_most("of the group's 20 messages a minute", own / minutes, 10, "", 1, beside)
        wait = f"median {statistics.median(dice.waits):.1f} s, longest {max(dice.waits):.1f} s"
        yield Figure(f"from a dice round's throws to the next, {len(dice.waits)} rounds", wait)
        yield at_most("moves made by the clock", Move.objects.filter(by="clock").count(), 0)
