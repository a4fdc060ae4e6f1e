"""The list of warnings and bans, where a ban can be made or lifted."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth.models import User
from django.db.models import Max, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.text import Truncator

from admin_site.cases import wording
from admin_site.cases.forms import ReasonForm, ban_form
from admin_site.parts.access import GroupScopedAdmin, member
from admin_site.parts.lists import RecentGroups, RecordAdmin
from admin_site.parts.numbers import OWN, number_in
from admin_site.parts.wording import moment, page_url, tag
from core.models import Match, Player, Sanction, Seat, SeenMember
from core.moderation import sanctions
from core.people import staff
from core.refusals import Refused

PLAYERS_OFFERED = 20


class InForceFilter(admin.SimpleListFilter):
    title = "status"
    parameter_name = "in_force"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "In force"), ("no", "Ended or lifted")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Sanction]) -> QuerySet[Sanction]:
        if not self.value():
            return queryset
        in_force = Q(until=None) | Q(until__gt=timezone.now()), Q(lifted_at=None)
        return queryset.filter(*in_force) if self.value() == "yes" else queryset.exclude(*in_force)


def _standing(sanction: Sanction) -> str:
    return "In force" if sanction.in_force else "Lifted" if sanction.lifted_at else "Ended"


def _where(sanction: Sanction) -> str:
    return str(sanction.group or "All groups")


def _other_bans(lifted: Sanction) -> list[Sanction]:
    """Those that still keep its player out of where a lifted ban did."""
    if lifted.kind != Sanction.Kind.BAN:
        return []
    bans = lifted.player.sanctions.filter(kind=Sanction.Kind.BAN).order_by("pk")
    if lifted.group:
        bans = bans.filter(Q(group=lifted.group) | Q(group=None))
    return [ban for ban in bans if ban.in_force]


def _known_to(moderator: User) -> QuerySet[Player]:
    """Not by seats alone, since whoever leaves a lobby leaves none behind."""
    players = Player.objects.exclude(telegram_id=None)
    if (groups := staff.moderated_groups(moderator)) is None:
        return players
    return players.filter(
        Q(pk__in=Seat.objects.filter(match__group__in=groups).values("player"))
        | Q(pk__in=Match.objects.filter(group__in=groups).values("opener"))
        | Q(telegram_id__in=SeenMember.objects.filter(group__in=groups).values("telegram_id"))
    )


@admin.register(Sanction)
class SanctionAdmin(GroupScopedAdmin, RecordAdmin):
    list_display = ("player", "kind", "standing", "where", "ends", "why", "author")
    list_select_related = ("player", "group", "author")
    list_filter = (InForceFilter, "kind", ("group", RecentGroups))
    lookups = ("player", "player__id__exact")
    search_fields = ("player__name", "group__title", "reason")
    references = {OWN: "pk", "sanction": "pk", "case": "case"}
    search_help_text = "Player, group or reason"
    list_title = "Warnings and bans"
    change_list_template = "cases/sanctions.html"
    columns = {
        "Given ({zone})": lambda sanction: sanction.created_at,
        "Player": lambda sanction: str(sanction.player),
        "Kind": lambda sanction: sanction.get_kind_display(),
        "Status": _standing,
        "Where": _where,
        "Until ({zone})": lambda sanction: sanction.until,
        "Reason": lambda sanction: sanction.reason,
        "Author": lambda sanction: str(sanction.author),
        "Case": lambda sanction: sanction.case_id,
    }

    @admin.display(description="Status")
    def standing(self, sanction: Sanction) -> str:
        return tag(_standing(sanction), "bad" if sanction.in_force else "")

    def where(self, sanction: Sanction) -> str:
        return _where(sanction)

    @admin.display(description="Until")
    def ends(self, sanction: Sanction) -> str:
        return moment(sanction.until) if sanction.until else "For good"

    @admin.display(description="Reason")
    def why(self, sanction: Sanction) -> str:
        return Truncator(sanction.reason).chars(60)

    def get_urls(self) -> list[URLPattern]:
        return [self.route("ban/", self.ban_page, "ban"), *super().get_urls()]

    def ban_page(self, request: HttpRequest) -> HttpResponse:
        moderator, chosen = member(request), request.GET.get("player")
        if chosen is None:
            return self._choose_player(request)
        player = get_object_or_404(_known_to(moderator), pk=number_in(chosen))
        form = ban_form(request.POST if request.method == "POST" else None, moderator, player)
        if form.is_valid():
            penalty = form.penalty(Sanction.Kind.BAN, player)
            try:
                ban = sanctions.impose(moderator, penalty, form.cleaned_data["reason"])
            except Refused as refused:
                form.add_error(None, wording.denial(refused))
            else:
                messages.success(request, wording.imposed(ban))
                return redirect(page_url(ban))
        return self.page(request, "cases/ban.html", "Ban a player", player=player, form=form)

    def _choose_player(self, request: HttpRequest) -> HttpResponse:
        words = request.GET.get("q", "").replace("\0", "").strip()
        like = Q(name__icontains=words) | Q(telegram_id=number_in(words))
        found = _known_to(member(request)).filter(like)
        players = found.annotate(last_played=Max("seats__match__started_at"))
        newest = players.order_by(Coalesce("last_played", "created_at").desc())[:PLAYERS_OFFERED]
        return self.page(request, "cases/ban.html", "Ban a player", q=words, players=newest)

    def record(self, request: HttpRequest, pk: int) -> HttpResponse:
        sanction = self.find(request, pk)
        form = ReasonForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                sanctions.lift(member(request), pk, form.cleaned_data["reason"])
            except Refused as refused:
                messages.error(request, wording.denial(refused))
            else:
                messages.success(request, f"The {sanction.kind} is lifted.")
                for ban in _other_bans(sanction):
                    messages.warning(request, f"Ban {ban.pk} is still in force: {_where(ban)}.")
            return redirect(page_url(sanction))
        shown = {"sanction": sanction, "standing": _standing(sanction), "form": form}
        return self.page(request, "cases/sanction.html", str(sanction), **shown)
