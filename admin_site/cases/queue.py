"""The queue of cases, the page that decides one, and signing up to hear of new ones."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db import models
from django.db.models import Count, F, OuterRef, QuerySet, Subquery, When
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.html import format_html

from admin_site.cases import evidence, wording
from admin_site.cases.forms import DecisionForm
from admin_site.cases.voiding import RatingEffect, rating_effect
from admin_site.once import shown_once
from admin_site.parts import stale
from admin_site.parts.access import GroupScopedAdmin, member
from admin_site.parts.lists import RecentGroups, RecordAdmin
from admin_site.parts.numbers import OWN
from admin_site.parts.wording import NOTHING, age, moment, page_url, tag
from admin_site.replay import steps
from core.models import Case, Decision, Match
from core.moderation import decisions, voids
from core.people import staff, staff_links
from core.refusals import Refused

_OPEN_ON_MATCH = Case.objects.filter(match=OuterRef("match"), status=Case.Status.OPEN)
# Empty for a decided case. Open cases on one match share it, which keeps them together.
_MATCH_WAITING_SINCE = models.Case(
    When(status=Case.Status.OPEN, then=_OPEN_ON_MATCH.order_by("opened_at").values("opened_at")[:1])
)


def _at_stake(match: Match) -> str:
    """What the page's account of each decision rests on."""
    return "void" if match.voided_at else "in play" if match.is_open else "over"


def _void_ratings(case: Case, moderator: User) -> RatingEffect:
    seated = [seat.player_id for seat in case.match.seated if seat.player_id]
    return rating_effect(voids.plan(moderator, [case.match_id]).ratings(), seated)


class ClaimFilter(admin.SimpleListFilter):
    title = "moderator"
    parameter_name = "claimed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("me", "Me"), ("no", "No one yet")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Case]) -> QuerySet[Case]:
        if not self.value():
            return queryset
        return queryset.filter(moderator=member(request) if self.value() == "me" else None)


@admin.register(Case)
class CaseAdmin(GroupScopedAdmin, RecordAdmin):
    list_display = ("headline", "standing", "raised_by", "match_and_moment", "group", "claimant")
    # Prefetched for the page, since joins would be made for every case before the sorting.
    list_select_related = ()
    list_filter = (
        "status",
        ClaimFilter,
        "complaint",
        "decision",
        "match__game",
        ("group", RecentGroups),
    )
    lookups = ("match", "match__id__exact", "player", "player__id__exact")
    search_fields = ("=id", "=match__id", "player__name", "group__title", "note", "reason")
    # "12" finds match 12 too, but "#12" only the case.
    references = {OWN: "pk", "case": "pk", "match": "match"}
    search_help_text = "Number, player, group or note"
    columns = {
        "Case": lambda case: case.pk,
        "Opened ({zone})": lambda case: case.opened_at,
        "Group": lambda case: str(case.group),
        "Match": lambda case: case.match_id,
        "Player": lambda case: case.raised_by,
        "About": lambda case: wording.moment_of(case),
        "Complaint": lambda case: case.get_complaint_display(),
        "Note": lambda case: case.note,
        "Moderator": lambda case: str(case.moderator or ""),
        "Decision": lambda case: case.get_decision_display(),
        "Reason": lambda case: case.reason,
        "Decided ({zone})": lambda case: case.decided_at,
    }

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        oldest_open = _MATCH_WAITING_SINCE.asc(nulls_last=True)
        return [oldest_open, F("decided_at").desc(), "match_id", "opened_at", "pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        together = _OPEN_ON_MATCH.values("match").annotate(cases=Count("pk")).values("cases")
        cases: QuerySet[Any] = (
            super().get_queryset(request).annotate(open_on_match=Subquery(together))
        )
        return cases.prefetch_related("player", "opened_by", "group", "match", "moderator")

    @admin.display(description="Case")
    def headline(self, case: Case) -> str:
        return f"#{case.pk} {case.get_complaint_display()}"

    @admin.display(description="Status")
    def standing(self, case: Case) -> str:
        if case.is_open:
            return tag(f"Open for {age(case.opened_at)}", "warn")
        label = tag(case.get_decision_display(), "good")
        return format_html('<span title="{}">{}</span>', moment(case.decided_at), label)

    @admin.display(description="Match")
    def match_and_moment(self, case: Any) -> str:
        about = f"{case.match} · {wording.moment_of(case)}"
        if case.is_open and case.open_on_match > 1:
            return format_html("<span>{} {}</span>", about, tag(f"{case.open_on_match} cases"))
        return about

    @admin.display(description="Moderator")
    def claimant(self, case: Case) -> str:
        return str(case.moderator or NOTHING)

    def get_urls(self) -> list[URLPattern]:
        return [
            path("link-telegram/", self.admin_site.admin_view(link_telegram), name="link_telegram"),
            self.route("<int:pk>/claim/", self.claim, "claim"),
            self.route("<int:pk>/<int:move>.png", self.picture, "picture"),
            *super().get_urls(),
        ]

    def record(self, request: HttpRequest, pk: int) -> HttpResponse:
        moderator, case = member(request), self.find(request, pk)
        form = DecisionForm(request.POST if request.method == "POST" else None, moderator, case)
        if case.is_open:
            stale.refuse_if_stale(form, _at_stake(case.match))
        if form.is_valid():
            chosen = form.cleaned_data
            try:
                decisions.decide(
                    moderator,
                    pk,
                    Decision(chosen["decision"]),
                    chosen["reason"],
                    chosen["round"],
                    form.chosen_penalty(),
                )
            except Refused as refused:
                form.add_error(None, wording.denial(refused))
                case = self.find(request, pk)
            else:
                told = case.player or chosen["sanction"] or chosen["decision"] != Decision.DISMISS
                news = "the chat is being told" if told else "no one is told"
                messages.success(request, f"{case} is decided, and {news}.")
                for sanction in case.sanctions.all():
                    messages.success(request, wording.imposed(sanction))
                return redirect(page_url(case))
        return self.page(
            request,
            "cases/case.html",
            str(case),
            form=form,
            seen=stale.snapshot(form, _at_stake(case.match)),
            if_void=_void_ratings(case, moderator) if case.is_open else None,
            may_take_over=staff.role_of(moderator) == staff.ADMIN,
            **evidence.gather(case, moderator),
        )

    def claim(self, request: HttpRequest, pk: int) -> HttpResponse:
        case, step = self.find(request, pk), request.POST.get("step")
        if request.method != "POST":
            return HttpResponseNotAllowed(["POST"])
        try:
            if step == "release":
                decisions.release(member(request), pk)
            else:
                decisions.claim(member(request), pk, take_over=step == "take_over")
        except Refused as refused:
            messages.error(request, wording.denial(refused))
        return redirect(page_url(case))

    def picture(self, request: HttpRequest, pk: int, move: int) -> HttpResponse:
        return steps.picture(self.find(request, pk).match, move)


def link_telegram(request: HttpRequest) -> HttpResponse:
    user = member(request)
    if "unlink" in request.POST:
        staff_links.unlink(user)
        messages.success(request, "Unlinked. The bot will no longer tell you of new cases.")
        return redirect("admin:link_telegram")
    context = {
        **admin.site.each_context(request),
        "title": "Link Telegram",
        "linked": staff_links.linked_player(user),
        "code": staff_links.new_code(user) if "link" in request.POST else None,
        "minutes": staff_links.CODE_LIFE.seconds // 60,
    }
    page = render(request, "cases/link.html", context)
    return shown_once(page) if context["code"] else page
