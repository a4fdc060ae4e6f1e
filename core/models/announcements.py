from django.conf import settings
from django.db import models
from django.utils import timezone

from core.models.groups import Group


class Announcement(models.Model):
    """An admin's message to chosen groups. It is a draft until it is started."""

    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    # Plain text, by language code.
    texts = models.JSONField()
    # The language for groups whose own has no text.
    fallback = models.CharField(max_length=8)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    stopped_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Announcement {self.pk}"

    def language_for(self, group: Group) -> str:
        return group.language if group.language in self.texts else self.fallback


class Recipient(models.Model):
    """What became of an announcement in one group.

    Not unique: when a group's upgrade shows two groups to be one, it may have two of these.
    """

    class State(models.TextChoices):
        CHOSEN = "chosen"
        WAITING = "waiting"
        # Set before each send, so that one whose answer is lost is never made again.
        NOT_KNOWN = "not_known", "Not known"
        SENT = "sent"
        NOT_SENT = "not_sent", "Not sent"

    class Cause(models.TextChoices):
        STOPPED = "stopped", "The announcement was stopped"
        SHUT_OUT = "shut_out", "The bot was removed, or may not write there"
        NOT_ALLOWED = "not_allowed", "The group is not in ALLOWED_GROUPS"
        TOPIC_GONE = "topic_gone", "The topic that the bot keeps to was deleted"
        REFUSED = "refused", "Telegram refused the message"
        TOO_LATE = "too_late", "It could not be sent within a day"
        NO_ANSWER = "no_answer", "Telegram gave no clear answer"
        RESTORED = "restored", "It may have been sent after the backup was made"

    announcement = models.ForeignKey(Announcement, models.CASCADE, related_name="recipients")
    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    state = models.CharField(max_length=12, choices=State, default=State.CHOSEN, db_index=True)
    cause = models.CharField(max_length=12, choices=Cause, blank=True)
    # Of the text that was sent.
    language = models.CharField(max_length=8, blank=True)
    tried_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Recipient {self.pk}"
