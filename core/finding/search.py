"""Pairing strangers who ask for the same terms: near in rating first, wider as they wait."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.finding import avoiding, offers
from core.games.policy import Terms
from core.games.protocol import CANCELLED
from core.games.registry import policy_of
from core.matches import aborts, admission, direct_duels, opening
from core.matches.admission import Way
from core.matches.finish import finish
from core.models import Match, Offer, Player, Status
from core.models.locks import locked_match
from core.models.venue import without_board
from core.refusals import Refused, Why

# Why a search closes when its player is seated in the other's lobby.
PAIRED = "paired"
# How far apart two ratings may be, and how fast that grows with the longer wait.
FIRST_REACH = 100
REACH_A_SECOND = 10
TERMS_LISTED = 4


def searches() -> QuerySet[Match]:
    """Longest wait first."""
    waiting = offers.standing().filter(offer__kind=Offer.Kind.SEARCH)
    return waiting.select_related("opener").order_by("pk")


def terms_of(search: Match) -> Terms:
    return replace(policy_of(search.game).variant(search.rules), clock=search.clock)


def waiting_terms(player: Player | None) -> list[Terms]:
    """Those on which someone is waiting whom they may meet, but for their own search's.

    None is a newcomer, who may meet anyone.
    """
    waiting = list(searches())
    own = [terms_of(each) for each in waiting if each.opener == player]
    if len(waiting) == len(own):
        return []
    unwanted, found = _unwanted(player) if player else set(), list[Terms]()
    for search in waiting:
        terms = terms_of(search)
        if len(found) == TERMS_LISTED or search.opener_id in unwanted or terms in own + found:
            continue
        both = filter(None, (player, search.opener))
        if not any(admission.refusal(search, each, Way.JOINING) for each in both):
            found.append(terms)
    return found


@transaction.atomic
def find(player: Player, luck: str, terms: Terms) -> Match:
    """A duel if someone suitable is waiting, or else the player's one search."""
    group = offers.lock()
    if terms.rate is not None or terms.computer:
        raise Refused(Why.DIRECT_TERMS)
    clock = opening.clock_for(group, terms)
    terms = replace(terms, clock=clock)
    for earlier in searches().filter(opener=player):
        if terms_of(earlier) == terms:
            return earlier
        with locked_match(earlier.pk) as earlier:
            if earlier.status == Status.LOBBY:
                finish(earlier, CANCELLED)
    alike = (each for each in searches().filter(clock=clock) if terms_of(each) == terms)
    for search in _within_reach(player, alike):
        with locked_match(search.pk) as search:
            admission.lock_players(search, player)
            if _still_wanted(search):
                return direct_duels.begin(search, player, luck)
    return offers.put_out(Offer.Kind.SEARCH, group, player, luck, terms)


def pair_waiting() -> None:
    """Safe to run twice at once, or to be killed: each pair is one transaction."""
    if not has_two():
        return
    queues: dict[Terms, list[Match]] = defaultdict(list)
    for search in searches():
        queues[terms_of(search)].append(search)
    for queue in queues.values():
        earlier: list[Match] = []
        for later in queue:
            nearest = _within_reach(later.opener, earlier)[:1] if earlier else []
            if nearest and _pair(nearest[0].pk, later.pk):
                earlier.remove(nearest[0])
            else:
                earlier.append(later)


def has_two() -> bool:
    return bool(_second_search())


@prepared
def _second_search() -> QuerySet[Match, tuple[int]]:
    """Cheap to ask, since nearly every look finds no two to pair."""
    lobbies = Match.objects.filter(
        without_board(), status=Status.LOBBY, offer__kind=Offer.Kind.SEARCH
    )
    return lobbies.values_list("pk")[1:2]


def _unwanted(player: Player) -> set[int]:
    return avoiding.kept_from(player) | aborts.recent_opponents(player) | {player.pk}


def _within_reach(player: Player, waiting: Iterable[Match]) -> list[Match]:
    """Nearest in rating first, and then the longest wait."""
    now, unwanted = timezone.now(), _unwanted(player)

    def gap(search: Match) -> int:
        return abs(search.opener.rating - player.rating)

    def reach(search: Match) -> float:
        return FIRST_REACH + REACH_A_SECOND * max((now - search.opened_at).total_seconds(), 0)

    return sorted(
        (s for s in waiting if s.opener_id not in unwanted and gap(s) <= reach(s)), key=gap
    )


@transaction.atomic
def _pair(earlier_id: int, later_id: int) -> bool:
    """The earlier lobby is played: its secret was fixed before the later luck was known."""
    offers.lock()
    with locked_match(earlier_id) as earlier, locked_match(later_id) as later:
        admission.lock_players(earlier, later.opener)
        if not (_still_wanted(earlier) and _still_wanted(later)):
            return False
        direct_duels.begin(earlier, later.opener, later.seated[0].luck)
        finish(later, PAIRED)
        return True


def _still_wanted(search: Match) -> bool:
    """Closes a locked search whose player can no longer play, as when they are in another duel."""
    if search.status != Status.LOBBY:
        return False
    if admission.refusal(search, search.opener, Way.JOINING):
        finish(search, CANCELLED)
        return False
    return True
