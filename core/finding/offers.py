"""Lobbies of direct duels: invitations and rematches, and what they share with searches.

All are in the chatless group, whose lock lets one change happen at a time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.finding import avoiding, readiness
from core.games.policy import Terms
from core.games.registry import policy_of
from core.matches import admission, deadlines, direct_duels, lobby, outages
from core.matches.admission import Way
from core.matches.changes import publish
from core.matches.finish import DECLINED, finish
from core.models import Group, Match, Notice, NoticeKind, Offer, Player, Status
from core.models.locks import lock_group, locked_match
from core.models.matches import OPEN
from core.models.venue import without_board
from core.refusals import Refused, Why

# At a time, for each player.
OPEN_OFFERS = 10


def lock() -> Group:
    return lock_group(direct_duels.chatless_group().pk)


def standing() -> QuerySet[Match]:
    """A lobby that is past its time may not have been closed yet."""
    return Match.objects.filter(outages.not_run_out(), without_board(), status=Status.LOBBY)


def require_room(player: Player) -> None:
    if standing().filter(opener=player).count() >= OPEN_OFFERS:
        raise Refused(Why.TOO_MANY_OFFERS, offers=OPEN_OFFERS)


def put_out(kind: Offer.Kind, group: Group, player: Player, luck: str, terms: Terms) -> Match:
    """The caller holds the `lock`."""
    if terms.rate is not None or terms.computer:
        raise Refused(Why.DIRECT_TERMS)
    require_room(player)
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
    match = _named(token, standing()).first()
    if match and match.opener == player:
        raise Refused(Why.OWN_INVITATION)
    if not match or match.challenged not in (None, player):
        raise Refused(Why.OFFER_GONE)
    require_willing(player, match.opener)
    return match


def accepted_by(token: str, player: Player) -> Match | None:
    """The duel that they have begun by this token, or are waiting for."""
    waiting = Q(challenged=player, offer__awaited__isnull=False)
    theirs = Match.objects.filter(waiting | Q(status=Status.LIVE, seats__player=player))
    return _named(token, theirs.filter(status__in=OPEN)).first()


@transaction.atomic
def accept(token: str, player: Player, luck: str, quick: bool | None = None) -> Match:
    """Still a lobby if the inviter has been away: see `readiness.awaited`."""
    with _locked_offer(token, player) as match:
        lobby.require_length(match, quick)
        if match.offer.kind == Offer.Kind.INVITATION:
            return readiness.arrive(match, player, luck)
        return direct_duels.begin(match, player, luck)


@transaction.atomic
def decline(token: str, player: Player) -> Match:
    """Whoever made the offer is told, but not by whom."""
    with _locked_offer(token, player) as match:
        finish(match, DECLINED)
        Notice.objects.create(kind=NoticeKind.DECLINED, match=match, player=match.opener)
        return match


@transaction.atomic
def ready(match_id: int, player: Player, luck: str) -> Match:
    """Still a lobby if the other has waited so long that they are asked in turn."""
    lock()
    with locked_match(match_id) as match:
        if player not in (match.opener, match.challenged):
            raise Refused(Why.NOT_SEATED)
        if match.status == Status.LIVE:
            raise Refused(Why.ALREADY_STARTED)
        if not (readiness.awaited(match) and standing().filter(pk=match_id).exists()):
            raise Refused(Why.OFFER_GONE)
        assert match.challenged, "someone has accepted"
        require_willing(player, match.challenged if player == match.opener else match.opener)
        return readiness.arrive(match, player, luck)


@transaction.atomic
def rematch(match: Match, player: Player, luck: str) -> Match:
    """Asks the other player, or accepts if they have asked. It belongs to no group."""
    group = lock()
    opponent = avoiding.opponent_in(match, player)
    if match.status != Status.FINISHED:
        raise Refused(Why.OLD_BUTTON)
    if waiting := standing().filter(previous=match).first():
        return waiting if waiting.opener == player else accept(waiting.offer.token, player, luck)
    require_willing(player, opponent)
    same = policy_of(match.game).variant(match.rules)
    terms = replace(same, clock=match.clock, challenged=opponent, previous=match)
    return put_out(Offer.Kind.REMATCH, group, player, luck, terms)


def _named(token: str, matches: QuerySet[Match]) -> QuerySet[Match]:
    if not (token.isascii() and token.isprintable()):
        return matches.none()
    return matches.filter(offer__token=token).exclude(offer__kind=Offer.Kind.SEARCH)


@contextmanager
def _locked_offer(token: str, player: Player) -> Iterator[Match]:
    lock()
    with locked_match(offered(token, player).pk) as match:
        if match.status != Status.LOBBY:
            raise Refused(Why.OFFER_GONE)
        yield match


def require_willing(player: Player, other: Player) -> None:
    if player.avoidances.filter(avoided=other).exists():
        raise Refused(Why.AVOIDED)
    if other.pk in avoiding.kept_from(player):
        raise Refused(Why.OPPONENT_UNAVAILABLE)
