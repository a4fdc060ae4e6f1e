"""The button that opens a match's live board."""

from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext

from bot.miniapp.keys import key_of
from bot.ui.screen import Button, Screen, WebAppButton
from core.models import Match

PATH = "/app"
# Telegram takes only HTTPS. The practice chat opens this at its own address.
PRACTICE_URL = "https://practice.invalid"


def app_url() -> str:
    """Empty if Telegram could not open it."""
    root = PRACTICE_URL if settings.PRACTICE else settings.PUBLIC_URL
    return f"{root}{PATH}/" if root.startswith("https:") else ""


def public_link(match: Match) -> str:
    """For watching in any browser. Empty if the site has no address."""
    return settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{PATH}/?match={key_of(match)}"


def with_board_button(
    screen: Screen, match: Match, chat_id: int, bot_name: str, main_app: bool
) -> Screen:
    """A link needs a main app, and a `web_app` button would fail a group's whole message.

    The link is better in private too: for a `web_app` button, Desktop only raises the open window.
    """
    if not (app_url() and (main_app or chat_id > 0)):
        return screen
    label, key = gettext("📱 Board") if screen.full else gettext("📱 Open board"), key_of(match)
    opener = (
        Button(label, url=f"https://t.me/{bot_name}?startapp={key}")
        if main_app
        else WebAppButton(label, url=f"{app_url()}?match={key}")
    )
    if not screen.full:
        return replace(screen, buttons=[*screen.buttons, [opener]])
    *above, (*others, last) = screen.buttons
    return replace(screen, buttons=[*above, [*others, opener, last]])
