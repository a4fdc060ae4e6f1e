"""A season's page, for anyone who has its link."""

from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from admin_site.replay.sharing import shared_by_link
from core.accounts.namesakes import told_apart
from core.competitions import season_scores, seasons
from core.ledger import tables
from core.models import Season, Seat
from core.policies.registry import POLICIES

MATCHES_A_PAGE = 50


@shared_by_link(Season.objects.exclude(status=Season.Status.DRAFT), "competitions/missing.html")
def page(request: HttpRequest, season: Season) -> HttpResponse:
    standings = season_scores.standings(season)
    names = told_apart([player for player, _ in standings])
    seats = Prefetch("match__seats", Seat.objects.select_related("player").order_by("number"))
    counted = season.counted.select_related("match").prefetch_related(seats).order_by("-pk")
    context = {
        "season": season,
        "games": [POLICIES[game].title for game in season.games],
        "first_day": season.starts_at.astimezone(season.group.zone).date(),
        "last_day": seasons.last_day(season),
        "rows": zip(tables.places(standings), names, (won for _, won in standings), strict=True),
        "matches_a_day": season_scores.MATCHES_A_DAY,
        "counted": Paginator(counted, MATCHES_A_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "competitions/season.html", context)
