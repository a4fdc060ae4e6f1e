"""One decision's search, by iterative deepening. Importing this loads Numba."""

import random
from collections.abc import Sequence
from dataclasses import replace
from math import copysign, inf

import numpy as np

from core.games.dragon.computer import board as compiled
from core.games.dragon.computer import cards, search
from core.games.dragon.computer.evaluation import SCALE, SCRATCH, WEIGHTS, evaluate
from core.games.dragon.computer.features import TALLEST, Feature
from core.games.dragon.computer.jit import Ints
from core.games.dragon.computer.level import Style
from core.games.dragon.computer.position import board_of, moves_on, packed, parsed, written
from core.games.dragon.computer.routes import routes
from core.games.dragon.rules.arena import Dragon, Side, with_side
from core.games.dragon.rules.cards import CARDS, COPIES, Card, without
from core.games.dragon.rules.moves import legal_moves
from core.games.dragon.rules.state import View

# By depth: how many of the first moves are looked at, and how far below the best a score is
# still exact. The last of each holds from there on.
WIDTHS = (None, None, None, 32, 20, 12)
MARGINS = (4 * search.WIN, 300, 100, 40, 0)
WALKS = 2
MOST_TABLE_BITS = 17
# Even a dragon with nothing to do now may be of use later. In log-odds.
LEAST_WORTH = 0.05


