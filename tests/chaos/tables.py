"""The players of one group. They know only what the stand-in shows them."""

import re
from dataclasses import dataclass, field

from bot.practice.telegram import Message, Tap, User
from tests.chaos.pages import Page, SecondPage

DICE_CLOCK = 5
# How long a player looks at an unchanged screen before tapping it again.
PATIENCE_UNANSWERED, PATIENCE = 16, 45
BOARD_VERBS = ("join", "throw", "panel", "rematch")
TURN_VERBS = ("throw", "move", "pick")
# How often a throw is made in each way. The rest are plain taps.
DICE_WAYS = {"double": 0.15, "typed": 0.2, "racing": 0.12, "asleep": 0.08, "plain": 0.45}
# How often a player taps before the banker has thrown.
AHEAD = 0.3


@dataclass
class Prompt:
    """One decision, as its player met it. Times are the stand-in's."""

    player: User
    shown_at: float
    way: str
    act_at: float
    acted_at: float | None = None
    # The buttons on show at the last tap.
    keyboard: tuple = ()
    tap: Tap | None = None


@dataclass
class Diary:
    """What players did that the stand-in's log of taps does not tell."""

    prompts: dict = field(default_factory=dict)  # by match and decision
    rounds: dict = field(default_factory=dict)  # of each Throw button, by match and decision
    ahead: dict = field(default_factory=dict)  # whether they tapped early, by match, round, player
    rolls: list = field(default_factory=list)  # player, time and update of each typed /roll


def buttons(message: Message, *verbs):
    """Each button with one of these verbs, and the words of its data."""
    split = ((button, (button.data or "").split(":")) for button in message.buttons)
    return [(button, words[1:]) for button, words in split if words[0] in verbs]


def match_of(message):
    found = buttons(message, *BOARD_VERBS, *TURN_VERBS, "resign", "yield", "again", "leave")
    return int(found[0][1][0]) if found else None


def came_to_nothing(tap, now):
    return now > tap.tapped_at + (PATIENCE if tap.answer else PATIENCE_UNANSWERED)


def shown_at(message):
    return message.edited_at or message.date


class People:
    """Some players, and their ways with a button."""

    def __init__(self, crowd, rng, names):
        self.telegram, self.diary, self.web, self.rng = crowd.telegram, crowd.diary, crowd.web, rng
        self.players = [self.telegram.add_user(name, started=True) for name in names]
        self.may_start = self.closing = self.ready = False
        self._errands = {}

    def look(self, now):
        raise NotImplementedError

    def errand(self, now, player, message, verb):
        """Taps the button once, and again only if that came to nothing."""
        key, found = (player, match_of(message), verb), buttons(message, verb)
        if not found or (key in self._errands and not came_to_nothing(self._errands[key], now)):
            return None
        self._errands[key] = self.telegram.tap(player, message, found[0][0])
        return self._errands[key]

    def prompt(self, now, key, player, message, choose_way):
        """The prompt, if its player is to act on this message now."""
        if key not in self.diary.prompts:
            shown, way = shown_at(message), choose_way()
            wait = self.rng.uniform(0.1, 1.2)
            if way == "racing":
                wait = DICE_CLOCK + self.rng.uniform(-0.5, 2)
            self.diary.prompts[key] = Prompt(player, shown, way, shown + wait)
        prompt = self.diary.prompts[key]
        if prompt.way == "asleep" or now < prompt.act_at:
            return None
        # A typed command leaves no tap, and is never repeated: that could make a second move.
        again = prompt.tap and came_to_nothing(prompt.tap, now)
        if prompt.keyboard == self.choices(message) and not again:
            return None
        prompt.keyboard = self.choices(message)
        return prompt

    def choices(self, message):
        return message.keyboard

    def act(self, prompt, message, button):
        taps = [
            self.telegram.tap(prompt.player, message, button)
            for _ in range(2 if prompt.way == "double" else 1)
        ]
        prompt.tap, prompt.acted_at = taps[0], prompt.acted_at or taps[0].tapped_at


