"""Opening a table."""

import secrets
from typing import Any

from django.db import transaction
from django.utils import timezone

from core.games.chance import SECRET_BYTES, commitment
from core.games.policy import Terms
from core.games.protocol import By
from core.games.registry import policy_of
from core.matches import lobby, permissions, stakes, subscriptions
from core.matches.admission import FAST_CLOCKS, SLOW_CLOCK, Way
from core.models import Group, Match, Player, RateVersion, Status
from core.models.locks import lock_group
from core.models.matches import NO_CLOCK, OPEN
from core.models.venue import with_board
from core.people.bans import is_kept_out
from core.rates import current
from core.rates.history import differences
from core.refusals import Refused, Why

LONGEST_CLOCK = 3 * 24 * 60 * 60
# Matches share their group's 20 messages a minute.
FAST_MATCHES = 3


@transaction.atomic
def open_table(
    group: Group,
    opener: Player,
    luck: str,
    terms: Terms,
    topic: int | None = None,
    admin: bool | None = True,
    member: bool | None = None,
) -> Match:
    """`admin` and `member` say what the opener is in the group; None if that is not known."""
    group = lock_group(group.pk)
    if group.only_admins_open:
        permissions.require_admin(admin, Why.ADMINS_OPEN)
    policy = policy_of(terms.game)
    if not policy.is_on(group):
        raise Refused(Why.GAME_OFF)
    if group.topic not in (None, topic):
        raise Refused(Why.WRONG_TOPIC)
    if terms.challenged == opener:
        raise Refused(Why.CHALLENGE_TO_SELF)
    if terms.computer and not policy.computer_is_ready():
        # Or they would wait for it in mid-match.
        raise Refused(Why.COMPUTER_NOT_READY)

    version = current.in_force(group)
    seen = [group.rates_seen, terms.previous.rate_version if terms.previous else None]
    match = create_match(
        group,
        opener,
        terms,
        version,
        topic=topic,
        rates_changed=any(differences(earlier, version) for earlier in seen if earlier),
        on_default_rate=terms.rate is None,
        on_default_clock=terms.clock is None,
        friendly=bool(terms.computer),
        unshown_since=timezone.now(),
    )
    lobby.seat_player(match, opener, luck, Way.OPENING, member)
    if terms.challenged and is_kept_out(terms.challenged.telegram_id, group):
        raise Refused(Why.RIVAL_KEPT_OUT, name=str(terms.challenged))
    fast = group.matches.filter(with_board(), status__in=OPEN, clock__lt=SLOW_CLOCK)
    if match.clock in FAST_CLOCKS and fast.exclude(clock=NO_CLOCK).count() > FAST_MATCHES:
        raise Refused(Why.GROUP_BUSY, matches=FAST_MATCHES)
    for _ in range(terms.computers if terms.computer else 0):
        lobby.add_seat(match, level=terms.computer)
    if terms.previous and stakes.differ(match, terms.previous):
        stakes.note_change(match)
    lobby.seats_changed(match)
    Group.objects.filter(pk=group.pk).update(rates_seen=version)
    subscriptions.announce(match)
    return match


def has_unplayed(group: Group, opener: Player, terms: Terms) -> bool:
    """Whether they have yet to move in just such a duel with no clock, as after a double tap."""
    if not terms.computer or terms.clock is not None:
        return False
    theirs = group.matches.filter(status=Status.LIVE, opener=opener, game=terms.game)
    variants = (
        policy_of(match.game).variant(match.rules)
        for match in theirs.filter(clock=NO_CLOCK, seats__computer=terms.computer)
        if not match.moves.filter(by=By.PLAYER).exists()
    )
    return any((each.quick, each.classic) == (terms.quick, terms.classic) for each in variants)


def create_match(
    group: Group, opener: Player, terms: Terms, version: RateVersion, **columns: Any
) -> Match:
    """An empty lobby, at a table or not."""
    secret, committed = new_secret()
    return Match.objects.create(
        group=group,
        game=terms.game,
        opener=opener,
        challenged=terms.challenged,
        previous=terms.previous,
        rate_version=version,
        rules=policy_of(terms.game).settings(version, _rate(group, version, terms), terms),
        clock=clock_for(group, terms),
        secret=secret,
        commitment=committed,
        **columns,
    )


def new_secret() -> tuple[str, str]:
    """A match's secret, and the commitment to it."""
    secret = secrets.token_bytes(SECRET_BYTES)
    return secret.hex(), commitment(secret)


def _rate(group: Group, version: RateVersion, terms: Terms) -> int:
    if terms.rate is None:
        return current.default_rate(group, version)
    highest = current.highest_rate(group, version)
    if not version.lowest_rate <= terms.rate <= highest:
        raise Refused(
            Why.RATE_OUT_OF_RANGE,
            game=terms.game,
            lowest=version.lowest_rate,
            highest=highest,
            example=current.default_rate(group, version),
            house_rule=highest < min(terms.rate, version.highest_rate),
        )
    return terms.rate


def clock_for(group: Group, terms: Terms) -> int:
    policy = policy_of(terms.game)
    if terms.clock is None:
        keeps_no_one_waiting = terms.computer and policy.engine.max_seats == 2
        return NO_CLOCK if keeps_no_one_waiting else policy.default_clock(group)
    shortest = policy.shortest_clock
    if not shortest <= terms.clock <= LONGEST_CLOCK:
        raise Refused(
            Why.CLOCK_OUT_OF_RANGE, game=terms.game, shortest=shortest, longest=LONGEST_CLOCK
        )
    return terms.clock
