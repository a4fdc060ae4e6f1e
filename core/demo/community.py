"""Fills an empty database with a few weeks of simulated play, to explore the site with."""

import random
from datetime import datetime, timedelta
from itertools import cycle

from django.db import transaction
from django.utils import timezone

from core.demo import cases, competitions
from core.demo.play import backdate, plans, play_on, start
from core.games.policy import Terms
from core.games.registry import POLICIES
from core.matches.opening import LONGEST_CLOCK
from core.models import Group, Notice, Player
from core.people.groups import meet_group
from core.people.players import meet_player

DAYS = 28
# Far from the practice chat's own ids.
FIRST_ID = 9_000_000_001
GROUPS = {
    "Lantern Club": ["Heron", "Otter", "Badger", "Koi", "Lynx", "Magpie"],
    "Night Market": ["Koi", "Lynx", "Pangolin", "Gecko", "Tanuki"],
    "Tea House": ["Heron", "Ibis", "Marten", "Tanuki"],
}

Tables = list[tuple[Group, list[Player]]]


def is_empty() -> bool:
    """Staff accounts and rate cards may be there already."""
    return not (Player.objects.exists() or Group.objects.exists())


@transaction.atomic
def fill() -> None:
    """All or nothing."""
    rng, now = random.Random("demo"), timezone.now()
    tables = _meet(now - timedelta(days=DAYS + 1))
    competitions.start(tables[0][0], now - timedelta(days=DAYS + 1))
    for days_ago in range(DAYS, -1, -1):
        _play_day(tables, now - timedelta(days=days_ago), days_ago, rng)
    _leave_unfinished(tables, now, rng)
    cases.raise_and_decide()
    competitions.hold(*tables[1], now - timedelta(hours=3), rng)
    # No one is in these chats to be told.
    Notice.objects.all().delete()


def _meet(since: datetime) -> Tables:
    names = sorted({name for members in GROUPS.values() for name in members})
    players = {name: meet_player(FIRST_ID + n, name, "en") for n, name in enumerate(names)}
    tables = [
        (meet_group(-FIRST_ID - n, title, False, "en"), [players[name] for name in members])
        for n, (title, members) in enumerate(GROUPS.items())
    ]
    Player.objects.update(created_at=since)
    Group.objects.update(created_at=since)
    return tables


def _play_day(tables: Tables, until: datetime, days_ago: int, rng: random.Random) -> None:
    games = [
        (game, plan)
        for game, plan in plans().items()
        if plan.days is None or days_ago in plan.days
        for _ in range(rng.choice(plan.matches_a_day))
    ]
    for number, (game, plan) in enumerate(games):
        group, members = rng.choice(tables)
        seats = rng.randint(POLICIES[game].engine.min_seats, plan.most_seats)
        terms = Terms(game, rate=rng.choice((None, None, 20, 50)), quick=True)
        match = play_on(start(group, rng.sample(members, seats), terms), rng)
        hours_before = 1.5 * (len(games) - number) + rng.random()
        backdate(match, until - timedelta(hours=hours_before), rng)


def _leave_unfinished(tables: Tables, now: datetime, rng: random.Random) -> None:
    """On the longest clock, so that they are still there when someone looks."""
    left = [(game, each) for game, plan in plans().items() for each in plan.unfinished]
    for (group, members), (game, unfinished) in zip(cycle(tables), left):
        terms = Terms(game, clock=LONGEST_CLOCK, computer=unfinished.computer)
        match = play_on(start(group, members[: unfinished.people], terms), rng, unfinished.turns)
        if match.computer_to_move:
            match = play_on(match, rng, match.turn)
        backdate(match, now - timedelta(minutes=50), rng)
