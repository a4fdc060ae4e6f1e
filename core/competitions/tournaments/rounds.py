"""Moving tournaments on, from what the database says alone.

Each step is one transaction under the tournament's lock, and leaves it due until a step finds
nothing to do. So any number of workers may run, and any may be killed.
"""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from core.competitions.tournaments import entries, organising, pairings, results, schedule
from core.competitions.tournaments.changes import News, end, locked, publish, tell
from core.competitions.tournaments.overview import Overview
from core.db.prepared import prepared
from core.games.policy import Terms
from core.matches import aborts, direct_duels
from core.models import Entrant, Pairing, Player, Tournament, TournamentDuel
from core.people.bans import is_banned
from core.refusals import Refused

# How long a duel waits for a player who is paused, unless its clock is longer.
PATIENCE = timedelta(minutes=10)
LOOK_AGAIN = timedelta(seconds=5)

Result = Pairing.Result


def due() -> list[int]:
    return sorted({pk for (pk,) in (*_timed(timezone.now()), *_with_unread_results())})


@prepared
def _timed(now: datetime) -> QuerySet[Tournament, tuple[int]]:
    return Tournament.objects.filter(due_at__lte=now).values_list("pk")


@prepared
def _with_unread_results() -> QuerySet[TournamentDuel, tuple[int]]:
    return results.unread().values_list("pairing__tournament")


def advance(tournament_id: int) -> None:
    while step(tournament_id):
        pass


def step(tournament_id: int) -> bool:
    """One duel at most is started, or the locks on its players would be taken out of order."""
    with locked(tournament_id) as tournament:
        if tournament.status != Tournament.Status.RUNNING:
            return _step_before_start(tournament)
        changed = results.read(tournament)
        idle = [] if changed else _idle(tournament.pk)
        if changed or any(_move_on(tournament, each) for each in idle):
            publish(tournament)
        elif not tournament.pairings.filter(result="").exists():
            _follow_round(tournament)
        else:
            looks = map(_next_look, idle)
            tournament.due_at = min(looks, default=None)
            tournament.save(update_fields=["due_at"])
            return False
        return True


def _step_before_start(tournament: Tournament) -> bool:
    now = timezone.now()
    if tournament.due_at is None or tournament.due_at > now:
        return False
    if tournament.starts_at and tournament.starts_at > now:
        schedule.remind(tournament)
    else:
        organising.start_on_time(tournament)
    return True


@prepared
def _idle(tournament_id: int) -> QuerySet[Pairing]:
    """Undecided, and with no duel under way."""
    playing = TournamentDuel.objects.filter(
        pairing=OuterRef("pk"), state=TournamentDuel.State.PLAYING
    )
    undecided = Pairing.objects.filter(tournament=tournament_id, result="")
    return undecided.filter(~Exists(playing)).order_by("round", "slot")


def _next_look(pairing: Pairing) -> datetime:
    soon = timezone.now() + LOOK_AGAIN
    return max(soon, pairing.claim_by or soon)


def _follow_round(tournament: Tournament) -> None:
    overview = Overview(tournament)
    if tournament.round == overview.rounds:
        _crown(overview)
        return
    players, winners = len(overview.entrants), [p.winner for p in overview.round(tournament.round)]
    tournament.round += 1
    if tournament.is_knockout:
        pairs = pairings.neighbours(winners) if winners else pairings.bracket(players)
    else:
        pairs = pairings.league_round(players, tournament.round)
    Pairing.objects.bulk_create(
        Pairing(tournament=tournament, round=tournament.round, slot=slot, first=one, second=other)
        for slot, (one, other) in enumerate(pairs)
    )
    publish(tournament)


def _crown(overview: Overview) -> None:
    """Whoever has been banned since their last pairing is withdrawn first."""
    tournament, ahead = overview.tournament, overview.leader()
    for entrant in overview.entrants.values():
        if is_banned(entrant.player.telegram_id, tournament.group):
            entrant.withdrawn = True
            entrant.save(update_fields=["withdrawn"])
    tournament.champion = overview.leader()
    series = schedule.open_next(tournament, empty=ahead is None)
    end(tournament, Tournament.Status.FINISHED, banned=tournament.champion != ahead, **series)


def _move_on(tournament: Tournament, pairing: Pairing) -> bool:
    """Decides a pairing that has no duel under way, or starts one. False if nothing changed."""
    if pairing.claim_by:
        if lapsed := results.has_lapsed(pairing, pairing.claim_by):
            results.decide(pairing, Result.BOTH_ABSENT)
        return lapsed
    both = list(entries.joined(tournament).filter(seed__in=pairing.seeds))
    both.sort(key=lambda entrant: entrant.seed != pairing.first)
    limit = pairing.ready_at + max(PATIENCE, timedelta(seconds=tournament.clock))
    able = [each for each in both if _is_able(tournament, each, limit)]
    if not able:
        results.decide(pairing, Result.BOTH_ABSENT if len(both) == 2 else Result.BYE)
    elif len(able) == 1:
        result = Result.WALKOVER if len(both) == 2 else Result.BYE
        results.walk_over(tournament, pairing, result, able[0].seed or 0)
    elif awaited := next((each for each in able if _is_held_up(tournament, each.player)), None):
        return _note_wait(tournament, pairing, awaited)
    else:
        return _start_duel(tournament, pairing, *able)
    return True


def _is_able(tournament: Tournament, entrant: Entrant, limit: datetime) -> bool:
    """Whoever is banned or forgotten is withdrawn. A pause for aborting costs one pairing."""
    if not entries.may_play(tournament, entrant):
        tournament.entrants.filter(pk=entrant.pk).update(withdrawn=True)
        return False
    return (aborts.paused_until(entrant.player) or limit) <= limit


def _is_held_up(tournament: Tournament, player: Player) -> bool:
    playing = entries.playing(tournament).filter(match__seats__player=player)
    return playing.exists() or entries.refusal(tournament, player) is not None


def _note_wait(tournament: Tournament, pairing: Pairing, awaited: Entrant) -> bool:
    """False if it is known. The group hears of one wait, and its picture's caption lists all."""
    cause = awaited.seed, aborts.paused_until(awaited.player) is not None
    if cause == (pairing.waits_for, pairing.waits_for_pause):
        return False
    if not tournament.pairings.exclude(waits_for=None).exists():
        tell(tournament, News.WAITING, round=pairing.round)
    pairing.waits_for, pairing.waits_for_pause = cause
    pairing.save()
    return True


def _start_duel(tournament: Tournament, pairing: Pairing, first: Entrant, second: Entrant) -> bool:
    terms = Terms(tournament.game, clock=tournament.clock, quick=tournament.quick)
    lucks, group = (first.luck, second.luck), tournament.group
    try:
        match = direct_duels.start_duel(first.player, second.player, terms, group, lucks)
    except Refused:
        # One of them could play a moment ago. The next look finds out what has changed.
        return False
    # With its first duel, so a round in which no one is left to play passes in silence.
    if not tournament.pairings.filter(round=pairing.round, duels__isnull=False).exists():
        tell(tournament, News.ROUND, round=pairing.round)
    replay = pairing.duels.exists()
    pairing.duels.create(match=match)
    if pairing.waits_for:
        pairing.waits_for = None
        pairing.save()
    for entrant in (first, second):
        tell(tournament, News.DUEL, entrant.player, round=pairing.round, replay=replay)
    return True
