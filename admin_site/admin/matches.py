"""Matches. No page here reads a secret or a state, so none can show a deck or a hand."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from admin_site.admin import fair_play, match_page
from admin_site.cases.opening import opening_page
from admin_site.cases.voiding import void_page, void_url
from admin_site.parts.access import GroupScopedAdmin, member
from admin_site.parts.confirm import Question, ask
from admin_site.parts.lists import OneGroup, OnePlayer, PlayRecordAdmin
from admin_site.parts.results import no_stake
from admin_site.parts.spreadsheets import LongId
from admin_site.parts.wording import moment
from core.models import Match, Player, Seat, Status
from core.models.matches import OPEN, finished
from core.moderation import interventions
from core.people import staff

SET_ASIDE = "set_aside"


class SeatedPlayer(OnePlayer):
    def narrow(self, rows: QuerySet[Any], pk: int) -> QuerySet[Any]:
        return rows.filter(seats__player=pk)


class StatusFilter(admin.SimpleListFilter):
    title = parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*zip(Status.values, map(str, Status.labels), strict=True), (SET_ASIDE, "Set aside")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        status = self.value()
        if status == SET_ASIDE:
            return queryset.filter(status__in=OPEN, set_aside_at__isnull=False)
        if status == Status.FINISHED:
            return queryset.filter(finished())
        return queryset.filter(status=status) if status else queryset


def _players(match: Match) -> str:
    return ", ".join(map(str, match.seats.all()))


def _if_over(match: Match) -> str:
    return "" if match.is_open else interventions.OVER


@admin.register(Match)
class MatchAdmin(GroupScopedAdmin, PlayRecordAdmin):
    list_display = ("match", "standing", "chat", "players", "rate", "opened")
    list_filter = (StatusFilter, "game", "opened_at", OneGroup, SeatedPlayer)
    references = {"match": "pk", "case": "cases"}
    change_list_template = "staff/match_list.html"
    match_field = "pk"
    player_fields = ("seats__player",)
    columns = {
        "Match": lambda match: match.pk,
        "Game": lambda match: match.get_game_display(),
        "Status": lambda match: match_page.standing(match)[0],
        "Group": lambda match: match.group,
        "Chat id": lambda match: LongId(match.group.chat_id),
        "Players": _players,
        "Rate": lambda match: match.rate,
        "Friendly": lambda match: match.friendly,
        "Moves": lambda match: match.move_count,
        "Ending": match_page.ending,
        "Opened ({zone})": lambda match: match.opened_at,
        "Ended ({zone})": lambda match: match.ended_at,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player").order_by("number")
        matches = super().get_queryset(request).defer("secret", "state", "salt")
        return matches.select_related("group").prefetch_related(Prefetch("seats", seats))

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("<int:pk>/resume/", self.resume, "resume"),
            self.route("<int:pk>/cancel/", self.cancel, "cancel"),
            self.route("<int:pk>/open-case/", self.open_case, "open_case"),
            self.route("void/", partial(void_page, self), "void"),
            self.route("fair-play/", partial(fair_play.ranking, self), "fair_play"),
            self.route(
                "fair-play/<int:one>/<int:other>/",
                partial(fair_play.evidence, self),
                "fair_play_pair",
            ),
        ]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        response = super().changelist_view(request, extra_context)
        if listing := getattr(response, "context_data", {}).get("cl"):
            chosen = listing.result_list if listing.has_active_filters or listing.query else []
            response.context_data["void_url"] = void_url(match.pk for match in chosen)
        return response

    def open_case(self, request: HttpRequest, pk: int) -> HttpResponse:
        return opening_page(self, request, self.find(request, pk))

    def involved(self, players: QuerySet[Player]) -> QuerySet[Seat]:
        fitting = players.filter(pk=OuterRef("player"))
        return Seat.objects.filter(match=OuterRef("pk"), player__in=fitting)

    def describe(self, request: HttpRequest, row: Match) -> dict[str, Any]:
        return match_page.describe(row, member(request))

    def resume(self, request: HttpRequest, pk: int) -> HttpResponse:
        match = self.find(request, pk)
        question = Question(
            "Resume",
            "Play goes on from where it stopped, with a fresh clock. "
            "If the fault is still there, the match will be set aside again.",
            "Resume the match",
            "The match is back in play.",
            obstacle=_if_over(match) or ("" if match.set_aside_at else interventions.IN_PLAY),
        )
        action = partial(interventions.resume_match, member(request), match)
        return ask(self, request, match, question, action)

    def cancel(self, request: HttpRequest, pk: int) -> HttpResponse:
        staff.require_admin(member(request))
        match = self.find(request, pk)
        question = Question(
            "Cancel",
            "The match ends now, and cannot be started again. "
            "Points from settled rounds stand, and no rating changes.",
            "Cancel the match",
            "The match is cancelled.",
            obstacle=_if_over(match),
        )
        action = partial(interventions.cancel_match, member(request), match)
        return ask(self, request, match, question, action)

    def match(self, match: Match) -> str:
        return str(match)

    @admin.display(description="Status")
    def standing(self, match: Match) -> str:
        return match_page.status_tag(match)

    @admin.display(description="Group")
    def chat(self, match: Match) -> str:
        return str(match.group)

    def players(self, match: Match) -> str:
        return _players(match)

    def rate(self, match: Match) -> str:
        return f"{match.rate:,}" if match.venue.for_points else no_stake(match)

    def opened(self, match: Match) -> str:
        return moment(match.opened_at)
