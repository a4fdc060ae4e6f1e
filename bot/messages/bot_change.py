"""Taking over a database from another bot, whose messages this one can neither edit nor hear."""

import logging

from django.db import transaction
from django.db.models import Q

from bot.messages import tournaments, tracking
from bot.models import (
    Account,
    Place,
    Prompt,
    QueuedMessage,
    Result,
    TournamentMessage,
    TrackedMessage,
)
from core.models import GroupPuzzle
from core.models.venue import with_board, without_board

log = logging.getLogger(__name__)


@transaction.atomic
def take_over(bot_id: int) -> None:
    """Call it before listening: no clock runs out until the bot has been heard to listen."""
    if Account.objects.exclude(bot_id=bot_id).delete()[0]:
        log.info("The token is another bot's than before, so every board is posted afresh.")
        _forget_messages()
    Account.objects.get_or_create(bot_id=bot_id)


def _forget_messages() -> None:
    boards = TrackedMessage.objects.filter(Q(place=Place.BOARD) | without_board("match__"))
    tracking.lose_boards(boards)
    tracking.repost(boards, message_id=None, latest_id=0, pinned_id=None, tap_id="")
    # Their owners open them again from the new board.
    TrackedMessage.objects.exclude(place=Place.BOARD).filter(with_board("match__")).delete()
    tournaments.repost(TournamentMessage.objects.all(), message_id=None)
    GroupPuzzle.objects.update(message_id=None)
    Result.objects.all().delete()
    Prompt.objects.all().delete()
    QueuedMessage.objects.exclude(edits=None).delete()
    # Outside supergroups, each bot has its own numbers for a chat's messages.
    QueuedMessage.objects.update(reply_to=None)
