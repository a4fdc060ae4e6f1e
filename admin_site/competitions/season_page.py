"""A season's page, for anyone who has its link."""

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from admin_site.replay.sharing import shared_by_link
from core.competitions import season_scores, seasons
from core.games.registry import presentation_of
from core.ledger import tables
from core.models import Player, Season, Seat
from core.people.namesakes import told_apart

MATCHES_A_PAGE = 50


@shared_by_link(Season.objects.exclude(status=Season.Status.DRAFT), "competitions/missing.html")
def page(request: HttpRequest, season: Season) -> HttpResponse:
    standings = season_scores.standings(season)
    people = list(Player.objects.filter(pk__in=season.scores.values("player")))
    names = dict(zip((each.pk for each in people), told_apart(people), strict=True))
    seats = Prefetch("match__seats", Seat.objects.order_by("number"))
    counted = season.counted.select_related("match").prefetch_related(seats).order_by("-pk")
    shown = Paginator(counted, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    places = zip(tables.places(standings), standings, strict=True)
    context = {
        "season": season,
        "games": [presentation_of(game).title for game in season.games],
        "first_day": season.starts_at.astimezone(season.zone).date(),
        "last_day": seasons.last_day(season),
        "rows": [(place, names[player.pk], points) for place, (player, points) in places],
        "contested": bool(season_scores.champions(standings)),
        "matches_a_day": season_scores.MATCHES_A_DAY,
        "counted": shown,
        "replays": [
            (each, [names.get(seat.player_id or 0, seat) for seat in each.match.seats.all()])
            for each in shown
        ],
    }
    return render(request, "competitions/season.html", context)
