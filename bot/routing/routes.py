"""Which handler takes which command or button."""

from collections.abc import Callable
from typing import NamedTuple

from bot.features.disputes import handlers as disputes_handlers
from bot.features.groups import group_admin
from bot.features.help import handlers as help_handlers
from bot.features.lobby import opening, seats
from bot.features.privacy import handlers as privacy_handlers
from bot.features.rules import handlers as rules_handlers
from bot.features.settings import handlers as settings_handlers
from bot.features.standings import handlers as standings_handlers
from bot.games.chinchirorin import handlers
from bot.games.dragon import handlers as dragon_handlers
from bot.games.dragon import panels
from bot.games.dragon.lesson import handlers as lesson_handlers
from bot.routing import needs
from bot.routing.interaction import Interaction
from bot.routing.needs import Need
from bot.routing.parsing import REPLY, TALK


class Route(NamedTuple):
    handler: Callable[[Interaction], None]
    # Never held back as a flood: a move, or an admin's work.
    unlimited: bool = False
    # A command that does a button's job, and counts as one.
    like_a_tap: bool = False
    # What must be known before the handler runs.
    needs: Callable[[Interaction], Need] | None = None
    # Works even in a group that may not use the bot.
    in_any_group: bool = False


COMMANDS = {
    "start": Route(help_handlers.start),
    "help": Route(help_handlers.help_),
    "dice": Route(opening.dice, needs=needs.to_open),
    "dragon": Route(opening.dragon, needs=needs.to_open),
    "join": Route(seats.join, like_a_tap=True, needs=needs.to_join),
    "leave": Route(seats.leave, like_a_tap=True),
    "go": Route(seats.go, like_a_tap=True, needs=needs.to_start),
    "board": Route(panels.board),
    "roll": Route(handlers.throw, unlimited=True),
    "move": Route(dragon_handlers.typed_move, unlimited=True),
    "pass": Route(dragon_handlers.typed_move, unlimited=True),
    "hand": Route(panels.typed_hand),
    "resign": Route(dragon_handlers.typed_resign),
    "points": Route(standings_handlers.points),
    "top": Route(standings_handlers.top),
    "stats": Route(standings_handlers.stats),
    "rates": Route(standings_handlers.rates),
    "rules": Route(rules_handlers.command),
    "learn": Route(lesson_handlers.command),
    "dispute": Route(disputes_handlers.command, in_any_group=True),
    "proof": Route(disputes_handlers.proof, in_any_group=True),
    "settings": Route(settings_handlers.command, needs=needs.rank),
    "cancel": Route(group_admin.cancel, needs=needs.to_cancel),
    "remove": Route(group_admin.remove, needs=needs.rank),
    "privacy": Route(privacy_handlers.explain, in_any_group=True),
    "forgetme": Route(privacy_handlers.ask_again, in_any_group=True),
    REPLY: Route(help_handlers.reply, in_any_group=True),
    TALK: Route(help_handlers.unknown, in_any_group=True),
}

TAPS = {
    "open": Route(opening.from_button, needs=needs.to_open),
    "rematch": Route(opening.rematch, needs=needs.to_reopen),
    "join": Route(seats.join, needs=needs.to_join),
    "leave": Route(seats.leave),
    "go": Route(seats.go, needs=needs.to_start),
    "more": Route(seats.add_computer),
    "fewer": Route(seats.remove_computer),
    "throw": Route(handlers.throw, unlimited=True),
    "move": Route(dragon_handlers.tapped_move, unlimited=True),
    "pick": Route(dragon_handlers.pick, unlimited=True),
    "hint": Route(dragon_handlers.hint, unlimited=True),
    "resign": Route(dragon_handlers.ask_to_resign),
    "stay": Route(dragon_handlers.keep_playing),
    "yield": Route(dragon_handlers.resign, unlimited=True),
    "panel": Route(panels.my_turn, unlimited=True),
    "hand": Route(panels.peek, unlimited=True),
    "ingroup": Route(panels.play_in_group, unlimited=True),
    "rules": Route(rules_handlers.tap),
    "learn": Route(lesson_handlers.tap),
    "dispute": Route(disputes_handlers.tap, in_any_group=True),
    "settings": Route(settings_handlers.page, unlimited=True, needs=needs.rank),
    "set": Route(settings_handlers.choose, unlimited=True, needs=needs.rank),
    "cancel": Route(group_admin.cancel, needs=needs.to_cancel),
    "remove": Route(group_admin.remove, needs=needs.rank),
    "forget": Route(privacy_handlers.decide, in_any_group=True),
}


def find(interaction: Interaction) -> Route:
    return (TAPS if interaction.tap_id else COMMANDS).get(
        interaction.verb, Route(help_handlers.unknown, in_any_group=True)
    )