class Table(People):
    """Opens a match, plays it, and asks for a rematch until `closing`."""

    command = ""

    def __init__(self, crowd, rng, seats):
        super().__init__(crowd, rng, ("Fox", "Crane", "Tiger")[:seats])
        self.chat = self.telegram.add_group("Table", self.players)
        self.opened, self.in_private = 1, []
        self.telegram.say(self.players[0], self.chat, self.command)

    def look(self, now):
        boards = [m for m in self.telegram.bot_messages(self.chat) if buttons(m, *BOARD_VERBS)]
        if not boards:
            return
        board = max(boards, key=lambda message: (match_of(message), message.id))
        match = match_of(board)
        if buttons(board, "rematch"):
            if not self.closing and self.errand(now, self.players[0], board, "rematch"):
                self.opened += 1
        elif buttons(board, "throw", "panel"):
            self.play(now, match, board)
        else:
            self.gather(now, board)

    def gather(self, now, lobby):
        raise NotImplementedError

    def play(self, now, match, board):
        raise NotImplementedError

    def mover(self, board):
        named = re.search(r"👉\W*(\w+)", board.text)
        return next((each for each in self.players if named and each.name == named[1]), None)


class DiceTable(Table):
    command = f"/dice {DICE_CLOCK}s"
    seats_in_chat = 3

    def gather(self, now, lobby):
        missing = [player for player in self.players if f". {player.name}" not in lobby.text]
        for player in missing:
            self.errand(now, player, lobby, "join")
        self.ready = self.ready or not missing
        if not missing and self.may_start:
            self.errand(now, self.players[0], lobby, "go")

    def play(self, now, match, board):
        [(throw, (_, decision))] = buttons(board, "throw")
        if not (named := re.search(r"Round (\d+): 👉", board.text)):
            return
        number = self.diary.rounds[match, int(decision)] = int(named[1])
        for player in self.players[: self.seats_in_chat]:
            key, awaited = (match, (number, player.id)), f"⏳ {player.name}" in board.text
            if player is self.mover(board) or (awaited and "against point" in board.text):
                self._throw(now, key, player, board, throw)
            elif awaited and key not in self.diary.ahead:
                self.diary.ahead[key] = self.rng.random() < AHEAD
                if self.diary.ahead[key]:
                    self.telegram.tap(player, board, throw)

    def choices(self, message):
        """Another player's throw brings a new button, but nothing new to decide."""
        return ("throw",)

    def _throw(self, now, key, mover, board, throw):
        if not (prompt := self.prompt(now, key, mover, board, self._way)):
            return
        if prompt.way == "typed":
            with self.telegram.lock, self.telegram.updates.arrived:
                prompt.acted_at = self.telegram.say(mover, self.chat, "/roll").date
                update = self.telegram.updates.waiting[-1].body
            self.diary.rolls.append((mover, prompt.acted_at, update))
        else:
            self.act(prompt, board, throw)
        if self.closing:
            # Only beside a throw, so that leaving cannot free a match whose clock is stuck.
            for player in self.players[1:]:
                self.errand(now, player, board, "leave")

    def _way(self):
        if self.closing:
            return "plain"
        return self.rng.choices(list(DICE_WAYS), list(DICE_WAYS.values()))[0]


class BoardDiceTable(DiceTable):
    """Fox throws in the chat. The others throw on the live board as soon as they may."""

    command = "/dice 30s"
    seats_in_chat = 1

    def __init__(self, crowd, rng, seats):
        super().__init__(crowd, rng, seats)
        self._match, self._pages, self._posted = None, [], {}

    def play(self, now, match, board):
        if match != self._match:
            self._match, on_board = match, self.players[self.seats_in_chat :]
            self._pages = [
                (Page(self.web, match, each), SecondPage(self.web, match, each))
                for each in on_board
            ]
        super().play(now, match, board)
        for page, second in self._pages:
            if (state := page.state) and state["legal"]:
                self._post(now, state, page, second)

    def _post(self, now, state, page, second):
        number = state["view"]["position"]["round"]
        key = page.match, (number, page.user.id)
        due = page.shown_at + self.rng.uniform(0.1, 1.2)
        prompt = self.diary.prompts.setdefault(key, Prompt(page.user, page.shown_at, "plain", due))
        last = self._posted.get(key)
        if now >= prompt.act_at and (not last or last.wants_repeating(now)):
            prompt.acted_at = prompt.acted_at or now
            for each in (second, page) if second.state else (page,):
                self._posted[key] = each.post(state["decision"], "throw", in_round=number)

    def _way(self):
        return self.rng.choice(("plain", "double"))
