"""Players."""

from typing import Any

from django.contrib import admin
from django.db.models import Sum
from django.http import HttpRequest

from admin_site.admin.match_page import status_tag
from admin_site.parts.access import AdminOnlyAdmin
from admin_site.parts.games import short_title
from admin_site.parts.lists import NamedRecordAdmin
from admin_site.parts.results import results
from admin_site.parts.spreadsheets import LongId
from admin_site.parts.wording import NOTHING, Button, Table, language, link, list_url, moment
from core.games.registry import POLICIES
from core.models import Group, Match, Player, Transfer
from core.numbers import signed

RATING = " and ".join(short_title(each) for each in POLICIES.values() if each.rated) + " rating"
RECENT_MATCHES = 10


@admin.register(Player)
class PlayerAdmin(AdminOnlyAdmin, NamedRecordAdmin):
    list_display = ("player", "telegram", "rating", "speaks", "first_seen")
    search_fields = ("name", "telegram_id")
    references = {"player": "pk"}
    search_help_text = "Name, Telegram id or number"
    columns = {
        "Player number": lambda player: player.pk,
        "Name": lambda player: player,
        "Telegram id": lambda player: LongId(player.telegram_id),
        RATING: lambda player: player.rating,
        "Language": lambda player: language(player.language),
        "First seen ({zone})": lambda player: player.created_at,
    }

    def describe(self, request: HttpRequest, row: Player) -> dict[str, Any]:
        return {
            "buttons": [
                Button("All matches", list_url(Match, player=row.pk)),
                Button("All transfers", list_url(Transfer, player=row.pk)),
            ],
            "facts": [
                ("Player number", row.pk),
                ("Telegram id", self.telegram(row)),
                (RATING, row.rating),
                ("Language", self.speaks(row)),
                ("First seen", self.first_seen(row)),
            ],
            "tables": [_points(row), _recent_matches(row), _sanctions(row)],
        }

    def player(self, player: Player) -> str:
        return str(player)

    @admin.display(description="Telegram id")
    def telegram(self, player: Player) -> str:
        return str(player.telegram_id or NOTHING)

    @admin.display(description=RATING)
    def rating(self, player: Player) -> int:
        return player.rating

    @admin.display(description="Language")
    def speaks(self, player: Player) -> str:
        return language(player.language)

    def first_seen(self, player: Player) -> str:
        return moment(player.created_at)


def _points(player: Player) -> Table:
    won = dict(player.received.values_list("group").annotate(Sum("amount")))
    lost = dict(player.paid.values_list("group").annotate(Sum("amount")))
    rows = [
        [link(group), signed(won.get(group.pk, 0) - lost.get(group.pk, 0), grouped=True)]
        for group in Group.objects.filter(pk__in=won.keys() | lost.keys()).order_by("title")
    ]
    return Table("Points", ["Group", "Points"], rows, "No points won or lost yet.")


def _recent_matches(player: Player) -> Table:
    seats = player.seats.select_related("match__group").defer("match__secret", "match__state")
    rows = [
        [link(seat.match), link(seat.match.group), status_tag(seat.match), points]
        for seat, points, _ in results(list(seats.order_by("-pk")[:RECENT_MATCHES]))
    ]
    return Table("Latest matches", ["Match", "Group", "Status", "Result"], rows)


def _sanctions(player: Player) -> Table:
    rows = [
        [link(sanction), sanction.group or "All groups", moment(sanction.created_at)]
        for sanction in player.sanctions.select_related("group").order_by("-pk")
    ]
    return Table("Warnings and bans", ["What", "Where", "When"], rows)
