"""A lobby as one viewer sees it. These run on a database thread."""

from collections.abc import Iterator

from django.utils.translation import gettext, pgettext

from bot.features.lobby.screens import changed_terms
from bot.miniapp import duel_terms, reading
from bot.ui.board_links import key_of
from bot.ui.invitations import how_long, invitation_link
from bot.ui.scene import terms_line
from bot.ui.text import name_of
from core.finding import readiness, search
from core.games.protocol import Json
from core.games.registry import engine_of, policy_of
from core.matches.finish import DECLINED, EMPTIED, EXPIRED
from core.matches.lobby import has_length_to_choose
from core.models import Match, Offer, Player, Status
from core.models.venue import without_board
from core.refusals import Refused, Why


def kind_of(match: Match) -> str:
    """An `Offer.Kind`, or empty at a table."""
    return match.offer.kind if match.venue.by_offer and hasattr(match, "offer") else ""


def is_invited(match: Match, telegram_id: int) -> bool:
    """The key only lets one watch, so a seat is for the challenged or the last match's players."""
    if match.challenged:
        return match.challenged.telegram_id == telegram_id
    return bool(match.previous and match.previous.seat_of(telegram_id))


def has_link(key: str, telegram_id: int | None) -> bool:
    match = reading.find(key)
    unanswered = match.status == Status.LOBBY and not match.challenged_id
    own = telegram_id is not None and match.opener.telegram_id == telegram_id
    return own and unanswered and kind_of(match) == Offer.Kind.INVITATION


def lobby(key: str, telegram_id: int | None, bot_name: str) -> Json:
    """`bot_name` is given only if this viewer `has_link`."""
    match = reading.find(key)
    if match.started_at:
        raise Refused(Why.ALREADY_STARTED)
    people = (match.challenged, *(seat.player for seat in match.seated))
    viewer = next((p for p in people if p and telegram_id and p.telegram_id == telegram_id), None)
    waiting, own = match.status == Status.LOBBY, viewer == match.opener
    can = _can(match, viewer, telegram_id or 0)
    searching = waiting and own and kind_of(match) == Offer.Kind.SEARCH
    return {
        "title": title(match, viewer) if waiting else _why_closed(match),
        "terms": terms_line(match),
        "notes": list(filter(None, _notes(match, viewer, can))) if waiting else [],
        "commitment": match.commitment,
        "link": invitation_link(match, bot_name) if bot_name else "",
        "can": can,
        "leave": _way_out(match, viewer),
        "length": duel_terms.length(policy_of(match.game).variant(match.rules).quick),
        "searches": duel_terms.searches(viewer) if searching else [],
        "next": _duel_instead(match) if own and match.reason == search.PAIRED else None,
    }


def title(match: Match, viewer: Player | None) -> str:
    other = match.opener if viewer == match.challenged else match.challenged
    if viewer and other:
        name = {"name": name_of(match.venue.name_of(other))}
        if awaits(match) != viewer:
            return gettext("Waiting for %(name)s") % name
        if readiness.awaited(match):
            return gettext("%(name)s is here. Are you ready?") % name
        if match.previous_id:
            return gettext("%(name)s asks for a rematch.") % name
        return gettext("%(name)s challenges you.") % name
    titles: dict[str, str] = {
        Offer.Kind.SEARCH: gettext("Looking for an opponent"),
        Offer.Kind.INVITATION: gettext("Waiting for a friend"),
    }
    return titles.get(kind_of(match)) or gettext("Waiting for players")


def awaits(match: Match) -> Player | None:
    """Whose answer would start this lobby."""
    return readiness.awaited(match) or match.challenged


def _can(match: Match, viewer: Player | None, telegram_id: int) -> dict[str, bool]:
    policy, own, asked = policy_of(match.game), viewer == match.opener, readiness.awaited(match)
    seated = bool(telegram_id and match.seat_of(telegram_id))
    enough = len(match.seated) >= engine_of(match).min_seats
    searching = kind_of(match) == Offer.Kind.SEARCH
    can = {
        "join": not (seated or asked) and is_invited(match, telegram_id),
        "leave": viewer is not None,
        "start": own and enough and not policy.starts_when_full,
        "ready": asked is not None and asked == viewer,
        "length": own and (has_length_to_choose(match) or (searching and policy.has_quick_game)),
    }
    return {name: may and match.status == Status.LOBBY for name, may in can.items()}


def _notes(match: Match, viewer: Player | None, can: dict[str, bool]) -> Iterator[str]:
    if match.rates_changed:
        yield gettext("📣 The rates have changed since the last match.")
    yield from changed_terms(match)
    if readiness.awaited(match):
        yield gettext("No clock runs until you are both ready.")
    elif kind_of(match) == Offer.Kind.INVITATION:
        yield how_long(match.game, match.rules, match.clock)
    if not (viewer or can["join"] or match.venue.by_offer):
        yield gettext("Seats are taken in the chat. The board appears here at the start.")
    elif viewer != match.opener and not policy_of(match.game).starts_when_full:
        host = name_of(match.opener, among=match.seated)
        yield gettext("%(name)s starts the table.") % {"name": host}


def _way_out(match: Match, viewer: Player | None) -> str:
    if viewer == match.challenged and not readiness.awaited(match):
        return pgettext("an offer", "Decline")
    alone = viewer == match.opener and sum(not seat.computer for seat in match.seated) == 1
    return pgettext("an offer", "Withdraw") if alone else gettext("Leave")


def _why_closed(match: Match) -> str:
    reasons = {
        search.PAIRED: gettext("Opponent found"),
        DECLINED: pgettext("an offer", "Declined"),
        EMPTIED: pgettext("an offer", "Withdrawn"),
        EXPIRED: gettext("No one came in time"),
    }
    return reasons.get(match.reason) or gettext("This table closed before its match began.")


def _duel_instead(paired: Match) -> str | None:
    """Of two searches that meet, the earlier is played."""
    duels = Match.objects.filter(
        without_board(),
        seats__player=paired.opener,
        started_at__range=(paired.opened_at, paired.ended_at),
    )
    return next(map(key_of, duels.order_by("-started_at")[:1]), None)
