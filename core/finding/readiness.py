"""An invitation's duel starts only when both are there, so no clock runs for someone who is away.

The friend who waits is the lobby's `challenged` and has no seat, so waiting holds them to nothing.
"""

from datetime import timedelta

from django.utils import timezone

from core.matches import deadlines, direct_duels
from core.matches.changes import publish
from core.models import Match, Notice, NoticeKind, Offer, Player, Status

# Someone counts as there for so long after their last word, or for a turn's clock if that is more.
PRESENT_FOR = timedelta(minutes=2)
INVITER, FRIEND = 0, 1


def awaited(match: Match) -> Player | None:
    """Who has been asked whether they are ready, if this is an invitation that waits for that."""
    if not (match.status == Status.LOBBY and was_accepted(match)):
        return None
    return match.opener if match.offer.awaited == INVITER else match.challenged


def was_accepted(match: Match) -> bool:
    """Whether it is an invitation whose friend has had to wait."""
    offered = match.challenged_id and match.venue.by_offer and hasattr(match, "offer")
    return bool(offered) and match.offer.awaited is not None


def arrive(match: Match, player: Player, luck: str) -> Match:
    """One of the two is ready for this locked invitation. It starts, or the other is asked."""
    offer, now = match.offer, timezone.now()
    if player == match.opener:
        friend, other = match.challenged, FRIEND
    else:
        friend, other, offer.luck = player, INVITER, luck
    assert friend, "an inviter is asked only once someone has accepted"
    present_for = max(PRESENT_FOR, timedelta(seconds=match.clock))
    asked_already = offer.awaited == other
    if not asked_already and now - (offer.ready_at or match.opened_at) <= present_for:
        return direct_duels.begin(match, friend, offer.luck, asker=player)

    direct_duels.require_both(match, friend, asker=player)
    offer.awaited, offer.ready_at = other, now
    offer.save()
    if not asked_already:
        match.challenged = friend
        match.deadline = match.due_at = now + deadlines.lobby_lifetime(match)
        publish(match)
        direct_duels.ask_for_messages(match)
        Notice.objects.create(kind=NoticeKind.READY, match=match, player=awaited(match))
    return match


def ask_friend_again(match: Match) -> None:
    """For a lobby with a new secret, since the friend's luck has to come after it."""
    waiting = Offer.objects.filter(match=match).exclude(awaited=None)
    waiting.update(awaited=FRIEND, ready_at=None, luck="")
