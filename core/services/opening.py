"""Opening a table."""

import secrets
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from core.games.chance import SECRET_BYTES, commitment
from core.games.dragon.state import QUICK
from core.models import GameName, Group, Match, Player, RateVersion, Status
from core.models.matches import OPEN
from core.services import lobby, rates
from core.services.locks import lock_group
from core.services.rate_history import differences
from core.services.refusals import Refused, Why

SHORTEST_CLOCK = {GameName.CHINCHIRORIN: 5, GameName.DRAGON: 30}
LONGEST_CLOCK = 3 * 24 * 60 * 60
# Matches share their group's 20 messages a minute.
FAST_CLOCK = 10 * 60
FAST_MATCHES = 3


@dataclass(frozen=True)
class Terms:
    """What the opener asked for. None takes the group's default."""

    game: GameName
    rate: int | None = None
    clock: int | None = None
    quick: bool = False
    # The level of a computer opponent, or the one person who may sit down.
    computer: str = ""
    challenged: Player | None = None


@transaction.atomic
def open_table(
    group: Group, opener: Player, luck: str, terms: Terms, topic: int | None = None
) -> Match:
    group = lock_group(group.pk)
    dice = terms.game == GameName.CHINCHIRORIN
    if not (group.plays_dice if dice else group.plays_dragon):
        raise Refused(Why.GAME_OFF)
    if group.topic not in (None, topic):
        raise Refused(Why.WRONG_TOPIC)
    if terms.challenged == opener:
        raise Refused(Why.CHALLENGE_TO_SELF)

    version = rates.in_force(group)
    rate, clock = _rate(group, version, terms), _clock(group, terms)
    settings = version.pay_table(rate) if dice else version.dragon_settings(rate, terms.quick)
    secret = secrets.token_bytes(SECRET_BYTES)
    match = Match.objects.create(
        group=group,
        topic=topic,
        game=terms.game,
        opener=opener,
        challenged=terms.challenged,
        rate_version=version,
        rates_changed=bool(group.rates_seen and differences(group.rates_seen, version)),
        rules=settings.to_json(),
        clock=clock,
        secret=secret.hex(),
        commitment=commitment(secret),
        unshown_since=timezone.now(),
    )
    lobby.seat_player(match, opener, luck)
    fast = group.matches.filter(status__in=OPEN, clock__lt=FAST_CLOCK)
    if clock < FAST_CLOCK and fast.count() > FAST_MATCHES:
        raise Refused(Why.GROUP_BUSY, matches=FAST_MATCHES)
    if terms.computer:
        lobby.add_seat(match, level=terms.computer)
    lobby.seats_changed(match)
    Group.objects.filter(pk=group.pk).update(rates_seen=version)
    return match


def rematch_terms(match: Match) -> Terms:
    """The same again, as far as today's rates allow."""
    version = rates.in_force(match.group)
    allowed = version.lowest_rate <= match.rate <= version.highest_rate
    dragon = match.game == GameName.DRAGON
    return Terms(
        game=GameName(match.game),
        rate=match.rate if allowed else None,
        clock=match.clock,
        quick=dragon and match.rules["top_level"] == QUICK.top_level,
        computer=next((seat.computer for seat in match.seated if dragon and seat.computer), ""),
    )


def lobby_after(match: Match) -> Match | None:
    """An open lobby on the same terms, where one of the match's players already waits."""
    lobbies = match.group.matches.filter(status=Status.LOBBY, game=match.game, challenged=None)
    alike = lobbies.filter(topic=match.topic, clock=match.clock, rules=match.rules)
    return alike.filter(opener__seats__match=match).order_by("pk").first()


def _rate(group: Group, version: RateVersion, terms: Terms) -> int:
    if terms.rate is None:
        return rates.default_rate(group, version)
    if not version.lowest_rate <= terms.rate <= version.highest_rate:
        raise Refused(
            Why.RATE_OUT_OF_RANGE,
            game=terms.game,
            lowest=version.lowest_rate,
            highest=version.highest_rate,
            example=version.default_rate,
        )
    return terms.rate


def _clock(group: Group, terms: Terms) -> int:
    if terms.clock is None:
        return group.dice_clock if terms.game == GameName.CHINCHIRORIN else group.dragon_clock
    shortest = SHORTEST_CLOCK[terms.game]
    if not shortest <= terms.clock <= LONGEST_CLOCK:
        raise Refused(
            Why.CLOCK_OUT_OF_RANGE, game=terms.game, shortest=shortest, longest=LONGEST_CLOCK
        )
    return terms.clock
