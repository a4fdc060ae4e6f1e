"""/rules: the guide, paged in one message."""

from bot.features.rules.screens import contents_screen, guides, page_screen, pages_of
from bot.routing.interaction import Interaction
from bot.ui.screen import Screen
from core.rates import current
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    words = set(interaction.words)
    guide = next((name for name, face in guides().items() if {name, face.policy.name} & words), "")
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
            case [guide, _] if guide in guides():
                interaction.show(_page(interaction, guide, interaction.number(1)))
            case _:
                raise Refused(Why.OLD_BUTTON)


def _page(interaction: Interaction, guide: str, number: int) -> Screen:
    version = current.in_force(interaction.group)
    pages = pages_of(guide, version, current.default_rate(interaction.group, version))
    if not 1 <= number <= len(pages):
        raise Refused(Why.OLD_BUTTON)
    return page_screen(guide, pages, number, interaction.bot_name)
