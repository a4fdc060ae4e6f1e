"""/rules: the guide, paged in one message."""

from bot.features.rules.screens import DICE, DRAGON, contents_screen, page_screen, pages_of
from bot.routing.interaction import Interaction
from bot.ui.screen import Screen
from core.rates import current
from core.refusals import Refused, Why

_GUIDES = {"dice": DICE, "chinchirorin": DICE, "dragon": DRAGON}


def command(interaction: Interaction) -> None:
    guide = next((_GUIDES[word] for word in interaction.words if word in _GUIDES), None)
    with interaction.chat_language():
        interaction.reply(
            _page(interaction, guide, 1) if guide else contents_screen(interaction.bot_name)
        )


def tap(interaction: Interaction) -> None:
    with interaction.chat_language():
        match interaction.words:
            case []:
                # This button sits on some other message, which must stay.
                interaction.reply(contents_screen(interaction.bot_name))
            case ["all"]:
                interaction.show(contents_screen(interaction.bot_name))
            case [guide, _] if guide in (DICE, DRAGON):
                interaction.show(_page(interaction, guide, interaction.number(1)))
            case _:
                raise Refused(Why.OLD_BUTTON)


def _page(interaction: Interaction, guide: str, number: int) -> Screen:
    version = current.in_force(interaction.group)
    pages = pages_of(guide, version, current.default_rate(interaction.group, version))
    if not 1 <= number <= len(pages):
        raise Refused(Why.OLD_BUTTON)
    return page_screen(guide, pages, number, interaction.bot_name)
