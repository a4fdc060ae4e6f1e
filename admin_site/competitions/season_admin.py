"""Seasons, for staff."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse

from admin_site.parts.access import GroupScopedAdmin, member
from admin_site.parts.confirm import Question, ask
from admin_site.parts.lists import OneGroup, RecordAdmin
from admin_site.parts.wording import Button, Table, moment, page_url
from core.competitions import season_scores, seasons
from core.games.registry import presentation_of
from core.ledger import tables
from core.models import Player, Season
from core.numbers import signed
from core.people import staff
from core.people.namesakes import told_apart


@admin.register(Season)
class SeasonAdmin(GroupScopedAdmin, RecordAdmin):
    list_display = ("season", "status", "chat", "games_played", "ends")
    list_filter = ("status", OneGroup)
    search_fields = ("name", "group__title")
    columns = {
        "Season": str,
        "Status": lambda season: season.get_status_display(),
        "Group": lambda season: season.group,
        "Starts ({zone})": lambda season: season.starts_at,
        "Ends ({zone})": lambda season: season.ends_at,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Season]:
        rows = super().get_queryset(request).select_related("group")
        return rows.exclude(status=Season.Status.DRAFT)

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<int:pk>/cancel/", self.cancel, "cancel")]

    def describe(self, request: HttpRequest, row: Season) -> dict[str, Any]:
        standings = season_scores.standings(row)
        names = told_apart([player for player, _ in standings])
        table = [
            [place, name, signed(points)]
            for place, name, (_, points) in zip(
                tables.places(standings), names, standings, strict=True
            )
        ]
        banned = Player.objects.filter(pk__in=season_scores.banned(row))
        table += [["Banned", name, ""] for name in told_apart(list(banned))]
        buttons = [Button("Open its page", reverse("season", args=[row.slug]), True)]
        if row.status == Season.Status.RUNNING and staff.role_of(member(request)) == staff.ADMIN:
            buttons.append(Button("Cancel the season", page_url(row, "cancel")))
        return {
            "buttons": buttons,
            "facts": [
                ("Status", row.get_status_display()),
                ("Group", str(row.group)),
                ("Games", self.games_played(row)),
                ("Starts", moment(row.starts_at)),
                ("Ends", moment(row.ends_at)),
                ("Repeats", "Every month" if row.monthly else "No"),
                ("Matches counted", f"{row.counted.filter(match__voided_at=None).count():,}"),
            ],
            "tables": [Table("Table", ["Place", "Player", "Points"], table, "No points yet.")],
        }

    def cancel(self, request: HttpRequest, pk: int) -> HttpResponse:
        staff.require_admin(member(request))
        season = self.find(request, pk)
        question = Question(
            "Cancel",
            "It ends now with no champion, no season follows it, and its group is told. "
            "No points are erased.",
            "Cancel the season",
            "The season is cancelled.",
            obstacle="" if season.status == Season.Status.RUNNING else "This season is over.",
        )
        action = partial(seasons.cancel_as_staff, member(request), season)
        return ask(self, request, season, question, action)

    def season(self, season: Season) -> str:
        return str(season)

    @admin.display(description="Group")
    def chat(self, season: Season) -> str:
        return str(season.group)

    @admin.display(description="Games")
    def games_played(self, season: Season) -> str:
        return ", ".join(str(presentation_of(game).title) for game in season.games)

    def ends(self, season: Season) -> str:
        return moment(season.ends_at)
