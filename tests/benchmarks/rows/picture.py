"""A mid-game board, against python-chess with cairosvg at the same width."""

import random
import time
from io import BytesIO
from statistics import median

import cairosvg
import chess
import chess.svg
from PIL import Image

from core.games.chance import Chance
from core.games.dragon.computer import Level, choose
from core.games.dragon.game import DRAGON
from core.games.dragon.pictures.board import draw_board
from tests.benchmarks.figures import Figure, at_least, at_most, ms

PICTURES = 30
WARM_UP = 10


def measure():
    ours, theirs, pictures = [], [], []
    for seed in range(WARM_UP + PICTURES):
        view, board = _mid_duel(seed), _mid_chess(seed)
        began = time.perf_counter()
        pictures.append(draw_board(view, (f"Fox {seed}", f"Crane {seed}")))
        ours.append(time.perf_counter() - began)

        width = Image.open(BytesIO(pictures[-1])).width
        began = time.perf_counter()
        cairosvg.svg2png(chess.svg.board(board, size=width, lastmove=board.peek()).encode())
        theirs.append(time.perf_counter() - began)

    ours, theirs = median(ours[WARM_UP:]), median(theirs[WARM_UP:])
    yield Figure("median, each of a new position", f"{ms(ours)}, against {ms(theirs)}")
    yield at_least("faster by", theirs / ours, 10, " times", 1)
    yield at_least("width", width, 1000, " px")
    yield at_most("largest file", max(map(len, pictures)) / 1000, 100, " kB")


def _mid_duel(seed):
    chance, rng = Chance(bytes([seed]) * 32, ""), random.Random(seed)
    states = [DRAGON.start(DRAGON.default_settings, 2, chance)]
    while turn := DRAGON.turn(duel := states[-1]):
        move = choose(DRAGON.view(duel, turn.seat), Level.EASY, rng)
        states.append(DRAGON.play(duel, turn.seat, move, chance).state)
    return DRAGON.view(states[len(states) // 2], None)


def _mid_chess(seed):
    board, rng = chess.Board(), random.Random(seed)
    while board.ply() < 40 and not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board
