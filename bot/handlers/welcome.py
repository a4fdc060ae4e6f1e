"""/start, /help, and what the bot does not understand."""

from django.utils.translation import gettext

from bot.handlers import disputes, lessons, panels
from bot.handlers.ask import Ask
from bot.screens.welcome import ADDED_BY_LINK, help_screen, welcome_screen
from core.services.refusals import Refused, Why


def start(ask: Ask) -> None:
    """In a private chat it may carry the payload of a link."""
    if ask.text == ADDED_BY_LINK and not ask.private:
        # Telegram sends this as the bot joins the group, which has just been greeted.
        return
    kind, _, rest = ask.text.partition("_") if ask.private else ("", "", "")
    if kind in ("hand", "turn"):
        ask.words = [rest]
        panels.open_in_private(ask, ask.number(0), chosen=kind == "hand")
    elif kind == "learn":
        lessons.command(ask)
    elif kind == "staff":
        disputes.link_account(ask, rest)
    elif not (ask.private and panels.bring_hands(ask)):
        ask.reply(welcome_screen(ask.bot_name, ask.private))


def help_(ask: Ask) -> None:
    ask.reply(help_screen())


def reply(ask: Ask) -> None:
    if not disputes.take_note(ask):
        unknown(ask)


def unknown(ask: Ask) -> None:
    if ask.tap_id:
        raise Refused(Why.OLD_BUTTON)
    # In a group it may well be meant for someone else.
    if ask.private:
        ask.tell(gettext("I do not know that one. /help lists what I can do."))
