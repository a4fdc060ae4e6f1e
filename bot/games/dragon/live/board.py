"""What Five Elements Dragon gives the Mini App."""

from pathlib import Path

from django.utils.translation import gettext, pgettext

from bot.games.dragon.live.position import SETUP, position
from bot.games.dragon.live.words import words
from bot.games.dragon.resigning import cost_text
from bot.miniapp.live_board import LiveBoard, Option
from core.games.dragon.computer import Level


def _options() -> list[Option]:
    levels: dict[str, str] = {
        Level.EASY: pgettext("computer's level", "Easy"),
        Level.NORMAL: pgettext("computer's level", "Normal"),
        Level.HARD: pgettext("computer's level", "Hard"),
    }
    lengths = {"quick": gettext("Quick game"), "": gettext("Full game")}
    rule_sets = {"": pgettext("rule set", "Standard"), "classic": pgettext("rule set", "Classic")}
    return [
        Option(gettext("The computer's level"), levels, Level.EASY),
        Option(pgettext("of a match", "Length"), lengths, "quick"),
        Option(gettext("Rule set"), rule_sets, ""),
    ]


LIVE_BOARD = LiveBoard(
    static=Path(__file__).with_name("static"),
    title=lambda: gettext("Five Elements Dragon"),
    words=words,
    options=_options,
    position=position,
    cost_of_quitting=cost_text,
    setup=SETUP,
)
