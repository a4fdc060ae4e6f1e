"""What the end of a duel means for its pairing. All but `claim` take a locked tournament."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.competitions.tournaments.changes import News, locked, publish, tell
from core.db.prepared import prepared
from core.games.protocol import ABORTED, CANCELLED, By
from core.games.registry import engine_of, position_of
from core.health import heartbeats
from core.matches import deadlines, outages
from core.models import Match, Pairing, Player, Role, Seat, Status, Tournament, TournamentDuel
from core.refusals import Refused, Why

Result = Pairing.Result
State = TournamentDuel.State


def unread() -> QuerySet[TournamentDuel]:
    """Duels of running tournaments that have ended, or been made void, since the last look."""
    ended = Q(state=State.PLAYING, match__status=Status.FINISHED)
    voided = Q(state__in=(State.COUNTED, State.DRAWN), match__voided_at__isnull=False)
    running = Q(pairing__tournament__status=Tournament.Status.RUNNING)
    return TournamentDuel.objects.filter(running, ended | voided)


@prepared
def _unread_in(tournament_id: int) -> QuerySet[TournamentDuel]:
    return unread().filter(pairing__tournament=tournament_id).order_by("pk")


def read(tournament: Tournament) -> bool:
    """True if there was anything to read."""
    duels = _unread_in(tournament.pk)
    for duel in duels:
        reader = _read_end if duel.state == State.PLAYING else _read_void
        duel.state = reader(tournament, duel.pairing, duel)
        duel.save()
    return bool(duels)


def decide(pairing: Pairing, result: str, winner: int | None = None) -> None:
    """With no result, it is to be played again."""
    pairing.result, pairing.winner, pairing.ready_at = result, winner, timezone.now()
    pairing.claimant = pairing.claim_by = pairing.waits_for = None
    pairing.save()


def walk_over(tournament: Tournament, pairing: Pairing, result: str, seed: int) -> None:
    """A win with no duel to show for it, so the winner is told."""
    decide(pairing, result, seed)
    if winner := tournament.entrants.filter(seed=seed, withdrawn=False).first():
        facts = {"round": pairing.round, "seed": seed, "bye": result == Result.BYE}
        tell(tournament, News.WALKOVER, winner.player, **facts)


def claim(tournament_id: int, player: Player) -> Pairing:
    """Their opponent stayed away, and they show that they did not."""
    with locked(tournament_id) as tournament:
        seeds = tournament.entrants.filter(player=player, withdrawn=False).values("seed")
        waiting = list(tournament.pairings.filter(claimant__in=seeds))
        if tournament.is_over or not waiting:
            raise Refused(Why.NOTHING_TO_CLAIM)
        for pairing in waiting:
            decide(pairing, Result.WALKOVER, pairing.claimant)
        publish(tournament)
        return max(waiting, key=lambda pairing: pairing.round)


def has_lapsed(pairing: Pairing, claim_by: datetime) -> bool:
    """Like a clock, a claim runs out only over time in which the bot was listening."""
    heard = heartbeats.last(Role.BOT)
    full = deadlines.allowance(pairing.duels.latest("pk").match)
    deadline = outages.after_outages(claim_by, full)
    return heard is not None and min(heard, timezone.now()) > deadline + heartbeats.USUAL_GAP


def _read_end(tournament: Tournament, pairing: Pairing, duel: TournamentDuel) -> State:
    match = duel.match
    annulled = match.voided_at or match.reason == CANCELLED
    outcome = None if annulled else engine_of(match).outcome(position_of(match))
    if outcome is None:
        decide(pairing, "")
        return State.ANNULLED
    if outcome.reason == ABORTED:
        _read_abort(tournament, pairing, match)
    elif outcome.winner is not None:
        decide(pairing, Result.WON, pairing.seeds[outcome.winner])
    else:
        _read_draw(tournament, pairing)
        return State.DRAWN
    return State.COUNTED


def _read_draw(tournament: Tournament, pairing: Pairing) -> None:
    if not tournament.is_knockout:
        decide(pairing, Result.DRAWN)
    elif pairing.duels.filter(state=State.DRAWN).exists():
        decide(pairing, Result.ON_SEED, min(pairing.seeds))
        tell(tournament, News.ON_SEED, round=pairing.round, seeds=sorted(pairing.seeds))
    else:
        decide(pairing, "")


def _read_abort(tournament: Tournament, pairing: Pairing, match: Match) -> None:
    last = match.moves.latest("number")
    other, seed = match.seated[1 - last.seat], pairing.seeds[1 - last.seat]
    if last.by != By.CLOCK or _was_there(other):
        walk_over(tournament, pairing, Result.WALKOVER, seed)
        return
    # The first to move stayed away, so the other has had no turn in which to be seen.
    pairing.claimant, pairing.claim_by = seed, timezone.now() + deadlines.allowance(match)
    pairing.save()
    seconds = int(deadlines.allowance(match).total_seconds())
    tell(tournament, News.CLAIM, other.player, seconds=seconds)


def _was_there(seat: Seat) -> bool:
    moved = seat.match.moves.filter(seat=seat.number, by=By.PLAYER)
    tapped = seat.match.refused_taps.filter(seat=seat.number)
    return bool(seat.board_open_until) or moved.exists() or tapped.exists()


def _read_void(tournament: Tournament, pairing: Pairing, duel: TournamentDuel) -> State:
    if tournament.is_knockout and pairing.round < tournament.round:
        return State.STANDS
    if duel.state == State.COUNTED or pairing.result in (Result.DRAWN, Result.ON_SEED):
        decide(pairing, "")
    return State.ANNULLED
