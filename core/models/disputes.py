"""Cases, the warnings and bans that staff give, and the codes that link staff to Telegram."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from core.models.groups import Group
from core.models.matches import Match
from core.models.players import Player


class Complaint(models.TextChoices):
    TAP = "tap", gettext_lazy("My tap did not count")
    CLOCK = "clock", gettext_lazy("The clock was unfair")
    POINTS = "points", gettext_lazy("The points are wrong")
    CHANCE = "chance", gettext_lazy("The dice or cards seem rigged")
    CONDUCT = "conduct", gettext_lazy("Cheating or abuse")
    OTHER = "other", gettext_lazy("Something else")


class Decision(models.TextChoices):
    DISMISS = "dismiss", "Dismissed"
    REVERSE = "reverse", "Round reversed"
    VOID = "void", "Match voided"


class Case(models.Model):
    """One player's dispute of one match, or staff's own look at it. Its number is its id."""

    class Status(models.TextChoices):
        OPEN = "open"
        DECIDED = "decided"

    match = models.ForeignKey(Match, models.PROTECT, related_name="cases")
    # The match's group, whose moderators decide.
    group = models.ForeignKey(Group, models.PROTECT, related_name="cases")
    # A case is raised by a player or opened by a member of staff.
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="cases")
    opened_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    # Where the decision is told: that group, or the player's private chat.
    raised_in = models.ForeignKey(Group, models.PROTECT, null=True, blank=True, related_name="+")
    topic = models.BigIntegerField(null=True, blank=True)

    # A round of dice or a turn of Dragon. Empty for the match as a whole.
    moment = models.PositiveIntegerField(null=True, blank=True)
    complaint = models.CharField(max_length=8, choices=Complaint)
    note = models.TextField(blank=True)
    status = models.CharField(max_length=8, choices=Status, default=Status.OPEN)
    opened_at = models.DateTimeField(default=timezone.now)

    # Who has claimed the case, and in the end who decided it.
    moderator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    decision = models.CharField(max_length=8, choices=Decision, blank=True)
    reversed_round = models.PositiveIntegerField(null=True, blank=True)
    reason = models.TextField(blank=True)
    decided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["match", "player"], condition=Q(status="open"), name="one_open_case"
            )
        ]
        indexes = [models.Index(fields=["status", "opened_at"], name="cases_in_queue")]

    def __str__(self) -> str:
        return f"Case {self.pk}"

    @property
    def raised_by(self) -> str:
        return str(self.player or f"{self.opened_by} (staff)")

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class LinkCode(models.Model):
    """Lets one Telegram account, once and soon, become a staff member's own."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Link code {self.pk}"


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
