"""Set up: all that a group's admin may want to arrange, by buttons."""

from django.utils.translation import gettext

from bot.features.seasons.screens import new_season_button
from bot.features.tournaments.screens import new_tournament_button
from bot.routing.interaction import Interaction
from bot.ui.screen import Screen, button
from bot.ui.text import tagged
from core.matches import permissions


def tap(interaction: Interaction) -> None:
    """In a message of its own, so that the greeting stays for the members."""
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    with interaction.chat_language():
        zone = "🌐 " + gettext("Time zone") + f": {interaction.group.zone.key}"
        buttons = [
            button(gettext("⚙️ Settings of this group"), "settings"),
            button(zone, "settings", "zone"),
            new_season_button(),
            new_tournament_button(),
        ]
        title = tagged("b", gettext("What would you like to set up?"))
        interaction.reply(Screen(title, [[each] for each in buttons]))
