"""Joining a tournament, and leaving it."""

from contextlib import suppress

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.competitions.tournaments.changes import locked, publish
from core.matches import admission, lobby
from core.matches.admission import Way
from core.models import Entrant, Group, Match, Player, Tournament, TournamentDuel
from core.refusals import Refused, Why

MOST: dict[str, int] = {Tournament.Kind.KNOCKOUT: 64, Tournament.Kind.LEAGUE: 16}

Status = Tournament.Status


def joined(tournament: Tournament) -> QuerySet[Entrant]:
    """By seed or, before the start, in the order of joining and without the forgotten."""
    entrants = tournament.entrants.select_related("player").exclude(joined_at=None)
    return entrants.exclude(seed=None, player__telegram_id=None).order_by("seed", "joined_at", "pk")


def may_play(tournament: Tournament, entrant: Entrant) -> bool:
    """Now, or after a wait."""
    refused = refusal(tournament, entrant.player)
    return not entrant.withdrawn and (refused is None or refused.why in admission.TEMPORARY)


def refusal(tournament: Tournament, player: Player) -> Refused | None:
    way = Way.ENTERING if tournament.status == Status.OPEN else Way.PAIRED
    return admission.refusal(_a_duel(tournament), player, way)


def require_open(tournament: Tournament) -> None:
    if tournament.status != Status.OPEN:
        raise Refused(Why.TOURNAMENT_OVER if tournament.is_over else Why.TOURNAMENT_STARTED)


def ask_to_join(tournament_id: int, player: Player, luck: str, member: bool | None) -> None:
    """In the group, which shows that they belong there. `confirm` gives them their place."""
    with locked(tournament_id) as tournament:
        _require_place(tournament, player, member)
        tournament.entrants.update_or_create(player=player, defaults={"luck": luck})


def confirm(tournament_id: int, player: Player) -> None:
    """In private chat, which shows that the bot can reach them."""
    with locked(tournament_id) as tournament:
        _require_place(tournament, player)
        if not tournament.entrants.filter(player=player).update(joined_at=timezone.now()):
            raise Refused(Why.JOIN_IN_THE_GROUP)
        publish(tournament)


def leave(tournament_id: int, player: Player) -> None:
    """Once it has started this is for good, and resigns the duel that they are playing."""
    with locked(tournament_id) as tournament:
        if tournament.is_over:
            raise Refused(Why.TOURNAMENT_OVER)
        entry = tournament.entrants.filter(player=player, withdrawn=False)
        if not entry.exists():
            raise Refused(Why.NOT_ENTERED)
        if tournament.status == Status.OPEN:
            entry.delete()
        else:
            entry.update(withdrawn=True)
            theirs = playing(tournament).filter(match__seats__player=player)
            for match_id in theirs.values_list("match", flat=True):
                with suppress(Refused):
                    lobby.leave(match_id, player.telegram_id or 0)
        publish(tournament)


def leave_all(telegram_id: int, group: Group | None, running_too: bool) -> None:
    """Those of one group, or of every group."""
    statuses = [Status.OPEN, *[Status.RUNNING] * running_too]
    theirs = Entrant.objects.filter(
        player__telegram_id=telegram_id, tournament__status__in=statuses
    )
    for entry in theirs.filter(Q(tournament__group=group) if group else Q()).order_by("tournament"):
        with suppress(Refused):
            leave(entry.tournament_id, entry.player)


def is_in_running(group: Group, player: Player) -> bool:
    running = player.entries.filter(tournament__group=group, tournament__status=Status.RUNNING)
    return running.filter(withdrawn=False).exists()


def is_running_duel(match: Match) -> bool:
    running = TournamentDuel.objects.filter(pairing__tournament__status=Status.RUNNING)
    return not match.venue.has_board and running.filter(match=match).exists()


def playing(tournament: Tournament) -> QuerySet[TournamentDuel]:
    state = TournamentDuel.State.PLAYING
    return TournamentDuel.objects.filter(pairing__tournament=tournament, state=state)


def _require_place(tournament: Tournament, player: Player, member: bool | None = None) -> None:
    require_open(tournament)
    entered = list(joined(tournament).values_list("player", flat=True))
    if player.pk in entered:
        raise Refused(Why.ALREADY_ENTERED)
    if len(entered) >= MOST[tournament.kind]:
        raise Refused(Why.TOURNAMENT_FULL, most=MOST[tournament.kind])
    admission.require(_a_duel(tournament), player, Way.ENTERING, member)


def _a_duel(tournament: Tournament) -> Match:
    """Unsaved: it only says what its duels are like."""
    return Match(direct=True, group=tournament.group, game=tournament.game, clock=tournament.clock)
