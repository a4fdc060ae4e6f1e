"""The one list of what is kept of someone who is forgotten, and until when.

A test fails for any column that could be about a person and is not here.
"""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from core.models import Avoidance, Case, Expulsion, Player, Sanction
from core.people import cooling_off, members

RECOGNISED_FOR = timedelta(days=30)
# Longer, since it protects someone else.
AVOIDED_FOR = timedelta(days=365)

# The row goes at once, if the column holds the player or their Telegram id.
DELETED = (
    "bot.QueuedMessage.chat_id",
    "bot.QueuedMessage.receiver",
    "bot.TrackedMessage.chat_id",
    "bot.TrackedMessage.receiver",
    "bot.Prompt.chat_id",
    "core.FormerName.player",
    "core.Notice.player",
    "core.PuzzleAttempt.player",
    "core.SeenMember.telegram_id",
    "core.Subscription.player",
)
# These go with those rows.
DELETED_WITH = (
    "bot.QueuedMessage.tap_id",
    "bot.TrackedMessage.tap_id",
    "core.FormerName.name",
    "core.FormerName.username_hash",
    "core.PuzzleAttempt.missed",
    "core.PuzzleAttempt.moves",
    "core.PuzzleAttempt.puzzle",
    "core.SeenMember.username_hash",
)
# The row stays, and the column is emptied. A private chat's id is its player's.
EMPTIED = ("core.Group.chat_id", "core.StaffProfile.player")
# Of their own row, which goes back to its default.
RESET = (
    "core.Player.telegram_id",
    "core.Player.name",
    "core.Player.username_hash",
    "core.Player.panel_place",
    "core.Player.forget_requested_at",
    "core.Player.forget_asked_in",
    "core.Player.forget_topic",
)
# What others wrote loses their names, usernames and id. Each has the column that dates it.
REDACTED = {
    "admin_site.Receipt.messages": "at",
    "core.Announcement.texts": "started_at",
    "core.AuditEntry.reason": "at",
    "core.Case.note": "decided_at",
    "core.Case.reason": "decided_at",
    "core.Notice.facts": "created_at",
    "core.RateVersion.reason": "created_at",
    "core.Sanction.lift_reason": "lifted_at",
    "core.Sanction.reason": "created_at",
    "core.Season.name": "opened_at",
}
# So do messages that wait to be sent to others.
REDACTED_BY_THE_BOT = (
    "bot.QueuedMessage.text",
    "bot.QueuedMessage.buttons",
    "bot.QueuedMessage.attachment",
)

# What limits them or protects another, and when `prune` or its own end removes it.
KEPT_UNTIL: dict[str, timedelta | str] = {
    "core.StoredUpdate.chat_id": "the update is handled",
    "core.StoredUpdate.payload": "the update is handled",
    "core.StoredUpdate.sender_id": "the update is handled",
    "core.Avoidance.avoided": AVOIDED_FOR,
    "core.Avoidance.player": RECOGNISED_FOR,
    "core.Bar.fingerprint": "the bar is lifted",
    "core.Bar.player": "the bar is lifted",
    "core.CoolingOff.fingerprint": cooling_off.LENGTH,
    "core.Expulsion.fingerprint": members.EXPULSION_KEPT,
    "core.Player.fingerprint": "RECOGNISED_FOR is over, and no avoidance or open case needs it",
    "core.Player.successor": "the fingerprint goes",
    "core.Review.asker": "a day after it was asked for",
    "core.Sanction.fingerprint": "the ban ends",
}
# For good, under no name, so that everyone else's results still add up and replay.
KEPT_NAMELESS = (
    "core.AuditEntry.details",
    "core.AuditEntry.subject_id",
    "core.Case.player",
    "core.Entrant.luck",
    "core.Entrant.player",
    "core.Match.challenged",
    "core.Match.opener",
    "core.Match.salt",
    "core.Offer.luck",
    "core.Player.created_at",
    "core.Player.forgotten_at",
    "core.Player.language",
    "core.Player.rerated_at",
    "core.Player.rerated_by",
    "core.Player.skill",
    "core.Player.uncertainty",
    "core.Sanction.player",
    "core.SeasonMatch.people",
    "core.SeasonMatch.points",
    "core.SeasonScore.player",
    "core.Seat.luck",
    "core.Seat.player",
    "core.Seat.removed_by",
    "core.Subtotal.totals",
    "core.Tournament.champion",
    "core.Transfer.payee",
    "core.Transfer.payer",
)


def prune() -> None:
    """Removes what has been kept for its time."""
    now = timezone.now()
    Expulsion.objects.filter(at__lt=now - members.EXPULSION_KEPT).delete()
    in_force = Q(kind=Sanction.Kind.BAN, lifted_at=None) & ~Q(until__lte=now)
    hashed = Sanction.objects.filter(player__telegram_id=None, fingerprint__gt="")
    hashed.exclude(in_force).update(fingerprint="")

    due = Player.objects.filter(fingerprint__gt="", forgotten_at__lte=now - RECOGNISED_FOR)
    long_gone = due.filter(forgotten_at__lte=now - AVOIDED_FOR)
    Avoidance.objects.filter(Q(player__in=due) | Q(avoided__in=long_gone)).delete()
    disputed = Case.objects.filter(status=Case.Status.OPEN, match__seats__player__in=due)
    needed = Q(pk__in=Avoidance.objects.values("avoided"))
    needed |= Q(pk__in=disputed.values("match__seats__player"))
    due.exclude(needed).update(fingerprint="", successor=None)
