from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy

from core.models.groups import Group
from core.models.matches import Match, unguessable
from core.models.players import Player


class Tournament(models.Model):
    """Rounds of direct duels among a group's members."""

    class Kind(models.TextChoices):
        KNOCKOUT = "knockout", gettext_lazy("Knockout")
        LEAGUE = "league", gettext_lazy("League")

    class Status(models.TextChoices):
        # Taking entries.
        OPEN = "open"
        RUNNING = "running"
        FINISHED = "finished"
        CANCELLED = "cancelled"

    group = models.ForeignKey(Group, models.PROTECT, related_name="tournaments")
    topic = models.BigIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=8, choices=Kind)
    game = models.CharField(max_length=16)
    quick = models.BooleanField(default=False)
    clock = models.PositiveIntegerField(help_text="Seconds for a turn.")
    slug = models.CharField(max_length=32, unique=True, default=unguessable, editable=False)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    round = models.PositiveSmallIntegerField(default=0)
    champion = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    # Rises with anything that its picture may show.
    version = models.PositiveIntegerField(default=1)
    # When a worker should next look at it, unless one of its duels ends first.
    due_at = models.DateTimeField(null=True, blank=True)

    opened_at = models.DateTimeField(default=timezone.now)
    # Empty if it waits for an admin to tap Start.
    starts_at = models.DateTimeField(null=True, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    # Its place in a weekly series, by the group's wall clock. Moving its start changes neither.
    weekly_day = models.DateField(null=True, blank=True)
    weekly_time = models.TimeField(null=True, blank=True)
    # How many of the series just before it had no champion.
    empty_weeks = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(
                fields=["due_at"], condition=Q(due_at__isnull=False), name="tournaments_due"
            ),
            models.Index(fields=["status"], name="tournaments_by_status"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} #{self.pk}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.CANCELLED)

    @property
    def is_knockout(self) -> bool:
        return self.kind == self.Kind.KNOCKOUT

    @property
    def is_weekly(self) -> bool:
        return self.weekly_day is not None


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    luck = models.CharField(max_length=64, blank=True)
    # Empty from their Join in the group until they have written in private chat.
    joined_at = models.DateTimeField(null=True, blank=True)
    # Given at the start, from 1 for the highest rating.
    seed = models.PositiveSmallIntegerField(null=True, blank=True)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_player"),
            models.UniqueConstraint(fields=["tournament", "seed"], name="one_entrant_a_seed"),
        ]

    def __str__(self) -> str:
        return self.player.first_name


class Pairing(models.Model):
    """Two seeds who meet in a round. In a knockout, either place or both may be empty."""

    class Result(models.TextChoices):
        WON = "won"
        DRAWN = "drawn"
        # Drawn twice, so the higher seed goes on.
        ON_SEED = "on_seed"
        # The loser aborted, stayed away, had withdrawn or could not play.
        WALKOVER = "walkover"
        BOTH_ABSENT = "both_absent"
        BYE = "bye"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    first = models.PositiveSmallIntegerField(null=True, blank=True)
    second = models.PositiveSmallIntegerField(null=True, blank=True)
    # Empty until it is decided.
    result = models.CharField(max_length=12, choices=Result, blank=True)
    winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # Since when its next duel has been wanted.
    ready_at = models.DateTimeField(default=timezone.now)
    # After a no-show, the seed who has yet to show that they are there, and by when.
    claimant = models.PositiveSmallIntegerField(null=True, blank=True)
    claim_by = models.DateTimeField(null=True, blank=True)
    # The seed who cannot begin its duel yet: paused for aborting, or else in another duel.
    waits_for = models.PositiveSmallIntegerField(null=True, blank=True)
    waits_for_pause = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "round", "slot"], name="one_pairing_a_slot"
            )
        ]

    def __str__(self) -> str:
        return f"Pairing {self.slot + 1} of round {self.round}"

    @property
    def seeds(self) -> list[int]:
        return [seed for seed in (self.first, self.second) if seed]


class TournamentDuel(models.Model):
    """A pairing's duel or replay, in which `first` has seat 0."""

    class State(models.TextChoices):
        # Its end has yet to be read.
        PLAYING = "playing"
        COUNTED = "counted"
        DRAWN = "drawn"
        # Cancelled or void, and so played again.
        ANNULLED = "annulled"
        # Made void when the knockout had moved on.
        STANDS = "stands"

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="duels")
    match = models.OneToOneField(Match, models.PROTECT, related_name="+")
    state = models.CharField(max_length=8, choices=State, default=State.PLAYING)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pairing"], condition=Q(state="playing"), name="one_duel_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Match {self.match_id} of pairing {self.pairing_id}"
