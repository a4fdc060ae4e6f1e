"""Matches, cases and staff for the tests of disputes, made through the real services."""

import random
from unittest.mock import patch

from core.demo import play
from core.games.policy import Terms
from core.games.protocol import CANCELLED
from core.games.registry import view_of
from core.ledger import points
from core.matches.finish import finish
from core.models import Complaint, GameName, Match
from core.models.locks import locked_match
from core.moderation import disputes
from core.people import staff, staff_accounts
from core.people.groups import meet_group
from core.people.players import meet_player

NAMES = ("Fox", "Crane", "Tiger", "Carp")


def group(number=1, language="en"):
    return meet_group(-number, f"Den {number}", False, language)


def player(number):
    return meet_player(70_001 + number, NAMES[number], "en")


def played(game=GameName.CHINCHIRORIN, turns=None, seats=2, where=None, seed=1, topic=None):
    """The same match for the same seed: finished, or stopped after some turns."""
    rng = random.Random(seed)
    with patch("core.matches.opening.secrets", token_bytes=rng.randbytes):
        match = play.start(
            where or group(), [player(n) for n in range(seats)], Terms(game, quick=True)
        )
    Match.objects.filter(pk=match.pk).update(topic=topic)
    return play.play_on(match, rng, turns)


def mid_round():
    """A live dice match of three, in whose open round one player has already paid or won."""
    match = played(turns=0, seats=3)
    while not match.transfers.filter(round=view_of(match).round).exists():
        match = play.play_on(match, random.Random(0), match.turn)
        assert match.is_open
    return match


def raised(match, seat=0, moment=None):
    complainant = match.seated[seat].player
    return disputes.open_case(match.pk, complainant, moment, Complaint.POINTS, match.group)


def moderator(name="heron", groups=()):
    return staff_accounts.add_account(None, name, staff.MODERATOR, groups)[0]


def admin(name="otter"):
    return staff_accounts.add_account(None, name, staff.ADMIN)[0]


def balances(match):
    return {pk: held for pk, held in points.balances(match.group).items() if held}


def cancel(match_id):
    with locked_match(match_id) as match:
        assert match.is_open
        finish(match, CANCELLED)
        return match
