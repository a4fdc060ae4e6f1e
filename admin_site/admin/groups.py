"""Groups: how much they play, their rate card and their own settings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from admin_site.admin import group_settings
from admin_site.cases.balances import correction_page
from admin_site.parts import group_picker
from admin_site.parts.access import AdminOnlyAdmin, member
from admin_site.parts.confirm import Question, ReasonForm, ask
from admin_site.parts.games import short_title
from admin_site.parts.lists import NamedRecordAdmin
from admin_site.parts.spreadsheets import LongId
from admin_site.parts.wording import (
    NOTHING,
    Button,
    Table,
    anchor,
    language,
    link,
    list_url,
    moment,
    page_url,
    tag,
)
from admin_site.rates.editor import coming
from core.games.registry import POLICIES
from core.health.activity import activity_of
from core.ledger import points
from core.models import Group, Match, RateCard, Transfer
from core.moderation.group_settings import configure_as_staff
from core.numbers import duration, signed
from core.people import allowed_groups
from core.rates import cards, current

FOLLOWS_DEFAULT = "The default card"


class CardForm(ReasonForm):
    card = forms.ModelChoiceField(
        RateCard.objects.order_by("name"),
        label="Rate card",
        required=False,
        empty_label="Follow the default card",
    )
    field_order = ["card"]


class KindFilter(admin.SimpleListFilter):
    """Private chats, one for each player, would bury the groups. A search finds both."""

    title = "kind"
    parameter_name = "private__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("1", "Private chats")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        unfiltered, *rest = super().choices(changelist)
        yield {**unfiltered, "display": "All" if changelist.query.strip() else "Groups"}
        yield from rest

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() is None and request.GET.get("q", "").strip():
            return queryset
        return queryset.filter(private=self.value() == "1")


@admin.register(Group)
class GroupAdmin(AdminOnlyAdmin, NamedRecordAdmin):
    list_display = ("group", "match_count", "players", "last_played", "chat", "card", "speaks")
    list_filter = (KindFilter, "rate_card")
    list_select_related = ("rate_card",)
    search_fields = ("title", "chat_id")
    references = {"group": "pk"}
    search_help_text = "Title, chat id or number"
    columns = {
        "Group number": lambda group: group.pk,
        "Title": lambda group: group,
        "Chat id": lambda group: LongId(group.chat_id),
        "Private chat": lambda group: group.private,
        "Rate card": lambda group: group.rate_card or FOLLOWS_DEFAULT,
        "Language": lambda group: language(group.language),
        "First seen ({zone})": lambda group: group.created_at,
        "Matches": lambda group: group.activity.matches,
        "Players": lambda group: group.activity.players,
        "Last played ({zone})": lambda group: group.activity.last_played,
        "Bot removed ({zone})": lambda group: group.bot_removed_at,
    }

    def get_urls(self) -> list[URLPattern]:
        return [
            *super().get_urls(),
            self.route("offered/", self.offer_groups, "offered"),
            self.route("<int:pk>/card/", self.choose_card, "card"),
            self.route("<int:pk>/settings/", self.edit_settings, "settings"),
            self.route("<int:pk>/correct/", partial(correction_page, self), "correct"),
        ]

    def prepare(self, rows: Sequence[Any]) -> None:
        activity = activity_of([group.pk for group in rows])
        for group in rows:
            group.activity = activity[group.pk]

    def describe(self, request: HttpRequest, row: Group) -> dict[str, Any]:
        version = current.in_force(row)
        games = [
            str(policy.presentation.title) for policy in POLICIES.values() if policy.is_on(row)
        ]
        clocks = [
            (f"{short_title(policy)} clock", duration(policy.default_clock(row), spelled=True))
            for policy in POLICIES.values()
        ]
        standings = [
            [link(player), signed(total, grouped=True)] for player, total in points.standings(row)
        ]
        settings = [Button("Change its settings", page_url(row, "settings"))]
        left_out = row.is_group_chat and not allowed_groups.allows(row.chat_id or 0)
        fair_play = reverse("admin:core_match_fair_play", query={"group": row.pk})
        return {
            "alert": row.bot_removed_at
            and f"The bot was removed from this group on {moment(row.bot_removed_at)}.",
            "buttons": [
                Button("Choose its rate card", page_url(row, "card"), primary=True),
                *(settings if row.is_group_chat else []),
                Button("Matches", list_url(Match, group=row.pk)),
                Button("Transfers", list_url(Transfer, group=row.pk)),
                *[Button("Correct a balance", page_url(row, "correct"))] * row.is_group_chat,
                Button("Fair play", fair_play),
            ],
            "facts": [
                *[("May use the bot", "No: it is not in ALLOWED_GROUPS")] * left_out,
                ("Matches", self.match_count(row)),
                ("Players", self.players(row)),
                ("Last played", self.last_played(row)),
                ("Rate card", self.card(row)),
                ("Rates in force", anchor(page_url(version.card), version)),
                ("Default rate here", f"{current.default_rate(row, version):,}"),
                ("Highest rate here", f"{current.highest_rate(row, version):,}"),
                ("Games", ", ".join(games) or "None"),
                *clocks,
                ("Tables opened by", "Its admins" if row.only_admins_open else "Anyone"),
                ("Daily puzzle", "Posted" if row.daily_puzzle else "Off"),
                ("Language", self.speaks(row)),
                ("Time zone", row.zone.key),
                ("Topic", f"Topic {row.topic} only" if row.topic else "Any"),
                ("Group number", row.pk),
                ("Chat id", self.chat(row)),
                ("First seen", self.first_seen(row)),
            ],
            "tables": [Table("Standings", ["Player", "Points"], standings, "No points yet.")],
        }

    def offer_groups(self, request: HttpRequest) -> HttpResponse:
        return group_picker.offer(request, Group.objects.all())

    def choose_card(self, request: HttpRequest, pk: int) -> HttpResponse:
        group = self.find(request, pk)
        offered = RateCard.objects.order_by("-is_default", "name")
        question = Question(
            "Choose a rate card",
            f"The next table in “{group}” uses this card, and its lobby says that the rates "
            f"changed. Matches under way keep their rates. The default card is “{offered[0]}”."
            + "".join(map(coming, offered)),
            "Save",
            "The group’s card is saved.",
        )
        action = partial(cards.give_card, member(request), group)
        return ask(self, request, group, question, action, CardForm, card=group.rate_card_id)

    def edit_settings(self, request: HttpRequest, pk: int) -> HttpResponse:
        group = self.find(request, pk)
        if not group.is_group_chat:
            raise Http404
        question = Question(
            "Change settings",
            "These are what /settings offers to the group’s own admins, who can change them back. "
            "The group is not told. Open lobbies and matches keep their clock and rate.",
            "Save",
            "The group’s settings are saved.",
        )
        fields = group_settings.fields_for(group)
        stored = {name: getattr(group, name) for name in fields}
        action = partial(configure_as_staff, member(request), group)
        return ask(self, request, group, question, action, group_settings.form_of(fields), **stored)

    @admin.display(description="Matches")
    def match_count(self, group: Any) -> str:
        return f"{group.activity.matches:,}"

    def players(self, group: Any) -> str:
        return f"{group.activity.players:,}"

    def last_played(self, group: Any) -> str:
        return moment(group.activity.last_played)

    def group(self, group: Group) -> str:
        if group.bot_removed_at:
            return format_html("<bdi>{}</bdi> {}", group, tag("Bot removed", "bad"))
        return str(group)

    @admin.display(description="Chat id")
    def chat(self, group: Group) -> str:
        return str(group.chat_id or NOTHING)

    @admin.display(description="Rate card")
    def card(self, group: Group) -> str:
        return link(group.rate_card) if group.rate_card else FOLLOWS_DEFAULT

    @admin.display(description="Language")
    def speaks(self, group: Group) -> str:
        return language(group.language)

    def first_seen(self, group: Group) -> str:
        return moment(group.created_at)
