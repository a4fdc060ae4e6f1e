"""Who may open, start and stop a match in a group."""

from typing import NamedTuple

from core.models import Match, Status
from core.refusals import Refused, Why


class Asker(NamedTuple):
    # None for someone who writes anonymously.
    telegram_id: int | None
    # Whether they are one of the group's Telegram admins; None if that is not known.
    admin: bool | None


def require_admin(admin: bool | None, why: Why = Why.ADMINS_ONLY, **facts: object) -> None:
    if admin is None:
        raise Refused(Why.RANK_UNKNOWN)
    if not admin:
        raise Refused(why, **facts)


def is_theirs_to_cancel(match: Match, telegram_id: int | None) -> bool:
    """A lobby is its opener's. A match is a player's once all the others in it are computers."""
    if telegram_id is None:
        return False
    if match.status == Status.LOBBY:
        return match.opener.telegram_id == telegram_id
    people = [seat.player.telegram_id for seat in match.seated if seat.player and not seat.left]
    return match.friendly and people == [telegram_id]


def must_show_themselves(match: Match, asker: Asker) -> bool:
    """An anonymous admin could be one of the players."""
    return asker.telegram_id is None and match.status == Status.LIVE


def require_impartial_admin(match: Match, asker: Asker) -> None:
    require_admin(asker.admin)
    if must_show_themselves(match, asker):
        raise Refused(Why.ANONYMOUS)
    if match.status == Status.LIVE and match.seat_of(asker.telegram_id or 0):
        raise Refused(Why.ADMIN_IS_PLAYING)
