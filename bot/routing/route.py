"""A handler, and how its commands or taps are to be treated."""

from collections.abc import Callable
from typing import NamedTuple

from bot.routing.interaction import Interaction
from bot.routing.needs import Need

Handler = Callable[[Interaction], None]


class Route(NamedTuple):
    handler: Handler
    # Never held back as a flood: a move, or an admin's work.
    unlimited: bool = False
    # A command that does a button's job, and counts as one.
    like_a_tap: bool = False
    # What must be known before the handler runs.
    needs: Callable[[Interaction], Need] | None = None
    # Works even in a group that may not use the bot.
    in_any_group: bool = False
    # Counts however long the bot was away: a move, since no clock ran, or a complaint.
    never_stale: bool = False


def move_route(handler: Handler) -> Route:
    return Route(handler, unlimited=True, never_stale=True)
