"""Which matches count in a season, and the table that they make."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from core.competitions import seasons
from core.ledger import tables
from core.ledger.points import gains
from core.models import Group, Match, Player, Sanction, Season, SeasonMatch, SeasonScore, Seat

# So that two friends cannot farm it.
MATCHES_A_DAY = 3


def count(match: Match) -> None:
    """Follows a locked match's result. One in which no points moved is left out."""
    if not match.venue.has_ledger or not seasons.running(match.group).exists():
        return
    season = seasons.current(match.group)
    if not (season and match.game in season.games and match.transfers.exists()):
        return
    if match.started_at and match.started_at < season.opened_at:
        return
    meeting = {
        "day": timezone.localdate(match.ended_at, season.zone),
        "people": ",".join(map(str, sorted(map(_first_self, match.seated)))),
    }
    match.over_season_limit = season.counted.filter(**meeting).count() >= MATCHES_A_DAY
    if not match.over_season_limit:
        _book(season.counted.create(match=match, **meeting), match)


def _first_self(seat: Seat) -> int:
    """So that being forgotten does not make two friends strangers."""
    return seat.player.selves.earliest("pk").pk if seat.player else 0


def recount(match: Match) -> None:
    """Follows a reversal or a void of a locked match, even after its season."""
    for counted in SeasonMatch.objects.filter(match=match):
        Season.objects.select_for_update(no_key=True).get(pk=counted.season_id)
        _book(counted, match)


def standings(season: Season, game: str | None = None) -> tables.Standings:
    placed = season.scores.filter(matches__gt=0).exclude(player__in=banned(season))
    scores = placed.values_list("game", "player", "points")
    return tables.ranked({(played, pk): points for played, pk, points in scores}, game)


def banned(season: Season) -> QuerySet[SeasonScore, int]:
    """Ids of its players whom a moderator's ban keeps out now, or did at its end.

    A bar does not count, or an admin could bar their way to the title.
    """
    at = min(season.ends_at, timezone.now())
    kept_out = Sanction.objects.filter(
        Q(group=None) | Q(group=season.group_id),
        Q(until=None) | Q(until__gt=at),
        Q(lifted_at=None) | Q(lifted_at__gt=at),
        kind=Sanction.Kind.BAN,
        created_at__lte=at,
    ).values("player")
    theirs = Q(player__in=kept_out) | Q(player__successor__in=kept_out)
    return season.scores.filter(theirs, matches__gt=0).values_list("player", flat=True)


def champions(table: tables.Standings) -> list[Player]:
    """Those with the most points, if that is more than everyone began with."""
    return [player for player, points in table if points == table[0][1] > 0]


def roll(group: Group) -> Iterator[tuple[Season, tables.Standings]]:
    """Seasons that had a champion, newest first, and their final tables."""
    scored = group.seasons.filter(status=Season.Status.FINISHED, scores__points__gt=0)
    for season in scored.distinct().order_by("-ends_at"):
        if champions(table := standings(season)):
            yield season, table


def faults_in(season: Season) -> Iterator[str]:
    expected: Counter[tuple[str, int]] = Counter()
    for counted in season.counted.select_related("match"):
        for player, points in _net(counted.match).items():
            expected[counted.match.game, int(player)] += points
    shown = Counter({(s.game, s.player_id): s.points for s in season.scores.all()})
    if shown != expected:
        yield "the scores are not the sum of its matches' ledger rows"


def _book(counted: SeasonMatch, match: Match) -> None:
    """Moves the scores by what the match's ledger rows say that they did not say before."""
    before, now = counted.points, _net(match)
    for player in {*before, *now}:
        score, _ = counted.season.scores.get_or_create(player_id=int(player), game=match.game)
        counted.season.scores.filter(pk=score.pk).update(
            points=F("points") + now.get(player, 0) - before.get(player, 0),
            matches=F("matches") + int(player in now) - int(player in before),
        )
    counted.points = now
    counted.save(update_fields=["points"])


def _net(match: Match) -> dict[str, int]:
    """By player id, as JSON keeps it. Empty for a void match."""
    if match.voided_at:
        return {}
    net = gains(match.transfers.all())
    return {str(seat.player_id): net[seat.player_id] for seat in match.seated}
