from django.conf import settings
from django.db import models
from django.utils import timezone

from core.models.groups import Group
from core.models.players import Player


class StaffProfile(models.Model):
    """What Django's user lacks. The role is the user's auth group."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="profile")
    groups = models.ManyToManyField(Group, blank=True, related_name="+")
    # A choice of its own, so that losing their last group cannot widen a moderator's reach.
    all_groups = models.BooleanField(default=False, db_default=False)
    # The member's own Telegram account, which is told of new cases.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return str(self.user)


class AuditEntry(models.Model):
    """One staff action. It names players by id only, so that they can be forgotten."""

    # Empty for a command on the server.
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    action = models.CharField(max_length=40)
    subject_type = models.CharField(max_length=40, blank=True)
    subject_id = models.CharField(max_length=40, blank=True)
    reason = models.TextField(blank=True)
    details = models.JSONField(default=dict, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "audit log"

    def __str__(self) -> str:
        return f"Audit entry {self.pk}"
