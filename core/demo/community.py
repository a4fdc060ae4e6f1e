"""Fills an empty database with a few weeks of simulated play, to explore the site with."""

import random
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from core.accounts.players import meet_group, meet_player
from core.demo import cases
from core.demo.play import backdate, play_on, start
from core.games.dragon.computer import Level
from core.matches.opening import LONGEST_CLOCK
from core.models import GameName, Group, Notice, Player
from core.policies.terms import Terms

DAYS = 28
# Far from the practice chat's own ids.
FIRST_ID = 9_000_000_001
GROUPS = {
    "Lantern Club": ["Heron", "Otter", "Badger", "Koi", "Lynx", "Magpie"],
    "Night Market": ["Koi", "Lynx", "Pangolin", "Gecko", "Tanuki"],
    "Tea House": ["Heron", "Ibis", "Marten", "Tanuki"],
}
DUEL_DAYS = (24, 17, 11, 5, 2)

Tables = list[tuple[Group, list[Player]]]


def is_empty() -> bool:
    """Staff accounts and rate cards may be there already."""
    return not (Player.objects.exists() or Group.objects.exists())


@transaction.atomic
def fill() -> None:
    """All or nothing."""
    rng, now = random.Random("demo"), timezone.now()
    tables = _meet(now - timedelta(days=DAYS + 1))
    for days_ago in range(DAYS, -1, -1):
        _play_day(tables, now - timedelta(days=days_ago), days_ago in DUEL_DAYS, rng)
    _leave_unfinished(tables, now, rng)
    cases.raise_and_decide()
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


def _play_day(tables: Tables, until: datetime, duel: bool, rng: random.Random) -> None:
    games = [GameName.DRAGON] * duel + [GameName.CHINCHIRORIN] * rng.choice((1, 2, 2, 3, 4))
    for number, game in enumerate(games):
        group, members = rng.choice(tables)
        seats = 2 if game == GameName.DRAGON else rng.randint(2, 4)
        terms = Terms(game, rate=rng.choice((None, None, 20, 50)), quick=True)
        match = play_on(start(group, rng.sample(members, seats), terms), rng)
        hours_before = 1.5 * (len(games) - number) + rng.random()
        backdate(match, until - timedelta(hours=hours_before), rng)


def _leave_unfinished(tables: Tables, now: datetime, rng: random.Random) -> None:
    """On the longest clock, so that they are still there when someone looks."""
    dice = Terms(GameName.CHINCHIRORIN, clock=LONGEST_CLOCK)
    duel = Terms(GameName.DRAGON, clock=LONGEST_CLOCK)
    practice = Terms(GameName.DRAGON, clock=LONGEST_CLOCK, computer=Level.EASY)
    plans = ((dice, 4, 3), (duel, 2, 24), (practice, 1, 10))
    for (group, members), (terms, seats, turns) in zip(tables, plans, strict=True):
        match = play_on(start(group, members[:seats], terms), rng, turns)
        if match.computer_to_move:
            match = play_on(match, rng, match.turn)
        backdate(match, now - timedelta(minutes=50), rng)
