"""Which handler takes which command or button."""

from collections.abc import Callable
from typing import NamedTuple

from bot.handlers import (
    dice,
    disputes,
    dragon,
    lessons,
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
from bot.handlers.reading import REPLY, TALK


class Route(NamedTuple):
    handler: Callable[[Ask], None]
    # Part of playing a turn, and so never held back as a flood.
    is_move: bool = False


COMMANDS = {
    "start": Route(welcome.start),
    "help": Route(welcome.help_),
    "dice": Route(opening.dice),
    "dragon": Route(opening.dragon),
    "join": Route(seats.join),
    "leave": Route(seats.leave),
    "go": Route(seats.go),
    "board": Route(panels.board),
    "roll": Route(dice.throw, is_move=True),
    "move": Route(dragon.typed_move, is_move=True),
    "hand": Route(panels.typed_hand),
    "resign": Route(dragon.typed_resign),
    "points": Route(standings.points),
    "top": Route(standings.top),
    "stats": Route(standings.stats),
    "rates": Route(standings.rates),
    "rules": Route(rules.command),
    "learn": Route(lessons.command),
    "dispute": Route(disputes.command),
    "proof": Route(disputes.proof),
    "settings": Route(settings.command),
    "cancel": Route(stewards.cancel),
    "remove": Route(stewards.remove),
    "privacy": Route(privacy.explain),
    "forgetme": Route(privacy.ask_again),
    REPLY: Route(welcome.reply),
    TALK: Route(welcome.unknown),
}

TAPS = {
    "open": Route(opening.from_button),
    "rematch": Route(opening.rematch),
    "join": Route(seats.join),
    "leave": Route(seats.leave),
    "go": Route(seats.go),
    "more": Route(seats.add_computer),
    "fewer": Route(seats.remove_computer),
    "throw": Route(dice.throw, is_move=True),
    "move": Route(dragon.tapped_move, is_move=True),
    "pick": Route(dragon.pick, is_move=True),
    "hint": Route(dragon.hint, is_move=True),
    "resign": Route(dragon.ask_to_resign),
    "stay": Route(dragon.keep_playing),
    "yield": Route(dragon.resign, is_move=True),
    "panel": Route(panels.my_turn, is_move=True),
    "hand": Route(panels.peek, is_move=True),
    "ingroup": Route(panels.play_in_group, is_move=True),
    "rules": Route(rules.tap),
    "learn": Route(lessons.tap),
    "dispute": Route(disputes.tap),
    "settings": Route(settings.page),
    "set": Route(settings.choose),
    "cancel": Route(stewards.cancel),
    "remove": Route(stewards.remove),
    "forget": Route(privacy.decide),
}


def find(ask: Ask) -> Route:
    return (TAPS if ask.tap_id else COMMANDS).get(ask.verb, Route(welcome.unknown))
