"""Links to a match's live board. Their key lets one watch, and no more."""

import hashlib
import hmac
import re
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext

from bot.ui.screen import WEB_APP, Button, Screen
from core.models import Match
from core.refusals import Refused, Why

PATH = "/app"
# Telegram takes only HTTPS. The practice chat opens this at its own address.
PRACTICE_URL = "https://practice.invalid"

_KEY = re.compile(r"([1-9][0-9]{0,16})-[0-9a-f]{32}")


def app_url() -> str:
    """Empty if Telegram could not open it."""
    root = PRACTICE_URL if settings.PRACTICE else settings.PUBLIC_URL
    return f"{root}{PATH}/" if root.startswith("https:") else ""


def public_link(match: Match) -> str:
    """For watching in any browser. Empty if the site has no address."""
    return settings.PUBLIC_URL and f"{settings.PUBLIC_URL}{PATH}/?match={key_of(match)}"


def app_button(chat_id: int, bot_name: str, main_app: bool) -> Button | None:
    return opener(gettext("📱 Open app"), "", chat_id, bot_name, main_app)


def opener(label: str, key: str, chat_id: int, bot_name: str, main_app: bool) -> Button | None:
    """A link needs a main app, and a `web_app` button would fail a group's whole message.

    The link is better in private too: for a `web_app` button, Desktop only raises the open window.
    """
    if not (app_url() and (main_app or chat_id > 0)):
        return None
    if main_app:
        return Button(label, url=f"https://t.me/{bot_name}?startapp{key and f'={key}'}")
    return Button(label, WEB_APP, app_url() + (key and f"?match={key}"))


def with_board_button(
    screen: Screen, match: Match, chat_id: int, bot_name: str, main_app: bool
) -> Screen:
    label = gettext("📱 Board") if screen.full else gettext("📱 Open board")
    way_in = opener(label, key_of(match), chat_id, bot_name, main_app)
    if way_in is None:
        return screen
    if not screen.full:
        return replace(screen, buttons=[*screen.buttons, [way_in]])
    *above, (*others, last) = screen.buttons
    return replace(screen, buttons=[*above, [*others, way_in, last]])


def key_of(match: Match) -> str:
    """A digest of the slug, and not the slug itself, whose replay page shows every hand."""
    return f"{match.pk}-{hashlib.sha256(f'live board:{match.slug}'.encode()).hexdigest()[:32]}"


def review_key(match: Match, move: int) -> str:
    """Opens the page at the match's review, and there at the turning point of that move."""
    return f"review{move}-{key_of(match)}"


def match_id_in(key: str) -> int:
    """It may be guessed, so `check` the key against that match."""
    if found := _KEY.fullmatch(key):
        return int(found[1])
    raise Refused(Why.NO_MATCH)


def check(key: str, match: Match) -> None:
    if not hmac.compare_digest(key, key_of(match)):
        raise Refused(Why.NO_MATCH)
