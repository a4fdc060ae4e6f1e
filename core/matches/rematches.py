"""Playing again: the same opponent and computers, on the same terms or today's defaults."""

from dataclasses import replace

from core.matches import opening, stakes
from core.models import Match, Player
from core.policies.terms import Terms
from core.refusals import Refused, Why


def terms_for(match: Match, player: Player) -> Terms:
    if match.is_open:
        raise Refused(Why.OLD_BUTTON)
    terms = opening.rematch_terms(match)
    pair = {match.opener, match.challenged, *(seat.player for seat in match.seated)} - {None}
    if not len(pair) == match.engine.max_seats == 2:
        return terms
    if player not in pair:
        raise Refused(Why.NOT_THEIR_REMATCH)
    (opponent,) = pair - {player}
    if not (opponent and opponent.telegram_id):
        raise Refused(Why.OPPONENT_GONE)
    return replace(terms, challenged=opponent)


def lobby_to_join(match: Match) -> Match | None:
    """When several tap Rematch, the first opens the lobby and the rest sit down in it."""
    waiting = opening.lobby_after(match)
    if waiting and (stakes.differ(waiting, match) or waiting.clock != match.clock):
        raise Refused(Why.TERMS_CHANGED)
    return waiting
