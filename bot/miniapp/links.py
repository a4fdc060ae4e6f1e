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
    """A `web_app` button would fail a group's whole message, and a link needs a main app."""
    private = chat_id > 0
    if not (app_url() and (private or main_app)):
        return screen
    label, key = gettext("📱 Board") if screen.full else gettext("📱 Open board"), key_of(match)
    opener = (
        WebAppButton(label, url=f"{app_url()}?match={key}")
        if private
        else Button(label, url=f"https://t.me/{bot_name}?startapp={key}")
    )
    if not screen.full:
        return replace(screen, buttons=[*screen.buttons, [opener]])
    *above, (*others, last) = screen.buttons
    return replace(screen, buttons=[*above, [*others, opener, last]])
