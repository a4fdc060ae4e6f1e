"""Row locks. Take a group's before a match's, and a match's before a player's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from core.models import Group, Match
from core.services.refusals import Refused, Why


@contextmanager
def locked_match(match_id: int) -> Iterator[Match]:
    """One transaction, in which no one else can change the match."""
    with transaction.atomic():
        matches = Match.objects.select_for_update(of=["self"], no_key=True)
        try:
            match = matches.select_related("group").get(pk=match_id)
        except Match.DoesNotExist:
            raise Refused(Why.NO_MATCH) from None
        yield match


def lock_group(group_id: int) -> Group:
    """Holds the group's seats and tables still until the transaction ends."""
    return Group.objects.select_for_update(no_key=True).get(pk=group_id)


def publish(match: Match) -> None:
    """Saves a locked match under a new version, so that its screens are drawn again."""
    match.version += 1
    match.changed_at = timezone.now()
    match.save()
