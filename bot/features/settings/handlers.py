"""A group's settings, for its Telegram admins."""

from django.core.exceptions import ValidationError
from django.utils import translation
from django.utils.translation import gettext

from bot.features.settings.screens import options_screen, pages, settings_screen
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.text import name_of
from core.accounts import group_settings, groups
from core.rates import current
from core.refusals import Refused, Why


def command(interaction: Interaction) -> None:
    _check(interaction)
    if interaction.words:
        interaction.group = groups.configure(interaction.group, time_zone=_zone(interaction.words))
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
    try:
        group = groups.configure(interaction.group, **option.settings)
    except ValidationError:
        # Staff changed the rates while this was being handled.
        raise Refused(Why.OLD_BUTTON) from None
    interaction.tell(gettext("Saved."))
    with translation.override(group.language):
        interaction.show(settings_screen(pages(group, version, interaction.topic)))


def _zone(words: list[str]) -> str:
    if zone := group_settings.zone_called(" ".join(words)):
        return zone
    unknown = gettext("I know no time zone “%(word)s”. Example: /settings Asia/Jakarta")
    raise UserError(unknown % {"word": name_of(" ".join(words), 30)})


def _check(interaction: Interaction) -> None:
    interaction.need_group()
    if not interaction.is_group_admin():
        raise UserError(gettext("Only the group's admins can change its settings."))
