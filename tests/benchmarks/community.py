"""A month of a made-up community, with farmers planted in it. A model wrote its habits.

Results are drawn from those habits, not played out. Each match is stored as the bot would store it.
"""

import random
from collections import defaultdict
from datetime import timedelta
from itertools import count

from django.utils import timezone

from core.games.protocol import RESIGN
from core.models import GameName, Group, Match, Player, RateVersion, Seat, Status, Transfer

GROUPS = 10
REGULARS = 20
EVERYDAY_MATCHES = 200
RATES = (10, 10, 10, 20, 50, 100)
HIGH = 1000
# Of lost duels: the share resigned late, and the share given up early for an ordinary reason.
RESIGNED, WALKED_AWAY = 0.25, 0.04
DICE_MULTIPLES = (1,) * 16 + (2, 2, 3, 5)


class Den:
    """One group. Its styles each add matches, and return the players that they are about."""

    def __init__(self, number, rng, ids):
        self.rng, self._ids, self.skill, self.played = rng, ids, {}, []
        self.group = Group.objects.create(chat_id=-number, title=f"Den {number}")
        self.regulars = [self.player() for _ in range(REGULARS)]
        for _ in range(EVERYDAY_MATCHES):
            self.everyday()

    def player(self, skill=None):
        number = next(self._ids)
        player = Player.objects.create(telegram_id=number, name=f"Player {number}")
        self.skill[player] = self.rng.gauss(0, 0.7) if skill is None else skill
        return player

    def mixing(self, skill=None):
        """Someone who also plays the regulars."""
        player = self.player(skill)
        for _ in range(self.rng.randint(5, 20)):
            self.everyday(player)
        return player

    def everyday(self, player=None):
        # A few regulars play far more than the rest.
        order = sorted(
            self.regulars, key=lambda p: self.rng.expovariate(1) * (self.regulars.index(p) + 2)
        )
        seated = [player, *order] if player else order
        if self.rng.random() < 0.4:
            self.duel(*seated[:2])
        else:
            self.dice(seated[: self.rng.randint(2, 5)])

    def duel(self, one, other, rate=None, walks_away=WALKED_AWAY):
        """Honestly played. `walks_away` is the first player's habit."""
        odds = 10 ** ((self.skill[one] - self.skill[other]) / 2)
        loser, winner = (other, one) if self.rng.random() < odds / (1 + odds) else (one, other)
        habit = self.rng.random()
        early = walks_away if loser == one else WALKED_AWAY
        turns = (3, 19) if habit < early else (20, 50) if habit < early + RESIGNED else None
        self.lose(loser, winner, rate or self.rng.choice(RATES), turns)

    def lose(self, loser, winner, rate, resigning=None, direct=False):
        """`resigning` is the range of turns in which they do; otherwise it is played out."""
        turn = self.rng.randint(*resigning or (24, 104))
        amount = rate * (2 if not resigning and self.rng.random() < 0.2 else 1)
        facts = {"reason": RESIGN if resigning else "towers", "turn": turn, "direct": direct}
        paid = [] if direct else [(loser, winner, amount)]
        self.played.append((GameName.DRAGON, {loser: -9, winner: 9}, paid, facts))

    def dice(self, players, rate=None, bankers=None):
        rate, paid = rate or self.rng.choice(RATES), []
        for banker in bankers or players:
            for _ in range(self.rng.randint(1, 5)):
                for other in (each for each in players if each != banker):
                    sides = (other, banker) if self.rng.random() < 0.52 else (banker, other)
                    paid.append((*sides, rate * self.rng.choice(DICE_MULTIPLES)))
        facts = {"reason": "cycle", "turn": len(paid)}
        self.played.append((GameName.CHINCHIRORIN, dict.fromkeys(players), paid, facts))

    def times(self, fewest, most):
        return range(self.rng.randint(fewest, most))

    def store(self):
        version, now = RateVersion.objects.earliest("pk"), timezone.now()
        matches, seats, transfers = [], [], []
        for game, players, paid, facts in self.played:
            at = now - timedelta(days=self.rng.uniform(0, 29))
            match = Match(
                group=self.group,
                game=game,
                status=Status.FINISHED,
                opener=next(iter(players)),
                rate_version=version,
                rules={"rate": 10},
                clock=60,
                opened_at=at,
                started_at=at,
                changed_at=at,
                ended_at=at,
                **facts,
            )
            matches.append(match)
            for number, (player, change) in enumerate(players.items()):
                seats.append(Seat(match=match, number=number, player=player, rating_change=change))
            for payer, payee, amount in paid:
                sides = {"payer": payer, "payee": payee, "amount": amount, "key": next(self._ids)}
                transfers.append(Transfer(group=self.group, match=match, round=1, **sides))
        for model, rows in ((Match, matches), (Seat, seats), (Transfer, transfers)):
            model.objects.bulk_create(rows)


def populate(seed, styles, groups=GROUPS):
    """Plants each style once a group. Returns, by style, each planting's pairs of player ids."""
    rng, ids, planted = random.Random(seed), count(1), defaultdict(list)
    for number in range(1, groups + 1):
        den = Den(number, rng, ids)
        for style in styles:
            first, *others = style(den)
            planted[style].append({frozenset((first.pk, other.pk)) for other in others})
        den.store()
    return planted
