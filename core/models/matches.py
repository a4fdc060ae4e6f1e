import secrets
from datetime import timedelta
from functools import cached_property
from typing import Self, TypeVar

from django.db import models
from django.db.models import Q
from django.db.models.base import ModelState
from django.utils import timezone
from django.utils.translation import gettext, gettext_lazy

from core.db.prepared import columns_of, prepared
from core.models.groups import Group
from core.models.players import Player
from core.models.rates import RateVersion
from core.models.venue import Venue


class GameName(models.TextChoices):
    CHINCHIRORIN = "chinchirorin", gettext_lazy("Chinchirorin")
    DRAGON = "dragon", gettext_lazy("Five Elements Dragon")


class Status(models.TextChoices):
    LOBBY = "lobby"
    LIVE = "live"
    FINISHED = "finished"
    # A lobby that never became a match.
    CLOSED = "closed"


class Unrated(models.TextChoices):
    """Why a finished duel between people changed no rating."""

    TOO_SHORT = "too_short"
    TOO_OFTEN = "too_often"


OPEN = (Status.LOBBY, Status.LIVE)
MAKERS = ("player", "clock", "computer", "auto")
# The `clock` of a match that has none. Such a match is closed once it is left alone for so long.
NO_CLOCK = 0
UNTOUCHED_LIMIT = timedelta(days=7)


def finished(status: str = "status") -> Q:
    """Nearly all matches are. Asked directly, SQLite would start from them, and read the lot."""
    return ~Q(**{f"{status}__in": (*OPEN, Status.CLOSED)})


def unguessable() -> str:
    return secrets.token_urlsafe(16)


Row = TypeVar("Row", bound=models.Model)


def _copy(row: Row) -> Row:
    """As `copy` would, without its slow way round through pickling."""
    own = object.__new__(type(row))
    vars(own).update(vars(row), _state=ModelState())
    vars(own._state).update(vars(row._state), fields_cache=row._state.fields_cache.copy())
    return own


