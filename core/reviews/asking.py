"""Who may have which match reviewed, and how often."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core.db.notifications import notify_here
from core.games.protocol import ABORTED
from core.games.registry import policy_of
from core.games.reviewer import Reviewer
from core.models import Match, Player, Review, Status
from core.refusals import Refused, Why

# Wakes a beat in the same process.
CHANNEL = "reviews"
REVIEWS_A_DAY = 20
# So that no one player fills the queue.
WAITING_AT_ONCE = 2
DAY = timedelta(days=1)


def can_review(match: Match) -> bool:
    """Never while it is live, as it may be again after a restore."""
    played = match.reason != ABORTED and match.turn > len(match.seated)
    return match.status == Status.FINISHED and played and bool(policy_of(match.game).reviewer)


def reviewer_of(match: Match) -> Reviewer:
    """The one way to a reviewer, so that nothing is said of any other match."""
    reviewer = policy_of(match.game).reviewer
    if reviewer is None or not can_review(match):
        raise Refused(Why.NO_REVIEW)
    return reviewer


def review_of(match: Match) -> Review | None:
    reviewer_of(match)
    return Review.objects.filter(match=match).first()


@transaction.atomic
def ask(match: Match, player: Player) -> Review:
    """Locked. One that someone has asked for already counts against no limit."""
    if review_of(match) is None:
        _check_limits(player)
        notify_here(CHANNEL)
    locked = Review.objects.select_for_update()
    return locked.get_or_create(match=match, defaults={"asker": player})[0]


@transaction.atomic
def ask_in_chat(match: Match, player: Player, seat: int | None) -> Review:
    """If it is yet to be made, it is then sent to that seat's private chat, or to the group."""
    review = ask(match, player)
    if review.due_at and seat not in review.awaited_by:
        review.awaited_by.append(seat)
        review.save(update_fields=["awaited_by"])
    return review


def ahead_of(review: Review) -> int:
    return Review.objects.filter(due_at__isnull=False, pk__lt=review.pk).count()


def prune() -> None:
    """After a day no limit needs the asker, and one that failed can be asked for again."""
    old = Review.objects.filter(asker__isnull=False, asked_at__lt=timezone.now() - DAY, due_at=None)
    old.filter(content__isnull=True).delete()
    old.update(asker=None)


def _check_limits(player: Player) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    theirs = Review.objects.filter(asker__in=player.selves)
    if theirs.filter(asked_at__gte=timezone.now() - DAY).count() >= REVIEWS_A_DAY:
        raise Refused(Why.TOO_MANY_REVIEWS, reviews=REVIEWS_A_DAY)
    if theirs.exclude(due_at=None).count() >= WAITING_AT_ONCE:
        raise Refused(Why.REVIEWS_WAITING)
