"""What the bot remembers about its own messages."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from core.models import Match, Tournament


class Place(models.TextChoices):
    BOARD = "board"
    PRIVATE = "private"
    EPHEMERAL = "ephemeral"


class TrackedMessage(models.Model):
    """A message that is kept in step with a match, until it has shown the end."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="tracked_messages")
    place = models.CharField(max_length=12, choices=Place)
    # Whose hand it shows. A board has none, unless the match is in a private chat.
    seat = models.PositiveSmallIntegerField(null=True)
    chat_id = models.BigIntegerField(db_index=True)
    # The one member who sees an ephemeral message; 0 for any other.
    receiver = models.BigIntegerField(default=0)
    # The message to reply to, so as to stay in a thread such as the comments on a channel's post.
    thread = models.BigIntegerField(null=True)

    # What is wanted of it. Raising the revision has it drawn again.
    revision = models.PositiveIntegerField(default=1)
    repost = models.BooleanField(default=False)
    retry_at = models.DateTimeField(null=True)
    # Half-made choices, each good for one decision or turn.
    chosen = models.CharField(max_length=8, blank=True)
    chosen_at_decision = models.PositiveIntegerField(default=0)
    resigning = models.PositiveSmallIntegerField(null=True)
    resigning_at_turn = models.PositiveIntegerField(default=0)
    # An ephemeral message can only be sent soon after a tap.
    tap_id = models.CharField(max_length=64, blank=True)
    tapped_at = models.DateTimeField(null=True)

    # What it shows now.
    message_id = models.BigIntegerField(null=True)
    text_only = models.BooleanField(default=False)
    retry_picture_at = models.DateTimeField(null=True)
    frame = models.CharField(max_length=32, blank=True)
    picture = models.CharField(max_length=32, blank=True)
    shown_version = models.PositiveIntegerField(default=0)
    shown_revision = models.PositiveIntegerField(default=0)
    shown_decision = models.IntegerField(default=-1)
    shown_turn = models.PositiveIntegerField(default=0)
    shown_moves = models.PositiveIntegerField(default=0)
    drawn_at = models.DateTimeField(default=timezone.now)
    # How many messages are known to have come after it, and the id of the newest.
    depth = models.BigIntegerField(default=0)
    latest_id = models.BigIntegerField(default=0)
    pinned_id = models.BigIntegerField(null=True)
    # The bot takes down its own pin at the end, and leaves an admin's.
    pinned_by_bot = models.BooleanField(default=False, db_default=False)
    # When it was last put at the bottom of its chat.
    posted_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "bot_post"
        constraints = [
            models.UniqueConstraint(
                fields=["match"], condition=Q(place="board"), name="one_board_a_match"
            ),
            models.UniqueConstraint(fields=["match", "place", "seat"], name="one_panel_a_place"),
        ]

    def __str__(self) -> str:
        return f"{self.place} of match {self.match_id}"

    @property
    def asks_to_resign(self) -> bool:
        """The question outlasts the opponent's quick move, but not the next."""
        recent = self.match.turn <= self.resigning_at_turn + 1
        return self.resigning is not None and self.match.is_open and recent

    @property
    def pinned(self) -> bool:
        return self.message_id is not None and self.pinned_id == self.message_id


class Result(models.Model):
    """Where a message showed the end. Kept apart, so that the sender's scans never meet it."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    place = models.CharField(max_length=12, choices=Place)
    seat = models.PositiveSmallIntegerField(null=True)
    # Empty for a private chat, whose id is a player's and must go when they are forgotten.
    group_chat_id = models.BigIntegerField(null=True)
    thread = models.BigIntegerField(null=True)
    message_id = models.BigIntegerField()
    text_only = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Result of match {self.match_id}"


class TournamentMessage(models.Model):
    """A group's picture of a tournament, kept up to date until it has shown the end."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="+")
    chat_id = models.BigIntegerField()
    thread = models.BigIntegerField(null=True)
    repost = models.BooleanField(default=False)
    # It is not drawn before this, so that it leaves the chat's allowance to the boards.
    ready_at = models.DateTimeField(default=timezone.now)

    message_id = models.BigIntegerField(null=True)
    text_only = models.BooleanField(default=False)
    shown_version = models.PositiveIntegerField(default=0)

    class Meta:
        db_table = "bot_tournamentpost"

    def __str__(self) -> str:
        return f"Message of tournament {self.tournament_id}"


class QueuedMessage(models.Model):
    """A one-off message or edit that waits its turn, and is deleted once sent."""

    chat_id = models.BigIntegerField(db_index=True)
    # The one member who is to see it, and the tap or ephemeral command that allows that.
    receiver = models.BigIntegerField(default=0, db_default=0)
    tap_id = models.CharField(max_length=64, blank=True, default="", db_default="")
    command_id = models.BigIntegerField(null=True)
    topic = models.BigIntegerField(null=True)
    thread = models.BigIntegerField(null=True)
    text = models.TextField()
    buttons = models.JSONField(default=list)
    # A picture, or a document if it has a file name.
    attachment = models.BinaryField(null=True)
    file_name = models.CharField(max_length=80, blank=True)
    # Set for a picture that is uploaded once and then sent by its file id.
    picture = models.CharField(max_length=32, blank=True)
    asks_reply = models.BooleanField(default=False)
    reply_to = models.BigIntegerField(null=True)
    edits = models.BigIntegerField(null=True)
    # Set to pin or unpin the message that `edits` names, and leave its content alone.
    pin = models.BooleanField(null=True)
    # News of a turn is dropped once the turn is over.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    turn = models.PositiveIntegerField(null=True)
    # News goes before replies, and is neither merged nor dropped for being late.
    news = models.BooleanField(default=False)
    # Once sent, it becomes a `Prompt` with this match, turn and expiry.
    prompt = models.BooleanField(default=False)
    expires_at = models.DateTimeField(null=True)
    retry_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "bot_letter"

    def __str__(self) -> str:
        return f"Queued message {self.pk}"


class Prompt(models.Model):
    """A call, question or personal reply, taken down once its match, turn or time is over."""

    chat_id = models.BigIntegerField(db_index=True)
    message_id = models.BigIntegerField()
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="+")
    last_turn = models.PositiveIntegerField(null=True)
    expires_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Prompt {self.pk}"


class Account(models.Model):
    """The bot that sent the messages remembered here. There is at most one."""

    bot_id = models.BigIntegerField(primary_key=True)

    def __str__(self) -> str:
        return str(self.bot_id)


class Upload(models.Model):
    """A picture that Telegram already has. A file id works for one bot only."""

    bot_id = models.BigIntegerField()
    picture = models.CharField(max_length=32)
    file_id = models.CharField(max_length=255)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["bot_id", "picture"], name="one_upload")]

    def __str__(self) -> str:
        return self.picture


class MissingCapability(models.Model):
    """Something that the server turned out not to offer, and when to try it again."""

    name = models.CharField(max_length=64, primary_key=True)
    until = models.DateTimeField()

    class Meta:
        db_table = "bot_lack"

    def __str__(self) -> str:
        return self.name
