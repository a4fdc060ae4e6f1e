from django.conf import settings
from django.db import models
from django.utils import timezone

from core.models.disputes import Case
from core.models.groups import Group
from core.models.players import Player


class Sanction(models.Model):
    class Kind(models.TextChoices):
        WARNING = "warning"
        BAN = "ban"

    kind = models.CharField(max_length=8, choices=Kind)
    player = models.ForeignKey(Player, models.PROTECT, related_name="sanctions")
    # A keyed hash of the Telegram id, so that a ban outlasts being forgotten.
    fingerprint = models.CharField(max_length=64, db_index=True, editable=False)
    group = models.ForeignKey(
        Group, models.PROTECT, null=True, blank=True, help_text="Empty for all groups."
    )
    until = models.DateTimeField(null=True, blank=True, help_text="Empty for good.")
    reason = models.TextField()
    case = models.ForeignKey(Case, models.PROTECT, null=True, blank=True, related_name="sanctions")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    lifted_at = models.DateTimeField(null=True, blank=True)
    lifted_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    lift_reason = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.pk}"

    @property
    def in_force(self) -> bool:
        return not self.lifted_at and (self.until is None or self.until > timezone.now())
