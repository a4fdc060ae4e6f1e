"""Which handler takes which command or button."""

from collections.abc import Callable
from typing import NamedTuple

from bot.handlers import (
    dice,
    disputes,
    dragon,
    lessons,
    needs,
    opening,
    panels,
    privacy,
    rules,
    seats,
    settings,
    standings,
    stewards,
    welcome,
)
from bot.handlers.ask import Ask
from bot.handlers.needs import Need
from bot.handlers.reading import REPLY, TALK


class Route(NamedTuple):
    handler: Callable[[Ask], None]
    # Never held back as a flood: a move, or an admin's work.
    unlimited: bool = False
    # A command that does a button's job, and counts as one.
    like_a_tap: bool = False
    # What must be known before the handler runs.
    needs: Callable[[Ask], Need] | None = None
    # Works even in a group that may not use the bot.
    in_any_group: bool = False


COMMANDS = {
    "start": Route(welcome.start),
    "help": Route(welcome.help_),
    "dice": Route(opening.dice, needs=needs.to_open),
    "dragon": Route(opening.dragon, needs=needs.to_open),
    "join": Route(seats.join, like_a_tap=True, needs=needs.to_join),
    "leave": Route(seats.leave, like_a_tap=True),
    "go": Route(seats.go, like_a_tap=True, needs=needs.to_start),
    "board": Route(panels.board),
    "roll": Route(dice.throw, unlimited=True),
    "move": Route(dragon.typed_move, unlimited=True),
    "pass": Route(dragon.typed_move, unlimited=True),
    "hand": Route(panels.typed_hand),
    "resign": Route(dragon.typed_resign),
    "points": Route(standings.points),
    "top": Route(standings.top),
    "stats": Route(standings.stats),
    "rates": Route(standings.rates),
    "rules": Route(rules.command),
    "learn": Route(lessons.command),
    "dispute": Route(disputes.command, in_any_group=True),
    "proof": Route(disputes.proof, in_any_group=True),
    "settings": Route(settings.command, needs=needs.rank),
    "cancel": Route(stewards.cancel, needs=needs.to_cancel),
    "remove": Route(stewards.remove, needs=needs.rank),
    "privacy": Route(privacy.explain, in_any_group=True),
    "forgetme": Route(privacy.ask_again, in_any_group=True),
    REPLY: Route(welcome.reply, in_any_group=True),
    TALK: Route(welcome.unknown, in_any_group=True),
}

TAPS = {
    "open": Route(opening.from_button, needs=needs.to_open),
    "rematch": Route(opening.rematch, needs=needs.to_reopen),
    "join": Route(seats.join, needs=needs.to_join),
    "leave": Route(seats.leave),
    "go": Route(seats.go, needs=needs.to_start),
    "more": Route(seats.add_computer),
    "fewer": Route(seats.remove_computer),
    "throw": Route(dice.throw, unlimited=True),
    "move": Route(dragon.tapped_move, unlimited=True),
    "pick": Route(dragon.pick, unlimited=True),
    "hint": Route(dragon.hint, unlimited=True),
    "resign": Route(dragon.ask_to_resign),
    "stay": Route(dragon.keep_playing),
    "yield": Route(dragon.resign, unlimited=True),
    "panel": Route(panels.my_turn, unlimited=True),
    "hand": Route(panels.peek, unlimited=True),
    "ingroup": Route(panels.play_in_group, unlimited=True),
    "rules": Route(rules.tap),
    "learn": Route(lessons.tap),
    "dispute": Route(disputes.tap, in_any_group=True),
    "settings": Route(settings.page, unlimited=True, needs=needs.rank),
    "set": Route(settings.choose, unlimited=True, needs=needs.rank),
    "cancel": Route(stewards.cancel, needs=needs.to_cancel),
    "remove": Route(stewards.remove, needs=needs.rank),
    "forget": Route(privacy.decide, in_any_group=True),
}


def find(ask: Ask) -> Route:
    return (TAPS if ask.tap_id else COMMANDS).get(
        ask.verb, Route(welcome.unknown, in_any_group=True)
    )
