"""Playing again: the same opponent and computers, on the same terms or today's defaults."""

from dataclasses import replace

from core.games.policy import Terms
from core.games.registry import engine_of, policy_of
from core.matches import stakes
from core.models import Match, Player, Status
from core.models.locks import lock_group
from core.models.matches import OPEN
from core.rates import current
from core.refusals import Refused, Why


def overflows(match: Match) -> bool:
    """Whether a newcomer is offered a second table, which counts as this one's rematch."""
    full = match.is_open and len(match.seated) == engine_of(match).max_seats
    return full and policy_of(match.game).drop_in and not match.venue.is_solo


def same_terms(match: Match) -> Terms:
    """The same again, as far as today's rates allow. What was a default takes today's default."""
    version = current.in_force(match.group)
    allowed = version.lowest_rate <= match.rate <= current.highest_rate(match.group, version)
    levels = [seat.computer for seat in match.seated if seat.computer]
    return replace(
        policy_of(match.game).variant(match.rules),
        rate=match.rate if allowed and not match.on_default_rate else None,
        clock=None if match.on_default_clock else match.clock,
        computer=levels[0] if levels else "",
        computers=len(levels),
        previous=match,
    )


def terms_for(match: Match, player: Player) -> Terms:
    if overflows(match):
        return replace(same_terms(match), computer="", computers=0)
    if match.is_open:
        raise Refused(Why.OLD_BUTTON)
    terms = same_terms(match)
    pair = {match.opener, match.challenged, *(seat.player for seat in match.seated)} - {None}
    if not len(pair) == engine_of(match).max_seats == 2:
        return terms
    if player not in pair:
        raise Refused(Why.NOT_THEIR_REMATCH)
    (opponent,) = pair - {player}
    if not (opponent and opponent.telegram_id):
        raise Refused(Why.OPPONENT_GONE)
    return replace(terms, challenged=opponent)


def lobby_to_join(match: Match) -> Match | None:
    """When several tap Rematch, the first opens the lobby and the rest sit down in it.

    The group stays locked, so that of two who ask at once only one finds none.
    """
    lock_group(match.group_id)
    waiting = _second_table(match) if overflows(match) else lobby_after(match)
    if waiting and (stakes.differ(waiting, match) or waiting.clock != match.clock):
        raise Refused(Why.TERMS_CHANGED)
    return waiting


def lobby_after(match: Match) -> Match | None:
    return Match.objects.filter(status=Status.LOBBY, previous=match).order_by("pk").first()


def _second_table(match: Match) -> Match | None:
    """One with a free seat, even if it has started."""
    tables = match.group.matches.filter(status__in=OPEN, previous=match).order_by("pk")
    return next((table for table in tables if not overflows(table)), None)
