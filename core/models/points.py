from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from core.models.groups import Group
from core.models.matches import Match
from core.models.players import Player


class Transfer(models.Model):
    """One row of the ledger. Mistakes are reversed by a new row, never edited."""

    group = models.ForeignKey(Group, models.PROTECT, related_name="transfers")
    payer = models.ForeignKey(Player, models.PROTECT, related_name="paid")
    payee = models.ForeignKey(Player, models.PROTECT, related_name="received")
    amount = models.PositiveBigIntegerField()
    # Names the cause, so that no cause can be booked twice.
    key = models.CharField(max_length=64, unique=True)
    # Both are empty for an admin's correction, whose reason is in the audit log.
    match = models.ForeignKey(
        Match, models.PROTECT, null=True, blank=True, related_name="transfers"
    )
    round = models.PositiveIntegerField(null=True, blank=True)
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="reversal"
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(amount__gt=0) & ~Q(payer=F("payee")), name="transfer_moves_points"
            )
        ]

    def __str__(self) -> str:
        return f"Transfer {self.pk}"


class Subtotal(models.Model):
    """A period's transfers up to one of them, added up. It only saves time, and can be deleted."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="subtotals")
    period = models.CharField(max_length=8)
    since = models.DateTimeField(null=True, blank=True)
    last_transfer = models.BigIntegerField()
    # Rows of game, player id and points.
    totals = models.JSONField()

    def __str__(self) -> str:
        return f"Subtotal {self.pk}"


class RatingCounter(models.Model):
    """One row. It numbers the rated duels, and whoever changes a rating holds its lock."""

    last = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.last} rated duels"
