"""Lobbies of direct duels: invitations and rematches, and what they share with searches.

All are in the chatless group, whose lock lets one change happen at a time.
"""

from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.finding import avoiding
from core.games.policy import Terms
from core.games.registry import policy_of
from core.matches import admission, deadlines, direct_duels, outages
from core.matches.admission import Way
from core.matches.changes import publish
from core.models import Group, Match, Offer, Player, Status
from core.models.locks import lock_group, locked_match
from core.models.venue import without_board
from core.refusals import Refused, Why

# At a time, for each player.
OPEN_OFFERS = 10


def lock() -> Group:
    return lock_group(direct_duels.chatless_group().pk)


def standing() -> QuerySet[Match]:
    """A lobby that is past its time may not have been closed yet."""
    return Match.objects.filter(outages.not_run_out(), without_board(), status=Status.LOBBY)


def put_out(kind: Offer.Kind, group: Group, player: Player, luck: str, terms: Terms) -> Match:
    """The caller holds the `lock`."""
    if terms.rate is not None or terms.computer:
        raise Refused(Why.DIRECT_TERMS)
    if standing().filter(opener=player).count() >= OPEN_OFFERS:
        raise Refused(Why.TOO_MANY_OFFERS, offers=OPEN_OFFERS)
    match = direct_duels.create_lobby(group, player, luck, terms)
    admission.require(match, player, Way.OPENING)
    if terms.challenged and admission.refusal(match, terms.challenged, Way.JOINING):
        raise Refused(Why.OPPONENT_UNAVAILABLE)
    Offer.objects.create(match=match, kind=kind)
    match.deadline = match.due_at = timezone.now() + deadlines.lobby_lifetime(match)
    publish(match)
    direct_duels.ask_for_messages(match)
    return match


@transaction.atomic
def invite(player: Player, luck: str, terms: Terms) -> Match:
    return put_out(Offer.Kind.INVITATION, lock(), player, luck, terms)


def offered(token: str, player: Player) -> Match:
    """The lobby that this token opens to this player."""
    named = standing().filter(offer__token=token).exclude(offer__kind=Offer.Kind.SEARCH)
    match = named.first() if token.isascii() and token.isprintable() else None
    if match and match.opener == player:
        raise Refused(Why.OWN_INVITATION)
    if not match or match.challenged not in (None, player):
        raise Refused(Why.OFFER_GONE)
    _require_willing(player, match.opener)
    return match


@transaction.atomic
def accept(token: str, player: Player, luck: str) -> Match:
    lock()
    with locked_match(offered(token, player).pk) as match:
        if match.status != Status.LOBBY:
            raise Refused(Why.OFFER_GONE)
        return direct_duels.begin(match, player, luck)


@transaction.atomic
def rematch(match: Match, player: Player, luck: str) -> Match:
    """Asks the other player, or accepts if they have asked. It belongs to no group."""
    group = lock()
    opponent = avoiding.opponent_in(match, player)
    if match.status != Status.FINISHED:
        raise Refused(Why.OLD_BUTTON)
    if waiting := standing().filter(previous=match).first():
        return waiting if waiting.opener == player else accept(waiting.offer.token, player, luck)
    _require_willing(player, opponent)
    same = policy_of(match.game).variant(match.rules)
    terms = replace(same, clock=match.clock, challenged=opponent, previous=match)
    return put_out(Offer.Kind.REMATCH, group, player, luck, terms)


def _require_willing(player: Player, other: Player) -> None:
    if player.avoidances.filter(avoided=other).exists():
        raise Refused(Why.AVOIDED)
    if other.pk in avoiding.kept_from(player):
        raise Refused(Why.OPPONENT_UNAVAILABLE)
