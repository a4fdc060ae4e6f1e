"""The ledger of transfers."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet
from django.http import HttpRequest

from admin_site.parts.access import AdminOnlyAdmin
from admin_site.parts.lists import OneGroup, OnePlayer, PlayRecordAdmin
from admin_site.parts.numbers import OWN
from admin_site.parts.spreadsheets import LongId
from admin_site.parts.wording import link, moment, tag
from core.models import Match, Player, Transfer
from core.moderation import balances


class PayerOrPayee(OnePlayer):
    def narrow(self, rows: QuerySet[Any], pk: int) -> QuerySet[Any]:
        return rows.filter(Q(payer=pk) | Q(payee=pk))


class Reversals(admin.SimpleListFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("reversal", "Reversals only"), ("correction", "Corrections only")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if self.value() == "correction":
            return queryset.filter(match=None)
        # A range, which both databases answer from the index; "not null" reads every row.
        return queryset.filter(reverses__id__range=(0, 2**62)) if self.value() else queryset


@admin.register(Transfer)
class TransferAdmin(AdminOnlyAdmin, PlayRecordAdmin):
    list_title = "Ledger"
    list_display = ("transfer", "paid_by", "paid_to", "points", "chat", "cause", "booked")
    list_filter = (Reversals, OneGroup, PayerOrPayee)
    references = {OWN: "pk", "transfer": "pk", "match": "match"}
    match_field = "match"
    player_fields = ("payer", "payee")
    columns = {
        "Transfer": lambda transfer: transfer.pk,
        "Time ({zone})": lambda transfer: transfer.created_at,
        "Group": lambda transfer: transfer.group,
        "Chat id": lambda transfer: LongId(transfer.group.chat_id),
        "From": lambda transfer: transfer.payer,
        "From (player number)": lambda transfer: transfer.payer_id,
        "To": lambda transfer: transfer.payee,
        "To (player number)": lambda transfer: transfer.payee_id,
        "Points": lambda transfer: transfer.amount,
        "Match": lambda transfer: transfer.match_id,
        "Round": lambda transfer: transfer.round,
        "Reverses transfer": lambda transfer: transfer.reverses_id,
    }

    def get_queryset(self, request: HttpRequest) -> QuerySet[Transfer]:
        return Transfer.objects.select_related("group", "payer", "payee")

    def involved(self, players: QuerySet[Player]) -> QuerySet[Player]:
        return players.filter(Q(pk=OuterRef("payer")) | Q(pk=OuterRef("payee")))

    def describe(self, request: HttpRequest, row: Transfer) -> dict[str, Any]:
        reversal = Transfer.objects.filter(reverses=row).first()
        entry = None if row.match_id else balances.entry_of(row)
        return {
            "facts": [
                ("From", link(row.payer)),
                ("To", link(row.payee)),
                ("Points", f"{row.amount:,}"),
                ("Group", link(row.group)),
                ("For", self.cause(row)),
                ("Booked", moment(row.created_at)),
                *([("Made by", entry.actor), ("Reason", entry.reason)] if entry else []),
                *([("Reverses", link(row.reverses))] if row.reverses else []),
                *([("Reversed by", link(reversal))] if reversal else []),
            ]
        }

    def transfer(self, transfer: Transfer) -> str:
        return f"#{transfer.pk}"

    @admin.display(description="From")
    def paid_by(self, transfer: Transfer) -> str:
        return link(transfer.payer)

    @admin.display(description="To")
    def paid_to(self, transfer: Transfer) -> str:
        return link(transfer.payee)

    def points(self, transfer: Transfer) -> str:
        amount = f"{transfer.amount:,}"
        return tag(f"{amount} returned", "warn") if transfer.reverses_id else amount

    @admin.display(description="Group")
    def chat(self, transfer: Transfer) -> str:
        return link(transfer.group)

    @admin.display(description="For")
    def cause(self, transfer: Transfer) -> str:
        if transfer.match_id is None:
            return tag("Correction", "warn")
        text = f"Match #{transfer.match_id}, round {transfer.round}"
        return link(Match(pk=transfer.match_id), text)

    def booked(self, transfer: Transfer) -> str:
        return moment(transfer.created_at)
