from django.db import models
from django.utils import timezone

from core.models.groups import Group
from core.models.players import Player


class PuzzleAttempt(models.Model):
    """A player's way through one puzzle. Their streak and level follow from these."""

    class Result(models.TextChoices):
        OPEN = "open"
        SOLVED = "solved"
        GIVEN_UP = "given_up"

    player = models.ForeignKey(Player, models.CASCADE, related_name="puzzle_attempts")
    puzzle = models.CharField(max_length=16)
    # Set if it is that day's puzzle.
    day = models.DateField(null=True)
    # Their right moves, and the turns, from 0, in which they tried a wrong one.
    moves = models.JSONField(default=list)
    missed = models.JSONField(default=list)
    result = models.CharField(max_length=8, choices=Result, default=Result.OPEN)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_puzzle_a_day")]

    def __str__(self) -> str:
        return f"Puzzle attempt {self.pk}"

    @property
    def is_open(self) -> bool:
        return self.result == self.Result.OPEN

    @property
    def solved(self) -> bool:
        return self.result == self.Result.SOLVED


class GroupPuzzle(models.Model):
    """A group's message with the daily puzzle. It outlasts the setting, which could be toggled."""

    group = models.OneToOneField(Group, models.CASCADE, related_name="+")
    # When it is next posted or counted again. Empty while the setting is off.
    due_at = models.DateTimeField(null=True, db_index=True)
    # No count is shown before this, so that the chat's allowance is left to the boards.
    ready_at = models.DateTimeField(default=timezone.now)
    # Set before the message is sent, so that a crash cannot have it sent twice.
    day = models.DateField(null=True)
    message_id = models.BigIntegerField(null=True)
    text_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Puzzle of group {self.group_id}"
