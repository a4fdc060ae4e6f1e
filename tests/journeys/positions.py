"""Putting a live duel into a set position."""

from dataclasses import replace

from core.games.dragon.rules.state import Step
from core.games.registry import engine_of, position_of
from core.matches.changes import publish
from core.models.locks import locked_match


def set_position(chat, step=Step.ARENA, **changes):
    with locked_match(chat.match.pk) as match:
        match.state = engine_of(match).dump(replace(position_of(match), step=step, **changes))
        match.decision += 1
        match.move_count += 1
        publish(match)
    chat.rest()
