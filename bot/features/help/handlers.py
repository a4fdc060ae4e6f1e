"""/start, /help, and what the bot does not understand."""

from django.utils.translation import gettext

from bot.features.disputes import handlers as disputes
from bot.features.finding import handlers as finding
from bot.features.finding import invitations
from bot.features.finding.screens import FIND_LINK
from bot.features.help import pages
from bot.features.help.screens import ADDED_BY_LINK, menu_pointer
from bot.features.lobby import subscribing
from bot.features.lobby.board import bring_panels
from bot.features.puzzles import handlers as puzzles
from bot.features.puzzles.words import DAILY
from bot.features.sharing import handlers as sharing
from bot.features.sharing.cards import CHALLENGE_LINK, INLINE_LINK
from bot.features.tournaments import handlers as tournaments
from bot.games.registry import FRONTENDS
from bot.routing.interaction import Interaction
from bot.ui.invitations import INVITE_LINK
from bot.ui.share_links import SHARE
from core.refusals import Refused, Why


def start(interaction: Interaction) -> None:
    """In a private chat it may carry the payload of a link."""
    if interaction.text == ADDED_BY_LINK and not interaction.private:
        # Telegram sends this as the bot joins the group, which has just been greeted.
        return
    kind, _, rest = interaction.text.partition("_") if interaction.private else ("", "", "")
    links = {
        name: link for frontend in FRONTENDS.values() for name, link in frontend.start_links.items()
    }
    links[subscribing.LINK] = subscribing.confirm
    links[DAILY] = puzzles.command
    links[tournaments.LINK] = tournaments.follow_link
    links |= {FIND_LINK: finding.choose, INVITE_LINK: invitations.follow_link}
    links |= {INLINE_LINK: sharing.return_to_inline, CHALLENGE_LINK: sharing.follow_challenge}
    links[SHARE] = sharing.send_to_forward
    if kind in links:
        interaction.words = [rest]
        links[kind](interaction)
    elif kind == "staff":
        disputes.link_account(interaction, rest)
    elif interaction.private and bring_panels(interaction):
        interaction.reply(menu_pointer())
    else:
        help_(interaction)


def help_(interaction: Interaction) -> None:
    interaction.reply(pages.home(interaction))


def reply(interaction: Interaction) -> None:
    if not disputes.take_note(interaction):
        unknown(interaction)


def unknown(interaction: Interaction) -> None:
    if interaction.tap_id:
        raise Refused(Why.OLD_BUTTON)
    # In a group it may well be meant for someone else.
    if interaction.private:
        interaction.tell(gettext("I do not know that one. /help lists what I can do."))
