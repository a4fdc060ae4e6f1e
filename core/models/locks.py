"""Row locks. Take them in this order: group, match, ratings, player."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from core.db.prepared import prepared
from core.models import Group, Match
from core.refusals import Refused, Why


@contextmanager
def locked_match(match_id: int, savepoint: bool = True) -> Iterator[Match]:
    """One transaction, in which no one else can change the match.

    With no `savepoint`, an error dooms the transaction that this is inside.
    """
    with transaction.atomic(savepoint=savepoint):
        if not (found := _lock_match(match_id)):
            raise Refused(Why.NO_MATCH)
        found[0].note_stored()
        yield found[0]


def unlocked_match(match_id: int) -> Match | None:
    return next(iter(_match(match_id)), None)


def lock_group(group_id: int) -> Group:
    """Holds the group's seats and tables still until the transaction ends."""
    [group] = _lock_group(group_id)
    return group


@prepared
def _lock_group(group_id: int) -> QuerySet[Group]:
    return Group.objects.select_for_update(no_key=True).filter(pk=group_id)


@prepared
def _match(match_id: int) -> QuerySet[Match]:
    return Match.objects.select_related("group").filter(pk=match_id)


@prepared
def _lock_match(match_id: int) -> QuerySet[Match]:
    matches = Match.objects.select_for_update(of=["self"], no_key=True)
    return matches.select_related("group").filter(pk=match_id)
