"""Tournaments, for staff."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html_join

from admin_site.parts.access import GroupScopedAdmin, member
from admin_site.parts.confirm import Question, ask
from admin_site.parts.lists import OneGroup, RecordAdmin
from admin_site.parts.wording import Button, Table, link, moment, page_url, tag
from core.competitions.tournaments import organising, picture
from core.competitions.tournaments.overview import Overview
from core.games.registry import presentation_of
from core.models import Pairing, Tournament
from core.numbers import duration
from core.people import staff
from core.people.namesakes import told_apart


@admin.register(Tournament)
class TournamentAdmin(GroupScopedAdmin, RecordAdmin):
    list_display = ("tournament", "status", "chat", "won_by", "opened")
    list_filter = ("status", "kind", OneGroup)
    search_fields = ("group__title",)
    columns = {
        "Tournament": str,
        "Status": lambda tournament: tournament.get_status_display(),
        "Group": lambda tournament: tournament.group,
        "Champion": lambda tournament: tournament.champion or "",
        "Opened ({zone})": lambda tournament: tournament.opened_at,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).select_related("group", "champion")

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<int:pk>/cancel/", self.cancel, "cancel")]

    def describe(self, request: HttpRequest, row: Tournament) -> dict[str, Any]:
        overview = Overview(row)
        buttons = [Button("Open its page", reverse("tournament", args=[row.slug]), True)]
        if not row.is_over and staff.role_of(member(request)) == staff.ADMIN:
            buttons.append(Button("Cancel the tournament", page_url(row, "cancel")))
        entered = overview.entrants.values()
        entrants = [
            [entrant.seed or "", name, "Yes" if entrant.withdrawn else ""]
            for entrant, name in zip(entered, told_apart([e.player for e in entered]), strict=True)
        ]
        pairings = [_pairing_row(overview, pairing) for pairing in overview.pairings]
        return {
            "buttons": buttons,
            "facts": [
                ("Status", f"{row.get_status_display()}. {picture.state_line(overview)}"),
                ("Group", str(row.group)),
                ("Game", f"{presentation_of(row.game).title}{', quick' * row.quick}"),
                ("Clock", duration(row.clock)),
                ("Opened", moment(row.opened_at)),
                *([("Set to start", moment(row.starts_at))] if row.starts_at else []),
                *([("Ended", moment(row.ended_at))] if row.ended_at else []),
            ],
            "tables": [
                Table("Pairings", ["Round", "Players", "Result", "Duels"], pairings, "None yet."),
                Table("Players", ["Seed", "Player", "Withdrawn"], entrants, "No one has joined."),
            ],
        }

    def cancel(self, request: HttpRequest, pk: int) -> HttpResponse:
        staff.require_admin(member(request))
        tournament = self.find(request, pk)
        question = Question(
            "Cancel",
            "It ends now with no champion, and its group is told. Duels under way are played out.",
            "Cancel the tournament",
            "The tournament is cancelled.",
            obstacle="This tournament is over." if tournament.is_over else "",
        )
        action = partial(organising.cancel_as_staff, member(request), tournament)
        return ask(self, request, tournament, question, action)

    def tournament(self, tournament: Tournament) -> str:
        return str(tournament)

    @admin.display(description="Group")
    def chat(self, tournament: Tournament) -> str:
        return str(tournament.group)

    @admin.display(description="Champion")
    def won_by(self, tournament: Tournament) -> str:
        return str(tournament.champion or "")

    def opened(self, tournament: Tournament) -> str:
        return moment(tournament.opened_at)


def _pairing_row(overview: Overview, pairing: Pairing) -> list[object]:
    winner = f": {overview.names[pairing.winner]}" if pairing.winner else ""
    duels = [duel.match for duel in pairing.duels.all()]
    links = (
        (link(each, f"#{each.pk}"), tag("Void", "bad") if each.voided_at else "") for each in duels
    )
    return [
        pairing.round,
        " – ".join(overview.names[seed] for seed in pairing.seeds),
        f"{pairing.get_result_display()}{winner}" or "Undecided",
        format_html_join("", "<p>{} {}</p>", links),
    ]
