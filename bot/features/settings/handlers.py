"""A group's settings, for its Telegram admins."""

from zoneinfo import available_timezones

from django.utils import translation
from django.utils.translation import gettext

from bot.features.settings.screens import options_screen, pages, settings_screen
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.text import name_of
from core.accounts import groups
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
    group = groups.configure(interaction.group, **option.settings)
    interaction.tell(gettext("Saved."))
    with translation.override(group.language):
        interaction.show(settings_screen(pages(group, version, interaction.topic)))


def _zone(words: list[str]) -> str:
    """By its whole name, or by its city."""
    typed = "_".join(words)
    cities = [z for z in sorted(available_timezones()) if z.casefold().endswith(f"/{typed}")]
    named = [zone for zone in available_timezones() if zone.casefold() == typed]
    # Etc/GMT+7 is seven hours behind, which no one who types it means.
    if found := [zone for zone in named or cities if not zone.startswith("Etc/")]:
        return found[0]
    unknown = gettext("I know no time zone “%(word)s”. Example: /settings Asia/Jakarta")
    raise UserError(unknown % {"word": name_of(" ".join(words), 30)})


def _check(interaction: Interaction) -> None:
    interaction.need_group()
    if not interaction.is_group_admin():
        raise UserError(gettext("Only the group's admins can change its settings."))
