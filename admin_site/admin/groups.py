"""Groups. Their own settings belong to their Telegram admins; staff choose only the card."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from admin_site.admin.parts.access import AdminOnlyAdmin, member
from admin_site.admin.parts.confirm import Question, ReasonForm, ask
from admin_site.admin.parts.lists import NamedRecordAdmin
from admin_site.admin.parts.spreadsheets import LongId
from admin_site.admin.parts.wording import (
    NOTHING,
    Button,
    Table,
    anchor,
    language,
    link,
    list_url,
    moment,
    page_url,
)
from admin_site.game_parts import short_title
from core.ledger import points
from core.models import Group, Match, RateCard, Transfer
from core.policies.registry import POLICIES
from core.rates import cards, current
from core.wording.numbers import duration, signed

FOLLOWS_DEFAULT = "The default card"


class CardForm(ReasonForm):
    card = forms.ModelChoiceField(
        RateCard.objects.order_by("name"),
        label="Rate card",
        required=False,
        empty_label="Follow the default card",
    )
    field_order = ["card"]


@admin.register(Group)
class GroupAdmin(AdminOnlyAdmin, NamedRecordAdmin):
    list_display = ("group", "chat", "card", "speaks", "first_seen")
    list_filter = ("private", "rate_card")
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
    }

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.route("<int:pk>/card/", self.choose_card, "card")]

    def describe(self, request: HttpRequest, row: Group) -> dict[str, Any]:
        version = current.in_force(row)
        games = [str(policy.title) for policy in POLICIES.values() if policy.is_on(row)]
        clocks = [
            (f"{short_title(policy)} clock", duration(policy.default_clock(row), spelled=True))
            for policy in POLICIES.values()
        ]
        standings = [
            [link(player), signed(total, grouped=True)] for player, total in points.standings(row)
        ]
        return {
            "buttons": [
                Button("Choose its rate card", page_url(row, "card"), primary=True),
                Button("Matches", list_url(Match, group=row.pk)),
                Button("Transfers", list_url(Transfer, group=row.pk)),
            ],
            "facts": [
                ("Rate card", self.card(row)),
                ("Rates in force", anchor(page_url(version.card), version)),
                ("Default rate here", f"{current.default_rate(row, version):,}"),
                ("Highest rate here", f"{current.highest_rate(row, version):,}"),
                ("Games", ", ".join(games) or "None"),
                *clocks,
                ("Tables opened by", "Its admins" if row.only_admins_open else "Anyone"),
                ("Language", self.speaks(row)),
                ("Group number", row.pk),
                ("Chat id", self.chat(row)),
                ("First seen", self.first_seen(row)),
            ],
            "tables": [Table("Standings", ["Player", "Points"], standings, "No points yet.")],
        }

    def choose_card(self, request: HttpRequest, pk: int) -> HttpResponse:
        group = self.find(request, pk)
        question = Question(
            "Choose a rate card",
            f"The next table in “{group}” uses this card, and its lobby says that the rates "
            "changed. Matches under way keep their rates.",
            "Save",
            "The group’s card is saved.",
        )
        action = partial(cards.give_card, member(request), group)
        return ask(self, request, group, question, action, CardForm, card=group.rate_card_id)

    def group(self, group: Group) -> str:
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
