"""Whether a review's chances come true, and whether it finds planted blunders.

Computers play matches from seeds that nothing was fitted to. A blunder is planted by the rules
alone: with seals and levels about even, a side's strongest dragon walks from safety to where it is
destroyed at once, for nothing. It is found if the review has it among that side's turning points.
The chances are those of the side that is ahead.
"""

import os
import random
import time
from collections import defaultdict
from dataclasses import replace
from itertools import count, islice
from statistics import fmean, median

from core.games.chance import Chance
from core.games.dragon.computer import Level, choose
from core.games.dragon.review import POSITIONS, review
from core.games.dragon.review.analyst import Analyst
from core.games.dragon.review.making import first_look
from core.games.dragon.review.moments import MOST_MOMENTS
from core.games.dragon.rules import turn
from core.games.dragon.rules.arena import total_level
from core.games.dragon.rules.combat import blow
from core.games.dragon.rules.moves import legal_marches, legal_moves, marches
from core.games.dragon.rules.settings import CLASSIC_QUICK, STANDARD_FULL, STANDARD_QUICK
from core.games.dragon.rules.state import Step
from core.games.protocol import By
from core.games.records import Frame, RecordedMove
from core.games.simulator import in_processes
from core.models.dragon_figures import MAX_ROUNDS
from tests.benchmarks.figures import Figure, at_least, at_most

GAMES = (STANDARD_QUICK, STANDARD_FULL, STANDARD_QUICK, STANDARD_FULL, CLASSIC_QUICK)
PAIRS = ((Level.NORMAL, Level.NORMAL), (Level.HARD, Level.HARD), (Level.HARD, Level.NORMAL))
MATCHES, POINTS_OF_EACH, BLUNDERS = 500, 6, 50
FIFTHS = 5


def measure():
    yield from chances(MATCHES)
    yield from blunders(BLUNDERS)
    yield longest()


def chances(matches):
    fifths = defaultdict(list)
    for number, points in enumerate(in_processes(stated_and_won, range(matches), os.cpu_count())):
        # The other side's mirror these, and would cancel any error in the middle fifth.
        for stated, won in ((s, w) if s >= 0.5 else (1 - s, 1 - w) for s, w in points):
            fifths[min(int(stated * FIFTHS), FIFTHS - 1)].append((stated, won, number))
    for fifth, points in sorted(fifths.items()):
        stated, won, numbers = zip(*points, strict=True)
        yield at_most(
            f"stated {fmean(stated):.1%}, won {fmean(won):.1%} (fifth {fifth + 1})",
            100 * abs(fmean(stated) - fmean(won)),
            7,
            " points",
            1,
            f"({len(points)} in {len(set(numbers))} matches)",
        )


def stated_and_won(number):
    rng = random.Random(f"chances {number}")
    frames, _ = played(number, rng)
    analyst, last = Analyst(frames, first_look(POSITIONS, len(frames) - 1)), len(frames) - 1
    ends = [n for n in range(1, last) if frames[n].state.mover != frames[n - 1].state.mover]
    won = analyst.chance_after(last, 0)
    return [(analyst.chance_after(end, 0), won) for end in rng.sample(ends, POINTS_OF_EACH)]


def blunders(how_many):
    matches = (played(n, random.Random(f"planted {n}"), plant=True) for n in count())
    found, outranked, seconds = 0, 0, []
    for frames, planted in islice((each for each in matches if each[1]), how_many):
        began = time.process_time()
        moments = review(frames)["moments"]
        seconds.append(time.process_time() - began)
        own = [moment["move"] for moment in moments if moment["seat"] == frames[planted].move.seat]
        found += planted in own
        outranked += planted not in own and len(own) == MOST_MOMENTS
    beside = f"({found} of {how_many})"
    yield at_least("planted blunders found", 100 * found / how_many, 90, "%", beside=beside)
    yield Figure("  missed, with three other moves told", str(outranked))
    yield Figure("processor for a review, median", f"{median(seconds):.1f} s")
    yield at_most("  the most", max(seconds), 20, " s", 1)


def longest():
    """As many rounds as a rate card allows, in a full arena where no one attacks or captures."""
    settings = replace(STANDARD_QUICK, card_rounds=MAX_ROUNDS, arena_rounds=MAX_ROUNDS)
    duel, rng = turn.start(settings, Chance(bytes(32), "")), random.Random(0)
    frames = [Frame(0, None, duel)]
    while not duel.outcome:
        view, seat = duel.view(duel.mover), duel.seat_of(duel.mover)
        if duel.step is Step.ARENA:
            move = rng.choice([m for m in legal_moves(view) if "x" not in m and m[-1] != "5"])
        elif view.deck_size <= 10 and duel.step is not Step.REFILL:
            # Passing one card back and forth keeps the deck, and so the card steps.
            move = "claim" if view.claimable else legal_moves(view)[-1]
        else:
            move = choose(view, Level.EASY, rng)
        duel = turn.play(duel, seat, move).state
        frames.append(Frame(len(frames), RecordedMove(seat, move, By.COMPUTER), duel))
    began = time.process_time()
    review(frames)
    size = f"({len(frames) - 1} moves, {len(duel.arena)} dragons)"
    return at_most("  the longest duel", time.process_time() - began, 20, " s", 1, size)


def played(number, rng, plant=False):
    """A match's frames, and the number of the planted move if there was a place for one."""
    duel = turn.start(GAMES[number % len(GAMES)], Chance(rng.randbytes(32), ""))
    frames, levels = [Frame(0, None, duel)], PAIRS[number % len(PAIRS)]
    planted, from_round = None, rng.randint(3, 20)
    while not duel.outcome:
        seat = duel.seat_of(duel.mover)
        if plant and not planted and duel.round >= from_round and (gifts := giveaways(duel)):
            move, planted = rng.choice(gifts), len(frames)
        else:
            move = choose(duel.view(duel.mover), levels[seat], rng)
        duel = turn.play(duel, seat, move).state
        frames.append(Frame(len(frames), RecordedMove(seat, move, By.COMPUTER), duel))
    return frames, planted


def giveaways(duel):
    side = duel.mover
    own = [square for square, dragon in duel.arena.items() if dragon.side is side]
    even = (
        abs(len(duel.towers(side)) - len(duel.towers(side.other))) <= 1
        and abs(total_level(duel.arena, side) - total_level(duel.arena, side.other)) <= 4
    )
    if duel.step is not Step.ARENA or not own or not even:
        return []
    strongest = max(own, key=lambda square: duel.arena[square].level)
    if duel.arena[strongest].level < 3 or killers(duel, strongest):
        return []
    gifts = []
    for march in legal_marches(duel):
        if march.start == strongest and not march.attack:
            after = turn.play(duel, duel.seat_of(side), str(march)).state
            gains = len(after.towers(side)) > len(duel.towers(side))
            if not gains and not after.outcome and for_nothing(after, march.end):
                gifts.append(str(march))
    return gifts


def for_nothing(duel, square):
    """Whether the mover can destroy that dragon, and not be destroyed in return."""
    for kill in killers(duel, square):
        after = turn.play(replace(duel, step=Step.ARENA), duel.seat_of(duel.mover), str(kill))
        if not killers(after.state, square):
            return True
    return False


def killers(duel, square):
    arena = duel.arena
    return [
        march
        for start, dragon in arena.items()
        if dragon.side is not arena[square].side
        for march in marches(arena, start, duel.rules)
        if march.end == square and not blow(dragon, arena[square]).target
    ]
