"""May this person sit down here, now? Every way into a match asks this module."""

from datetime import datetime, timedelta
from enum import Enum, auto

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from core.db.prepared import prepared
from core.games.protocol import LEAVE, RESIGN, By
from core.games.registry import engine_of, policy_of
from core.matches import aborts, stakes
from core.models import (
    Group,
    Match,
    Move,
    Pairing,
    Player,
    Seat,
    Status,
    Tournament,
    TournamentDuel,
)
from core.models.matches import NO_CLOCK, OPEN
from core.models.players import selves_of
from core.models.venue import with_board, without_board
from core.people import allowed_groups, cooling_off, members
from core.people.bans import is_barred, refuse_if_banned
from core.refusals import Refused, Why

# A clock of this many seconds or more is slow.
SLOW_CLOCK = 10 * 60
# A match with no clock counts as slow.
FAST_CLOCKS = range(NO_CLOCK + 1, SLOW_CLOCK)
SLOW_DUELS = 10
# Lobbies and matches that one player may open within the window, and never move in.
ABANDONED = 60
ABANDONED_WINDOW = timedelta(hours=1)
# These end by themselves, so a tournament keeps the player's place.
TEMPORARY = (Why.TOO_MANY_ABORTS, Why.IN_A_FAST_DUEL)


class Way(Enum):
    # A table, a search or an invitation.
    OPENING = auto()
    # One that is open already, or still being in it when it starts.
    JOINING = auto()
    # A tournament, whose duels come later.
    ENTERING = auto()
    # A running tournament's duel. No group admin can keep a rival from it.
    PAIRED = auto()


def require(match: Match, player: Player, way: Way, member: bool | None = None) -> None:
    """Holds until the transaction ends: bans, forgetting and other seats take the same locks.

    `member` says whether they are in the group, if Telegram has. The match need not be saved.
    """
    lock_players(match, player)
    _check(match, player, way, member)


def refusal(match: Match, player: Player, way: Way) -> Refused | None:
    """The same answer, for someone who is not the one asking. It takes no lock."""
    try:
        _check(match, player, way, None)
    except Refused as refused:
        return refused
    return None


def lock_players(match: Match, *newcomers: Player) -> None:
    """All at once and in order, or two who join each other's lobbies would deadlock."""
    seated = [seat.player_id for seat in match.seated] if match.pk else []
    if ids := [*filter(None, seated), *(each.pk for each in newcomers)]:
        _lock_players(*ids)


@prepared
def _lock_players(*ids: int) -> QuerySet[Player, tuple[int]]:
    players = Player.objects.filter(Q(*(Q(pk=pk) for pk in ids), _connector=Q.OR))
    return players.select_for_update(no_key=True).order_by("pk").values_list("pk")


@prepared
def _player(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id)


def require_welcome(group: Group, player: Player, member: bool | None) -> None:
    """The part of the rule that holds for all of a group's tables."""
    members.require_member(group, player.telegram_id or 0, member)
    refuse_if_banned(player.telegram_id, group)
    if is_barred(player.telegram_id, group):
        raise Refused(Why.BARRED)


def _check(match: Match, player: Player, way: Way, member: bool | None) -> None:
    group, [player] = match.group, _player(player.pk)
    if player.telegram_id is None:
        raise Refused(Why.JUST_FORGOTTEN)
    if not group.is_group_chat:
        allowed_groups.require_member_or_friend(player, match)
    elif way in (Way.OPENING, Way.ENTERING):
        # A group that is taken off the list finishes what it has begun.
        allowed_groups.require_allowed(group.chat_id or 0)
    if way is Way.PAIRED:
        refuse_if_banned(player.telegram_id, group)
    else:
        require_welcome(group, player, member)
    if player.forget_requested_at:
        raise Refused(Why.BEING_FORGOTTEN)
    # A table that they open will be for fun. At another's, the rest sat down for points.
    if way is Way.JOINING and match.venue.for_points and (until := cooling_off.until([player])):
        raise Refused(Why.COOLING_OFF, until=until)
    if stakes.is_rated(match):
        aborts.require_unpaused(player)
    if way is not Way.ENTERING:
        _require_one_fast_duel(match, player, way)
    if way in (Way.OPENING, Way.JOINING):
        _require_room(match, player)
    if way is Way.OPENING:
        _require_few_abandoned(player)


