"""What the games' faces, and finding things out before a handler runs, have taken over."""

from bot.features.lobby import opening
from bot.features.lobby.terms import example_command
from bot.games.registry import FACES
from bot.routing.interaction import Interaction
from core.models import GameName

_DICE, _DRAGON = FACES[GameName.CHINCHIRORIN], FACES[GameName.DRAGON]

COMMANDS = {game: f"/{FACES[game].policy.short_name}" for game in GameName}
DICE, DRAGON = _DICE.policy.short_name, _DRAGON.policy.short_name
DICE_CLOCKS, DRAGON_CLOCKS = _DICE.policy.clock_choices, _DRAGON.policy.clock_choices
EXAMPLES = {game: example_command(game) for game in GameName}
ICONS = {game: FACES[game].policy.icon for game in GameName.values}
PAGES = {game: FACES[game].moments_page for game in GameName.values}
TURNS_RETOLD = {game: FACES[game].turns_retold for game in GameName.values}


class RankNeeded(Exception):
    """No longer raised: a route says what it needs."""

    def __init__(self, chat_id: int, user_id: int) -> None:
        self.chat_id, self.user_id = chat_id, user_id


class TooEarly(Exception):
    """No longer raised: a join waits for its lobby before it is handled."""


def dice(interaction: Interaction) -> None:
    opening.command(GameName.CHINCHIRORIN, interaction)


def dragon(interaction: Interaction) -> None:
    opening.command(GameName.DRAGON, interaction)