class Match(models.Model):
    group = models.ForeignKey(Group, models.PROTECT, related_name="matches")
    topic = models.BigIntegerField(null=True, blank=True)
    game = models.CharField(max_length=16, choices=GameName)
    status = models.CharField(max_length=8, choices=Status, default=Status.LOBBY)
    opener = models.ForeignKey(Player, models.PROTECT, related_name="+")
    challenged = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    # With a computer, or a player who is cooling off, a match moves no points or ratings.
    friendly = models.BooleanField(default=False)
    # A restore made it friendly after so many moves. What those paid stands.
    restored_after = models.PositiveIntegerField(null=True, blank=True, editable=False)
    # Played in its players' private chats. Ask `venue` what follows from that.
    direct = models.BooleanField(default=False)
    # When a lobby's stakes last changed under those seated, or was shown to have.
    stakes_changed_at = models.DateTimeField(null=True, blank=True)
    # The match or lobby that this one is a rematch of.
    previous = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    slug = models.CharField(max_length=32, unique=True, default=unguessable, editable=False)

    rate_version = models.ForeignKey(RateVersion, models.PROTECT, related_name="+")
    rates_changed = models.BooleanField(default=False)
    rules = models.JSONField()
    clock = models.PositiveIntegerField(help_text="Seconds for a turn.")
    # The opener named none, so a rematch takes the group's default of the day.
    on_default_rate = models.BooleanField(default=False)
    on_default_clock = models.BooleanField(default=False)

    commitment = models.CharField(max_length=64)
    # No one may see these two until the match is over.
    secret = models.CharField(max_length=64, editable=False)
    state = models.JSONField(null=True, editable=False)
    salt = models.TextField(blank=True, editable=False)

    # Rises with anything that a screen may show.
    version = models.PositiveIntegerField(default=1)
    # Rises when the player on turn has chosen, so joining and leaving spoil no button.
    decision = models.PositiveIntegerField(default=0)
    # The decision with which the open round began.
    round_decision = models.PositiveIntegerField(default=0, db_default=0)
    # Moves that wait for their place in the round, as [seat, move, when it was asked for].
    queued = models.JSONField(default=list, blank=True, editable=False)
    move_count = models.PositiveIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0)
    turn_seat = models.PositiveSmallIntegerField(null=True, blank=True)
    computer_to_move = models.BooleanField(default=False)

    # Against the computer: the help that the player has had, and their latest moves that can
    # still be taken back, as [number, move].
    hinted = models.BooleanField(default=False, db_default=False, editable=False)
    take_backs = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    undoable = models.JSONField(default=list, blank=True, editable=False)

    deadline = models.DateTimeField(null=True, blank=True)
    # Outages up to this moment have been given back to the present clock.
    excused_until = models.DateTimeField(null=True, blank=True, editable=False)
    # The clock stands still from this moment until the players have been shown the decision.
    unshown_since = models.DateTimeField(null=True, blank=True)
    # Since when messages about the match have been turned away by its chat.
    unreachable_since = models.DateTimeField(null=True, blank=True)
    reminded = models.BooleanField(default=False)
    # When the scan should next hand the match to a worker.
    due_at = models.DateTimeField(null=True, blank=True)
    failures = models.PositiveSmallIntegerField(default=0)
    set_aside_at = models.DateTimeField(null=True, blank=True)

    reason = models.CharField(max_length=16, blank=True)
    unrated = models.CharField(max_length=16, choices=Unrated, blank=True)
    # The same people had already played as many that day as count in the group's season.
    over_season_limit = models.BooleanField(default=False)
    # Its place among rated duels. Two that end together may be rated in either order.
    rated_number = models.PositiveBigIntegerField(null=True, blank=True, editable=False)
    opened_at = models.DateTimeField(default=timezone.now, db_index=True)
    started_at = models.DateTimeField(null=True, blank=True)
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    voided_at = models.DateTimeField(null=True, blank=True)

    # Whether the bot has to be told of a change to this copy: not of its own, or of one that no
    # chat message shows.
    wakes_bot = True

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="matches_due"),
            models.Index(fields=["status", "group"], name="matches_by_status"),
            models.Index(
                fields=["rated_number"],
                condition=Q(rated_number__isnull=False),
                name="matches_rated",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.get_game_display()} #{self.pk}"

    def __copy__(self) -> Self:
        return _copy(self)

    def note_stored(self) -> None:
        """It has just been read, so `changed_columns` need name only what is set from here on."""
        self._stored = {name: vars(self)[name] for name in columns_of(Match)}

    def changed_columns(self) -> list[str]:
        """One that has been named stays changed, since its write may have been rolled back."""
        now, stored = vars(self), vars(self).get("_stored", {})
        self._stored = {name: was for name, was in stored.items() if now[name] == was}
        return [name for name in columns_of(Match) if name not in self._stored]

    def get_game_display(self) -> str:  # type: ignore[no-redef]
        """A game needs no entry in `GameName`, and so no migration, to be called by its name."""
        return str(dict(GameName.choices).get(self.game, self.game.title()))

    @property
    def rate(self) -> int:
        return int(self.rules["rate"])

    @property
    def venue(self) -> Venue:
        return Venue(self)

    @property
    def is_open(self) -> bool:
        return self.status in OPEN

    @property
    def is_timed(self) -> bool:
        return self.clock != NO_CLOCK

    @cached_property
    def seated(self) -> list["Seat"]:
        """The seats by number, with their players."""
        seats = _seats(self.pk)
        for seat in seats:
            seat.match = self
        return seats

    @property
    def has_computer(self) -> bool:
        return any(seat.computer for seat in self.seated)

    def seat_of(self, telegram_id: int) -> "Seat | None":
        for seat in self.seated:
            if (player := seat.player) and player.telegram_id == telegram_id:
                return seat
        return None

    def queued_by(self, seat: int) -> list[str]:
        return [move for who, move, _ in self.queued if who == seat]


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="seats")
    # The level of a computer, which has no player.
    computer = models.CharField(max_length=8, blank=True)
    luck = models.CharField(max_length=64, blank=True)
    # Before 0.3.0 a luck could be a tap's whole id, which holds its player's Telegram id.
    luck_holds_id = models.BooleanField(default=False, db_default=False, editable=False)
    # Turns in a row on which the clock ran out.
    timeouts = models.PositiveSmallIntegerField(default=0)
    left = models.BooleanField(default=False)
    # The group admin who made this seat leave or resign.
    removed_by = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    # A lease that the web process renews. Empty for a seat that has never used the live board.
    board_open_until = models.DateTimeField(null=True, blank=True, editable=False)

    # Filled in when the match ends.
    points = models.BigIntegerField(default=0)
    best_hand = models.CharField(max_length=5, blank=True, help_text="As a throw, such as 456.")
    rating = models.IntegerField(null=True, blank=True)
    rating_change = models.IntegerField(null=True, blank=True)
    # Kept for a rated duel, so that it can be rated again without loading its state.
    lost = models.BooleanField(default=False, db_default=False)
    skill_change = models.FloatField(default=0)
    uncertainty_change = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        if self.player:
            return self.match.venue.name_of(self.player) if self.match_id else str(self.player)
        levels = {
            "easy": gettext("Computer (easy)"),
            "normal": gettext("Computer (normal)"),
            "hard": gettext("Computer (hard)"),
            "master": gettext("Computer (master)"),
        }
        if self.computer in levels:
            return levels[self.computer]
        computers = [seat.number for seat in self.match.seated if seat.computer]
        if len(computers) < 2:
            return gettext("Computer")
        return gettext("Computer %(seat)d") % {"seat": sum(n <= self.number for n in computers)}

    def __copy__(self) -> Self:
        return _copy(self)

    @property
    def board_is_open(self) -> bool:
        return self.board_open_until is not None and self.board_open_until > timezone.now()


@prepared
def _seats(match_id: int) -> models.QuerySet[Seat]:
    return Seat.objects.filter(match=match_id).select_related("player").order_by("number")


class Move(models.Model):
    """The log that audits the saved state."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=24)
    by = models.CharField(max_length=8, choices=[(by, by) for by in MAKERS])
    throws = models.JSONField(default=list, blank=True)
    events = models.JSONField(default=list, blank=True)
    round = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    made_at = models.DateTimeField(default=timezone.now)
    # Set for a move that waited for its place in the round.
    asked_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_move_a_number")
        ]

    def __str__(self) -> str:
        return f"Move {self.number} of match {self.match_id}"


class RefusedTap(models.Model):
    """A seated player's tap or command that changed nothing, kept for disputes."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="refused_taps")
    seat = models.PositiveSmallIntegerField()
    why = models.CharField(max_length=32)
    # How many moves had been made by then.
    after_move = models.PositiveIntegerField()
    tapped_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Refused tap in match {self.match_id}"