class Thought:
    """With `card_move`, it is about the arena step that would follow that move."""

    def __init__(self, view: View, style: Style, card_move: str = "") -> None:
        self.view = view = _after(view, card_move) if card_move else view
        self.style, self.weights = style, style.weights[view.settings.ruleset]
        self.board = board_of(view)
        cap, classic = self.board[compiled.CAP], self.board[compiled.CLASSIC]
        self.routes = routes(min(TALLEST, int(cap)), bool(classic))
        self.values = np.array([0] * WEIGHTS + self.weights.blended(view), np.float64)
        self.score = self.depth = self.positions = 0
        self._line: list[int] = []
        self._summons_now = bool(card_move) and not card_move.startswith("discard")

    def best_march(self, rng: random.Random, among: Sequence[str] = ()) -> str:
        """The best of `among`, or else of all legal moves. Chance breaks ties."""
        style = self.style
        entries = 1 << min(MOST_TABLE_BITS, (style.positions // 4).bit_length())
        memory = np.zeros(search.TABLE + 2 * entries, np.int64)
        memory[search.MASK], memory[search.KILLS] = entries - 1, style.kills
        memory[search.WALKS] = WALKS
        board = memory[search.PLIES : search.PLIES + compiled.WIDTH]
        board[:] = self.board
        self._foresee(board)
        listed = [parsed(move) for move in among] or moves_on(board)
        rng.shuffle(listed)
        moves, scores = np.array(listed, np.int64), np.zeros(len(listed), np.int64)
        turns_left = max(1, board[compiled.LAST_TURN] - board[compiled.TURN] + 1)

        for depth in range(1, min(style.depth, turns_left) + 1):
            # The first turn is always looked at in full.
            memory[search.BUDGET] = budget = (
                style.positions - self.positions if depth > 1 else 1 << 60
            )
            width, margin = (by[min(depth, len(by)) - 1] for by in (WIDTHS, MARGINS))
            # When the best move turns out to lose, one that looked poor may be the only defence.
            for tried in (moves[:width], moves):
                scored = search.score_moves(
                    memory, tried, scores, depth, margin or 0, self.routes, self.values
                )
                if not scored:
                    break
                order = np.argsort(-scores[:scored], kind="stable")
                moves[:scored], scores[:scored] = moves[order], scores[order]
                self.score, self.depth = int(scores[0]), depth
                line = memory[search.PLIES + search.LINE :]
                self._line = line[1 : 1 + line[0]].tolist()
                if self.score > -search.WIN / 2 or len(tried) == len(moves):
                    break
            self.positions += int(budget - max(0, memory[search.BUDGET]))
            if self.positions >= style.positions or abs(self.score) > search.WIN / 2:
                break

        chosen = 0
        if style.noise:
            misjudged = [score + rng.gauss(0, SCALE * style.noise) for score in scores.tolist()]
            chosen = misjudged.index(max(misjudged))
        return written(board, int(moves[chosen]))

    def line(self) -> tuple[str, ...]:
        """The best line, for as long as it needs no dragon that is only foreseen."""
        board, found = self.board, []
        for move in self._line:
            if move not in moves_on(board):
                break
            found.append(written(board, move))
            before, board = board, board.copy()
            if compiled.make(before, move, board) != compiled.GOES_ON:
                break
        return tuple(found)

    def log_odds(self) -> float:
        """That the mover wins, after `best_march`."""
        if abs(self.score) > search.WIN / 2:
            return copysign(inf, self.score)
        held = self.values[WEIGHTS + Feature.CARDS :] @ self.features()[Feature.CARDS :]
        return self.weights.confidence * (self.score / SCALE + float(held) / 100)

    def features(self) -> list[float]:
        self._judge(self.board)
        self.values[Feature.CARDS] = cards.promise(self.view)
        self.values[Feature.DEALT] = -len(self.view.settings.dealt) * (self.view.turn_number == 1)
        found: list[float] = self.values[:WEIGHTS].tolist()
        return found

    def card_worths(self, rng: random.Random) -> dict[str, float]:
        """For each legal move but a summon, how far it is behind the best, in log-odds."""
        before, mover = self._judge(self.board), self.view.mover
        gains = [
            sign * (self._with(side, card) - before) / SCALE
            for side, sign in ((mover, 1), (mover.other, -1))
            for card in CARDS.values()
        ]
        worths = np.maximum(gains, 0) + LEAST_WORTH
        # Only one dragon moves in a turn, so the best are worth more than a glance says.
        worths *= worths * worths.sum() / (worths @ worths)
        worths[: len(CARDS)] *= self.style.greed
        moves = [move for move in legal_moves(self.view) if not move.startswith("summon")]
        return cards.play_out(self.view, moves, worths, self.style.deals, rng)

    def _with(self, side: Side, card: Card) -> int:
        board = self.board.copy()
        compiled.summon(board, int(side), packed(card))
        return self._judge(board)

    def _judge(self, board: Ints) -> int:
        return evaluate(board, np.empty(SCRATCH, np.int64), self.routes, self.values)

    def _foresee(self, board: Ints) -> None:
        view = self.view
        if self._summons_now:
            triples = [card for card in dict.fromkeys(view.hand) if view.hand.count(card) == COPIES]
            for card in triples:
                compiled.summon(board, int(view.mover), packed(card))
            view = replace(view, hand=tuple(card for card in view.hand if card not in triples))
        if self.style.depth > 1:
            for side in Side:
                if coming := cards.next_summon(view, side):
                    board[compiled.ARRIVAL + side] = packed(coming)


def _after(view: View, move: str) -> View:
    """The mover's view after a move with the cards, but for any card that the deck would give."""
    hand, piles, own, other = view.hand, view.piles, view.mover, view.mover.other
    match move.split():
        case ["summon", name, gate]:
            card = CARDS[name]
            arena = {**view.arena, gate: Dragon(own, *card)}
            view = replace(view, arena=arena, resting=view.resting | {gate})
            hand = without(hand, card, COPIES)
        case ["discard", name]:
            hand, piles = (
                without(hand, CARDS[name]),
                with_side(piles, own, (*piles[own], CARDS[name])),
            )
        case ["draw"]:
            pass
        case words:
            card = CARDS[words[1]] if words[1:] else piles[other][-1]
            owner = other if card in piles[other] else own
            hand, piles = (*hand, card), with_side(piles, owner, without(piles[owner], card))
    return replace(
        view,
        hand=hand,
        hand_sizes=with_side(view.hand_sizes, own, len(hand)),
        piles=piles,
        fresh_discard=move.startswith("discard"),
    )
