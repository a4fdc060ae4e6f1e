from functools import partial

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from core.models import dragon_figures

MAX_RATE = 1_000_000
MAX_MULTIPLE = 100

# The columns that hold a version's figures.
RATES = ("default_rate", "lowest_rate", "highest_rate")
MULTIPLES = (*(f"triple_{face}" for face in range(1, 7)), "shigoro", "hifumi", "five_towers")
FIGURES = (*RATES, *MULTIPLES, "spill_per_10000", *dragon_figures.USUAL)

RATE = [MinValueValidator(1), MaxValueValidator(MAX_RATE)]
MULTIPLE = [MinValueValidator(1), MaxValueValidator(MAX_MULTIPLE)]
ROUNDS = [MinValueValidator(1), MaxValueValidator(dragon_figures.MAX_ROUNDS)]
GROWTH_CAP = [MinValueValidator(1), MaxValueValidator(dragon_figures.MAX_GROWTH_CAP)]


class RateCard(models.Model):
    name = models.CharField(max_length=80, unique=True)
    is_default = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"], condition=Q(is_default=True), name="one_default_card"
            )
        ]

    def __str__(self) -> str:
        return self.name


class RateVersion(models.Model):
    """A card's figures from some moment on. Never edited: a change is a new version."""

    card = models.ForeignKey(RateCard, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()

    default_rate = models.PositiveIntegerField(default=10, validators=RATE)
    lowest_rate = models.PositiveIntegerField(default=1, validators=RATE)
    highest_rate = models.PositiveIntegerField(default=1000, validators=RATE)
    spill_per_10000 = models.PositiveIntegerField(
        default=100, validators=[MaxValueValidator(10_000)]
    )
    shigoro = models.PositiveIntegerField(default=2, validators=MULTIPLE)
    hifumi = models.PositiveIntegerField(default=2, validators=MULTIPLE)
    triple_1 = models.PositiveIntegerField(default=10, validators=MULTIPLE)
    triple_2 = models.PositiveIntegerField(default=2, validators=MULTIPLE)
    triple_3 = models.PositiveIntegerField(default=3, validators=MULTIPLE)
    triple_4 = models.PositiveIntegerField(default=4, validators=MULTIPLE)
    triple_5 = models.PositiveIntegerField(default=5, validators=MULTIPLE)
    triple_6 = models.PositiveIntegerField(default=6, validators=MULTIPLE)
    five_towers = models.PositiveIntegerField(default=2, validators=MULTIPLE)
    full_card_rounds = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "full_card_rounds"), validators=ROUNDS
    )
    full_arena_rounds = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "full_arena_rounds"), validators=ROUNDS
    )
    full_growth_cap = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "full_growth_cap"), validators=GROWTH_CAP
    )
    quick_card_rounds = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "quick_card_rounds"), validators=ROUNDS
    )
    quick_arena_rounds = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "quick_arena_rounds"), validators=ROUNDS
    )
    quick_growth_cap = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "quick_growth_cap"), validators=GROWTH_CAP
    )
    quick_dealt = models.PositiveIntegerField(
        default=partial(dragon_figures.usual, "quick_dealt"),
        validators=[dragon_figures.check_dealt],
    )

    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    reason = models.CharField(max_length=200)
    starts_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["card", "number"], name="one_version_a_number"),
            models.CheckConstraint(
                condition=Q(
                    lowest_rate__lte=F("default_rate"), default_rate__lte=F("highest_rate")
                ),
                name="default_rate_in_range",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.card}, version {self.number}"
