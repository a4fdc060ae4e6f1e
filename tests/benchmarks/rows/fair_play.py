"""How many planted farmers the Fair play page finds, and how many honest pairs it flags."""

import time
from collections import Counter

from django.db import connection, transaction

from core.models import Match
from core.moderation.fair_play import meetings, pairs
from tests.benchmarks.community import HIGH, populate
from tests.benchmarks.figures import Figure, ms
from tests.benchmarks.stage import stage

SEEDS = (1, 2, 3)
AT_ONCE, ONCE_RATED, LATE = (3, 6), (11, 16), (21, 30)


def blunt(den):
    """resigns at once, 4 to 8 times"""
    taker, giver = den.mixing(), den.player()
    for _ in den.times(4, 8):
        den.lose(giver, taker, HIGH, AT_ONCE)
    return taker, giver


def rating(den):
    """resigns direct duels once they are rated"""
    taker, giver = den.mixing(), den.player()
    for _ in den.times(5, 12):
        den.lose(giver, taker, 0, ONCE_RATED, direct=True)
    return taker, giver


def hidden(den):
    """resigns 4 to 8 among honest matches"""
    taker, giver = den.mixing(), den.mixing()
    for _ in den.times(4, 8):
        den.lose(giver, taker, HIGH, AT_ONCE)
    for _ in den.times(6, 12):
        den.duel(giver, taker)
    return taker, giver


def patient(den):
    """resigns late, 6 to 20 times"""
    taker, giver = den.mixing(), den.player()
    for _ in den.times(6, 20):
        den.lose(giver, taker, HIGH, LATE)
    return taker, giver


def rate_switching(den):
    """plays out: loses high, wins back low"""
    taker, giver = den.mixing(), den.mixing()
    for _ in den.times(6, 15):
        den.lose(giver, taker, HIGH)
        den.lose(taker, giver, 10)
    return taker, giver


def ring(den):
    """six accounts resign once or twice each"""
    taker, givers = den.mixing(), [den.player() for _ in range(6)]
    for giver in givers:
        for _ in den.times(1, 2):
            den.lose(giver, taker, HIGH, AT_ONCE)
    return taker, *givers


def never_banks(den):
    """leaves dice before their turn to bank"""
    taker, giver = den.mixing(), den.player()
    for _ in den.times(20, 40):
        den.dice([taker, giver], HIGH, bankers=[taker])
    return taker, giver


def rivals(den):
    """rivals who duel daily"""
    one, other = den.player(0), den.player(den.rng.gauss(0, 0.3))
    for _ in den.times(25, 60):
        den.duel(one, other, 50)
    return one, other


def dice_friends(den):
    """friends who throw dice daily"""
    friends = [den.player(), den.player()]
    for _ in den.times(25, 60):
        den.dice(friends)
    return friends


def weak_friend(den):
    """a strong player and a weak friend"""
    strong, weak = den.mixing(0.8), den.player(-0.8)
    for _ in den.times(8, 25):
        den.duel(weak, strong, 10)
    return strong, weak


def resigner(den):
    """resigns lost games, half of them early"""
    player, opponents = den.player(-0.3), den.rng.sample(den.regulars, 4)
    for _ in den.times(15, 30):
        den.duel(player, den.rng.choice(opponents), walks_away=0.5)
    return player, *opponents


FARMERS = (blunt, rating, hidden, patient, rate_switching, ring, never_banks)
HONEST = (rivals, dice_friends, weak_friend, resigner)


def measure():
    with stage(limited=False):
        yield from figures(SEEDS)


def figures(seeds):
    """A planting counts as flagged if any pair of it stands out."""
    flagged, planted, slowest = Counter(), Counter(), 0
    for seed in seeds:
        with transaction.atomic():
            plantings = populate(seed, FARMERS + HONEST)
            planted["matches"] += Match.objects.count()
            with connection.cursor() as cursor:
                # Autovacuum cannot see rows that are never committed.
                cursor.execute("ANALYZE")
            began = time.perf_counter()
            ranked = pairs.ranked(meetings.recent(None).meetings)
            slowest = max(slowest, time.perf_counter() - began)
            transaction.set_rollback(True)
        others = {frozenset((pair.giver, pair.taker)): pair.stands_out for pair in ranked}
        for style, each in plantings.items():
            planted[style] += len(each)
            flagged[style] += sum(sum(others.pop(two, False) for two in one) > 0 for one in each)
        planted["others"] += len(others)
        flagged["others"] += sum(others.values())

    def share(*keys):
        return f"{sum(flagged[key] for key in keys)} of {sum(planted[key] for key in keys):,}"

    yield Figure("stored", f"{planted['matches']:,} matches in {len(seeds)} communities")
    for heading, styles in (("farmers found", FARMERS), ("honest look-alikes flagged", HONEST)):
        yield Figure(heading, share(*styles))
        yield from (Figure(f"  {style.__doc__}", share(style)) for style in styles)
    yield Figure("other honest pairs flagged", share("others"))
    yield Figure("slowest ranking of one community", ms(slowest))
