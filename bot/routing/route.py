"""A handler, and how its commands or taps are to be treated."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from bot.routing.interaction import Interaction
from bot.routing.needs import Need
from core.refusals import Refused

Handler = Callable[[Interaction], None]


class Topics(Enum):
    """Where a command works in a group that keeps the bot to one topic."""

    CHOSEN = auto()
    # Also in a topic whose match was opened before the choice was made.
    WITH_A_MATCH = auto()
    ANY = auto()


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
    topics: Topics = Topics.CHOSEN
    # In a group its replies go to the asker alone, or else are cleared away after a while.
    personal: bool = False
    # Better words for a refusal, if it has any. It is asked once the handler's work is undone.
    explains: Callable[[Interaction, Refused], str] | None = None


def at_a_match(routes: Mapping[str, Route]) -> dict[str, Route]:
    return {name: route._replace(topics=Topics.WITH_A_MATCH) for name, route in routes.items()}


def move_route(handler: Handler) -> Route:
    return Route(handler, unlimited=True, never_stale=True)
