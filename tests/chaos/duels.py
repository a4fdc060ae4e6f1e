"""Duels, played from a group's panel, from private chat or on the live board."""

from tests.chaos.pages import Page, SecondPage
from tests.chaos.tables import Prompt, Table, buttons, match_of, shown_at

DUEL_CLOCK = 30
# Short of a duel's clock, since a panel can vanish.
PANEL_PATIENCE = 20


class Duel:
    """One match. Those in neither `in_private` nor `on_board` play in the group."""

    def __init__(self, table, match, players, in_private, on_board):
        self.table, self.match, self.players, self.rng = table, match, players, table.rng
        self.in_private = in_private
        self.pages = {
            each: Page(table.web, match, each, shares_key=each is on_board[0]) for each in on_board
        }
        self._second_pages = {each: SecondPage(table.web, match, each) for each in on_board}
        self.open_again_at = 0
        self._last = (0, None)  # decision and player of the newest prompt
        self._turns = 0
        self._last_decision = self.rng.randint(*table.decisions)
        self._posted = {}  # by player and decision, which is None for resigning

    def play(self, now, panels, board=None):
        offers = []
        for player in self.players:
            if page := self.pages.get(player):
                if (state := page.state) and state["legal"]:
                    offers.append((state["decision"], player, state))
                if (player, None) in self._posted:
                    self._post(now, player, None, "resign")
            elif panel := panels[player]:
                self.table.errand(now, player, panel, "yield")
                offers += [
                    (int(w[1]), player, panel) for _, w in buttons(panel, "move", "pick")[:1]
                ]
        if not offers:
            return
        decision, player, screen = max(offers, key=lambda offer: offer[0])
        if decision < self._last[0]:
            return
        new_turn = self._last[1] not in (None, player)
        self._last, self._turns = (decision, player), self._turns + new_turn
        move = self._move_on_board if player in self.pages else self._move_in_chat
        moved = move(now, decision, player, screen, new_turn)
        # Resigning in the first round aborts, and a long run's players would have to cool off.
        had_enough = decision >= self._last_decision and self._turns > 1
        # Only beside a move, so that resigning cannot free a match that is stuck.
        if moved and (self.table.closing or had_enough):
            other = next(each for each in self.players if each is not player)
            if other not in self.pages:
                screen = panels[other] if other in self.in_private and panels[other] else board
                self.table.errand(now, other, screen, "resign")
            elif self.pages[other].state:
                self._post(now, other, None, "resign")

    def _move_in_chat(self, now, decision, player, panel, new_turn):
        key = self.match, decision
        prompt = self.table.prompt(now, key, player, panel, lambda: self._way(player, new_turn))
        if not prompt:
            return False
        self.open_again_at = now + PANEL_PATIENCE
        options = [b for b, words in buttons(panel, "move", "pick") if words[-1]]
        summons = [button for button in options if button.text.startswith("🐉")]
        singles = [button for button in options if "×" not in button.text]
        self.table.act(prompt, panel, self.rng.choice(summons or singles or options))
        return True

    def _move_on_board(self, now, decision, player, state, new_turn):
        prompts, key = self.table.diary.prompts, (self.match, decision)
        if key not in prompts:
            shown, way = self.pages[player].shown_at, self._way(player, new_turn)
            prompts[key] = Prompt(player, shown, way, shown + self.rng.uniform(0.1, 1.2))
        prompt = prompts[key]
        if now < prompt.act_at:
            return False
        prompt.acted_at = prompt.acted_at or now
        moves = [move for move in state["legal"] if move.startswith("summon")] or state["legal"]
        return self._post(now, player, decision, self.rng.choice(moves), prompt.way == "double")

    def _post(self, now, player, decision, move, twice=False):
        """Once, and again only if the answer leaves it in doubt."""
        last = self._posted.get((player, decision))
        if last and not last.wants_repeating(now):
            return False
        if decision and (second := self._second_pages[player]).state:
            # Whichever copy writes later does so from a match that is out of date.
            second.post(decision, move)
        for _ in range(1 + twice):
            self._posted[player, decision] = self.pages[player].post(decision or 0, move)
        return True

    def _way(self, player, new_turn):
        # First turns have two minutes more, which is too long to wait out.
        may_sleep = new_turn and player in self.in_private and self._turns > 1
        if may_sleep and not self.table.closing and self.rng.random() < self.table.sleepiness:
            return "asleep"
        return "double" if self.rng.random() < 0.15 else "plain"


class DuelTable(Table):
    """Fox plays in private chat, and Crane in the group."""

    command = f"/dragon quick {DUEL_CLOCK}s"
    # How many decisions are made before someone resigns, and how often a turn is slept through.
    decisions, sleepiness = (6, 30), 0.1
    private_seats, board_seats = (0,), ()

    def __init__(self, crowd, rng, seats):
        super().__init__(crowd, rng, seats)
        self.in_private = [self.players[seat] for seat in self.private_seats]
        self._on_board = [self.players[seat] for seat in self.board_seats]
        self._to_invite = list(self.in_private)
        self._duel = self._opened_in = None

    def gather(self, now, lobby):
        self.ready = True
        if self.may_start:
            self.errand(now, self.players[1], lobby, "join")

    def play(self, now, match, board):
        if not self._duel or self._duel.match != match:
            self._duel = Duel(self, match, self.players, self.in_private, self._on_board)
        while self._to_invite:
            self.telegram.follow(self._to_invite.pop(), board.button("Private chat"))
        mover = self.mover(board)
        in_group = mover and mover not in self.in_private + self._on_board
        panels = {player: self._panel(player, match) for player in self.players}
        unopened = in_group and not panels[mover] and self._opened_in != match
        if in_group and (now > self._duel.open_again_at or unopened):
            self._duel.open_again_at, self._opened_in = now + PANEL_PATIENCE, match
            self.telegram.tap(mover, board, "My turn")
        self._duel.play(now, panels, board)

    def _panel(self, player, match):
        seen = self.telegram.bot_messages(player)
        seen += [m for m in self.telegram.bot_messages(self.chat, player) if m.receiver]
        own = [message for message in seen if match_of(message) == match]
        return max(own, key=shown_at, default=None)


class PrivateDuelTable(DuelTable):
    private_seats = (0, 1)


class MixedDuelTable(DuelTable):
    board_seats = (1,)


class BoardDuelTable(DuelTable):
    private_seats, board_seats = (), (0, 1)