def _require_one_fast_duel(match: Match, player: Player, way: Way) -> None:
    """Wherever it is played. One against the computer has no stake, and keeps no one waiting."""
    if engine_of(match).max_seats > 2 or match.clock not in FAST_CLOCKS:
        return
    if any(policy_of(game).engine.max_seats == 2 for (game,) in _fast_games(player.pk)):
        raise Refused(Why.IN_A_FAST_DUEL, game=match.game)
    # Or one duel after another would hold a tournament up for good.
    if way is not Way.PAIRED and not match.friendly and _fast_pairings_awaited(player.pk):
        raise Refused(Why.TOURNAMENT_DUEL_NEXT)


@prepared
def _fast_games(player_id: int) -> QuerySet[Seat, tuple[str]]:
    live = Seat.objects.filter(player=player_id, match__status=Status.LIVE)
    fast = live.filter(match__clock__lt=SLOW_CLOCK)
    return fast.exclude(match__seats__computer__gt="").values_list("match__game")


@prepared
def _fast_pairings_awaited(player_id: int) -> QuerySet[Pairing, tuple[int]]:
    seed = F("tournament__entrants__seed")
    undecided = Pairing.objects.filter(
        Q(first=seed) | Q(second=seed),
        result="",
        tournament__status=Tournament.Status.RUNNING,
        tournament__clock__lt=SLOW_CLOCK,
        tournament__entrants__player=player_id,
        tournament__entrants__withdrawn=False,
    )
    return undecided.exclude(duels__state=TournamentDuel.State.PLAYING).values_list("pk")


def _require_room(match: Match, player: Player) -> None:
    """In one group, where lobbies count, or among direct duels, where offers do not."""
    if match.venue.has_board:
        own = _open_in_group(player.pk, match.group_id)
    else:
        own = _live_and_direct(player.pk)
    clocks = [clock for pk, game, clock in own if pk != match.pk and game == match.game]
    if engine_of(match).max_seats > 2:
        if clocks:
            raise Refused(Why.SEATED_ELSEWHERE)
    elif match.clock in FAST_CLOCKS:
        if any(clock in FAST_CLOCKS for clock in clocks):
            raise Refused(Why.IN_A_FAST_DUEL, game=match.game)
    elif sum(clock not in FAST_CLOCKS for clock in clocks) >= SLOW_DUELS:
        raise Refused(Why.TOO_MANY_SLOW_DUELS, duels=SLOW_DUELS)


@prepared
def _open_in_group(player_id: int, group_id: int) -> QuerySet[Match, tuple[int, str, int]]:
    return _seated_at(player_id, with_board() & Q(status__in=OPEN, group=group_id))


@prepared
def _live_and_direct(player_id: int) -> QuerySet[Match, tuple[int, str, int]]:
    return _seated_at(player_id, without_board() & Q(status=Status.LIVE))


def _seated_at(player_id: int, which: Q) -> QuerySet[Match, tuple[int, str, int]]:
    own = Match.objects.filter(which, seats__player=player_id, seats__left=False)
    return own.values_list("pk", "game", "clock")


def _require_few_abandoned(player: Player) -> None:
    since = timezone.now() - ABANDONED_WINDOW
    for (oldest,) in _abandoned(player.pk, since)[ABANDONED - 1 : ABANDONED]:
        minutes = (oldest - since) // timedelta(minutes=1) + 1
        raise Refused(Why.TOO_MANY_ABANDONED, matches=ABANDONED, minutes=minutes)


@prepared
def _abandoned(player_id: int, since: datetime) -> QuerySet[Match, tuple[datetime]]:
    """When each was opened, newest first."""
    played = Move.objects.filter(match=OuterRef("pk"), by=By.PLAYER)
    abandoned = Match.objects.filter(
        ~Exists(played.exclude(move__in=(LEAVE, RESIGN))),
        opener__in=selves_of(player_id),
        opened_at__gt=since,
    ).exclude(status__in=OPEN)
    return abandoned.order_by("-opened_at").values_list("opened_at")
