"""A group's settings, for its Telegram admins."""

from django.utils import translation
from django.utils.translation import gettext

from bot.features.settings.screens import options_screen, pages, settings_screen
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from core.accounts import groups
from core.rates import current
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    _check(interaction)
    interaction.reply(
        settings_screen(
            pages(interaction.group, current.in_force(interaction.group), interaction.topic)
        )
    )


def page(interaction: Interaction) -> None:
    _check(interaction)
    with interaction.chat_language():
        offered = pages(interaction.group, current.in_force(interaction.group), interaction.topic)
        name = interaction.word(0)
        if name in offered:
            interaction.show(options_screen(name, offered[name]))
        else:
            interaction.show(settings_screen(offered, closed=name == "done"))


def choose(interaction: Interaction) -> None:
    """Only what the page offers now can be chosen, so a stale or forged button sets nothing."""
    _check(interaction)
    version = current.in_force(interaction.group)
    offered = pages(interaction.group, version, interaction.topic).get(interaction.word(0))
    option = (
        next((o for o in offered.options if o.key == interaction.word(1)), None)
        if offered
        else None
    )
    if option is None:
        raise Refused(Why.OLD_BUTTON)
    group = groups.configure(interaction.group, **option.settings)
    interaction.tell(gettext("Saved."))
    with translation.override(group.language):
        interaction.show(settings_screen(pages(group, version, interaction.topic)))


def _check(interaction: Interaction) -> None:
    interaction.need_group()
    if not interaction.is_group_admin():
        raise UserError(gettext("Only the group's admins can change its settings."))
