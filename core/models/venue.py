"""Who sees a match, under what names, and for what stakes.

A match is at a group's table, at a solo table in a private chat, or is a direct duel. That is
played in its two players' own chats, whether a search, an invitation or a tournament paired them.
"""

from typing import Protocol

from django.db.models import Q

from core.models.groups import Group
from core.models.players import Player


class _Match(Protocol):
    """What a venue reads of the match that holds it."""

    @property
    def group(self) -> Group: ...
    @property
    def direct(self) -> bool: ...
    @property
    def friendly(self) -> bool: ...
    @property
    def restored_after(self) -> int | None: ...


class Venue:
    """Only `is_solo` and `in_group_chat` read the match's group, which may take a query."""

    def __init__(self, match: _Match) -> None:
        self._match = match

    @property
    def has_board(self) -> bool:
        """Whether the chat that it was opened in shows it. If not, each player has only a panel."""
        return not self._match.direct

    @property
    def is_solo(self) -> bool:
        """One person against computers, so the board is their panel too."""
        return self._match.group.private

    @property
    def in_group_chat(self) -> bool:
        return self.has_board and not self.is_solo

    @property
    def by_offer(self) -> bool:
        """Whether its lobby, and its rematch's, is an `Offer` to one person, not an open table."""
        return self._match.direct

    @property
    def among_strangers(self) -> bool:
        """Its players may share no group, so nothing may lead from one to the other's profile."""
        return self._match.direct

    def name_of(self, player: Player) -> str:
        return player.first_name if self.among_strangers else str(player)

    @property
    def has_rate(self) -> bool:
        """Whether it is scored in points, be they paid or only for fun."""
        return not self._match.direct

    @property
    def for_points(self) -> bool:
        return self.has_rate and not self._match.friendly

    @property
    def for_rating_only(self) -> bool:
        return not (self.has_rate or self._match.friendly)

    def pays_on(self, move_number: int) -> bool:
        """Whether that move's payments go to the ledger."""
        before_restore = move_number <= (self._match.restored_after or 0)
        return self.for_points or (self.has_rate and before_restore)

    @property
    def has_ledger(self) -> bool:
        """Whether any of it is, or was, for points."""
        return self.pays_on(1)

    @property
    def paid_until_restored(self) -> bool:
        return self.has_ledger and not self.for_points


def with_board(path: str = "") -> Q:
    """`Venue.has_board` for a query. `path` leads from its rows to a match, as "match__" does."""
    return Q((f"{path}direct", False))


def without_board(path: str = "") -> Q:
    return Q((f"{path}direct", True))
