"""What has to be found out before a handler's one run. These only read the database."""

from enum import Flag, auto

from django.db.models import QuerySet

from bot.handlers import finding
from bot.handlers.ask import Ask
from core.models import Match, Status
from core.services import groups, permissions
from core.services.refusals import Refused


class Need(Flag):
    NOTHING = 0
    # Is the sender one of the group's admins?
    RANK = auto()
    # Are they still in the group? A button can be tapped from outside it.
    MEMBERSHIP = auto()
    # The lobby has to be on screen.
    LOBBY_SHOWN = auto()


def rank(ask: Ask) -> Need:
    return Need.RANK


def to_open(ask: Ask) -> Need:
    restricted = groups.at(ask.chat_id).filter(only_admins_open=True).exists()
    return Need.MEMBERSHIP | (Need.RANK if restricted else Need.NOTHING)


def to_join(ask: Ask) -> Need:
    return Need.MEMBERSHIP | (Need.LOBBY_SHOWN if lobby_unshown(ask) else Need.NOTHING)


def to_reopen(ask: Ask) -> Need:
    return to_open(ask) | to_join(ask)


def to_start(ask: Ask) -> Need:
    openers = set(_lobbies(ask).values_list("opener__telegram_id", flat=True))
    return Need.RANK if openers and ask.user.id not in openers else Need.NOTHING


def to_cancel(ask: Ask) -> Need:
    matches = finding.open_here(ask)
    theirs = all(permissions.is_theirs_to_cancel(match, ask.user.id) for match in matches)
    return Need.NOTHING if theirs else Need.RANK


def lobby_unshown(ask: Ask) -> bool:
    """A lobby that its chat turns away is not worth waiting for."""
    return _lobbies(ask).filter(unshown_since__isnull=False, unreachable_since=None).exists()


def _lobbies(ask: Ask) -> QuerySet[Match]:
    """Those that may be meant. A Rematch button names the match before, not the lobby."""
    lobbies = finding.open_here(ask).filter(status=Status.LOBBY)
    if not ask.tap_id or ask.verb == "rematch":
        return lobbies
    try:
        return lobbies.filter(pk=ask.number(0))
    except Refused:
        return lobbies.none()
