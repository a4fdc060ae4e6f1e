"""Cancelling a match and removing a player."""

from django.utils.translation import gettext

from bot.handlers import finding
from bot.handlers.ask import Ask, is_person
from bot.screens.refusals import Objection
from bot.screens.scene import ICONS
from bot.screens.screen import Screen, button, rows
from bot.screens.text import fill, name_of
from core.models import Match, Seat, Status
from core.services import finish, lobby
from core.services.locks import locked_match
from core.services.refusals import Refused, Why


def cancel(ask: Ask) -> None:
    matches = [finding.tapped_here(ask)] if ask.tap_id else _in_reach(ask)
    opened = [m for m in matches if m.status == Status.LOBBY and _opened(ask, m)]
    if len(matches) > 1 and not ask.is_group_admin():
        matches = opened or matches[:1]
    if len(matches) > 1:
        options = [[button(_label(match), "cancel", match.pk)] for match in matches[:20]]
        ask.reply(Screen(fill(gettext("Which one should I cancel?")), options))
        return
    # Under the lock, so that a lobby cannot become a match between the check and the deed.
    with locked_match(ask.touch(matches[0].pk)) as match:
        if not (match.status == Status.LOBBY and _opened(ask, match)):
            _check_steward(ask, match)
        finish.cancel(match.pk)
    if ask.tap_id:
        with ask.chat_language():
            ask.show(Screen(fill(gettext("Cancelled: %(match)s"), match=_label(match))))


def remove(ask: Ask) -> None:
    ask.need_group()
    if ask.tap_id:
        match = finding.tapped_here(ask)
        seats = [seat for seat in match.seated if seat.pk == ask.number(1)]
    else:
        seats = [s for match in _in_reach(ask) for s in match.seated if s.player and not s.left]
        named = ask.replied.from_user if ask.replied else None
        if not (named and is_person(named)):
            _offer(ask, seats)
            return
        seats = [seat for seat in seats if seat.player and seat.player.telegram_id == named.id]
    if not seats:
        raise Objection(gettext("That person has no seat here."))
    for seat in seats:
        with locked_match(ask.touch(seat.match_id)) as match:
            _check_steward(ask, match)
            lobby.leave(match.pk, (seat.player and seat.player.telegram_id) or 0)
    with ask.chat_language():
        ask.show(Screen(fill(gettext("An admin has removed %(name)s."), name=name_of(seats[0]))))


def _offer(ask: Ask, seats: list[Seat]) -> None:
    _check_admin(ask)
    options = (
        button(f"{ICONS[seat.match.game]} {name_of(seat, 20)}", "remove", seat.match_id, seat.pk)
        for seat in seats[:60]
    )
    ask.reply(Screen(fill(gettext("Whom should I remove?")), rows(options, 2)))


def _in_reach(ask: Ask) -> list[Match]:
    here = finding.open_here(ask)
    if matches := list(here.filter(topic=ask.topic)) or list(here):
        return matches
    raise Refused(Why.NO_MATCH)


def _opened(ask: Ask, match: Match) -> bool:
    return match.opener.telegram_id == ask.user.id


def _check_admin(ask: Ask) -> None:
    if not ask.is_group_admin():
        raise Objection(gettext("Only the group's admins can do that."))


def _check_steward(ask: Ask, match: Match) -> None:
    _check_admin(ask)
    if match.status == Status.LIVE and match.seat_of(ask.user.id) and not ask.private:
        raise Objection(gettext("You are playing in this match, so another admin has to do that."))


def _label(match: Match) -> str:
    return f"{ICONS[match.game]} " + ", ".join(name_of(seat, 12) for seat in match.seated[:3])
