from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext


class Group(models.Model):
    """A chat where matches are played. A player's private chat is a group of one."""

    # Empty for the private chat of a player who has asked to be forgotten.
    chat_id = models.BigIntegerField(unique=True, null=True, blank=True)
    # From before it became a supergroup. Updates that name it may still be on their way.
    former_chat_id = models.BigIntegerField(unique=True, null=True, blank=True, editable=False)
    title = models.CharField(max_length=255, blank=True)
    private = models.BooleanField(default=False)
    # The one row, with no chat, that holds the duels which belong to no group.
    chatless = models.BooleanField(default=False, editable=False)
    language = models.CharField(max_length=8, default="en")
    # Where its days, weeks and months begin. Empty for the site's.
    time_zone = models.CharField(max_length=64, blank=True)

    rate_card = models.ForeignKey(
        "RateCard",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="groups",
        help_text="Leave empty to follow the default card.",
    )
    # The rates of the last lobby, so that the next can say when they have changed.
    rates_seen = models.ForeignKey(
        "RateVersion", models.PROTECT, null=True, blank=True, related_name="+"
    )

    default_rate = models.PositiveIntegerField(null=True, blank=True)
    highest_rate = models.PositiveIntegerField(null=True, blank=True)
    dice_clock = models.PositiveIntegerField(default=30)
    dragon_clock = models.PositiveIntegerField(default=90)
    plays_dice = models.BooleanField(default=True)
    plays_dragon = models.BooleanField(default=True)
    # The one forum topic where the bot plays and answers.
    topic = models.BigIntegerField(null=True, blank=True)
    only_admins_open = models.BooleanField(default=False)
    daily_puzzle = models.BooleanField(default=False, db_default=False)

    created_at = models.DateTimeField(default=timezone.now)
    # Empty again once it is added back.
    bot_removed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["chatless"], condition=models.Q(chatless=True), name="one_chatless_group"
            )
        ]

    def __str__(self) -> str:
        if self.chatless:
            return gettext("Duels outside groups")
        return "Private chat" if self.private else self.title or f"Group {self.pk}"

    @property
    def is_group_chat(self) -> bool:
        return not (self.private or self.chatless)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or settings.TIME_ZONE)


class Expulsion(models.Model):
    """Someone was thrown out of a group, and may still have its buttons on screen."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="expulsions")
    # Not their Telegram id, since they may never have played.
    fingerprint = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Expulsion {self.pk}"
