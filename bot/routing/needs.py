"""What has to be found out before a handler's one run. These only read the database."""

from enum import Flag, auto

from django.db.models import QuerySet

from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from core.matches import permissions
from core.models import Match, Status
from core.people import groups
from core.refusals import Refused


class Need(Flag):
    NOTHING = 0
    # Is the sender one of the group's admins?
    RANK = auto()
    # Are they still in the group? A button can be tapped from outside it.
    MEMBERSHIP = auto()
    # The lobby has to be on screen.
    LOBBY_SHOWN = auto()


def rank(interaction: Interaction) -> Need:
    return Need.RANK


def membership(interaction: Interaction) -> Need:
    return Need.MEMBERSHIP


def to_open(interaction: Interaction) -> Need:
    group = groups.find(interaction.chat_id)
    restricted = group and group.only_admins_open
    return Need.MEMBERSHIP | (Need.RANK if restricted else Need.NOTHING)


def to_join(interaction: Interaction) -> Need:
    return Need.MEMBERSHIP | (Need.LOBBY_SHOWN if lobby_unshown(interaction) else Need.NOTHING)


def to_reopen(interaction: Interaction) -> Need:
    return to_open(interaction) | to_join(interaction)


def to_start(interaction: Interaction) -> Need:
    openers = set(_lobbies(interaction).values_list("opener__telegram_id", flat=True))
    return Need.RANK if openers and interaction.user.id not in openers else Need.NOTHING


def to_cancel(interaction: Interaction) -> Need:
    matches = match_lookup.open_here(interaction)
    theirs = all(permissions.is_theirs_to_cancel(match, interaction.user.id) for match in matches)
    return Need.NOTHING if theirs else Need.RANK


def to_dispute(interaction: Interaction) -> Need:
    """Only an admin can dispute a match that they did not play."""
    here = Match.objects.filter(group__chat_id=interaction.chat_id).exclude(started_at=None)
    others = here.exclude(seats__player__telegram_id=interaction.user.id)
    return Need.RANK if others.exists() else Need.NOTHING


def lobby_unshown(interaction: Interaction) -> bool:
    """A lobby that its chat turns away is not worth waiting for."""
    return (
        _lobbies(interaction).filter(unshown_since__isnull=False, unreachable_since=None).exists()
    )


def _lobbies(interaction: Interaction) -> QuerySet[Match]:
    """Those that may be meant. A Rematch button names the match before, not the lobby."""
    lobbies = match_lookup.open_here(interaction).filter(status=Status.LOBBY)
    if not interaction.tap_id or interaction.verb == "rematch":
        return lobbies
    try:
        return lobbies.filter(pk=interaction.number(0))
    except Refused:
        return lobbies.none()
