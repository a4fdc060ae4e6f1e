"""Cancelling a match and removing a player."""

from datetime import timedelta

from django.utils.translation import gettext

from bot.handlers import finding
from bot.handlers.ask import Ask, is_person
from bot.screens.refusals import Objection
from bot.screens.scene import ICONS
from bot.screens.screen import Holds, Screen, button, rows
from bot.screens.text import fill, name_of, names_of
from core.models import Match, Seat
from core.services import permissions, stewarding
from core.services.refusals import Refused, Why

OFFERED_FOR = timedelta(minutes=10)


def cancel(ask: Ask) -> None:
    matches = [finding.tapped_here(ask)] if ask.tap_id else _in_reach(ask)
    if not ask.asker.admin:
        own = [m for m in matches if permissions.is_theirs_to_cancel(m, ask.asker.telegram_id)]
        matches = own or matches[:1]
    if len(matches) > 1 or _needs_a_tap(ask, matches):
        options = [[button(_label(match), "cancel", match.pk)] for match in matches[:20]]
        question = gettext("Which one should I cancel?")
        text = fill(question if len(matches) > 1 else _tap_to_confirm())
        ask.reply(Screen(text, options, holds=_holds({match.pk for match in matches})))
        return
    match = stewarding.cancel(ask.touch(matches[0].pk), ask.asker)
    if ask.tap_id:
        with ask.chat_language():
            ask.show(Screen(fill(gettext("Cancelled: %(match)s"), match=_label(match))))


def remove(ask: Ask) -> None:
    ask.need_group()
    permissions.require_admin(ask.asker.admin)
    if ask.tap_id:
        match = finding.tapped_here(ask)
        seats = [seat for seat in match.seated if seat.pk == ask.number(1)]
    else:
        seats = [s for match in _in_reach(ask) for s in match.seated if s.player and not s.left]
        named = ask.replied.from_user if ask.replied else None
        if not (named and is_person(named)):
            _offer(ask, seats, gettext("Whom should I remove?"))
            return
        seats = [seat for seat in seats if seat.player and seat.player.telegram_id == named.id]
    if not seats:
        raise Objection(gettext("That person has no seat here."))
    if _needs_a_tap(ask, [seat.match for seat in seats]):
        _offer(ask, seats, _tap_to_confirm())
        return
    by = None if ask.anonymous else ask.player
    for seat in seats:
        telegram_id = (seat.player and seat.player.telegram_id) or 0
        stewarding.remove(ask.touch(seat.match_id), telegram_id, by, ask.asker.admin)
    with ask.chat_language():
        ask.show(Screen(fill(gettext("An admin has removed %(name)s."), name=name_of(seats[0]))))


def _offer(ask: Ask, seats: list[Seat], question: str) -> None:
    options = (
        button(f"{ICONS[seat.match.game]} {name}", "remove", seat.match_id, seat.pk)
        for seat, name in zip(seats[:60], names_of(seats, 20), strict=False)
    )
    holds = _holds({seat.match_id for seat in seats})
    ask.reply(Screen(fill(question), rows(options, 2), holds=holds))


def _holds(match_ids: set[int]) -> Holds:
    return Holds(min(match_ids) if len(match_ids) == 1 else None, at_most=OFFERED_FOR)


def _needs_a_tap(ask: Ask, matches: list[Match]) -> bool:
    hidden = any(permissions.must_show_themselves(match, ask.asker) for match in matches)
    return hidden and bool(ask.asker.admin)


def _tap_to_confirm() -> str:
    return gettext(
        "Tap to confirm. That shows me who you are, so that I can check that you are not "
        "playing. The group is not told."
    )


def _in_reach(ask: Ask) -> list[Match]:
    here = finding.open_here(ask)
    if matches := list(here.filter(topic=ask.topic)) or list(here):
        return matches
    raise Refused(Why.NO_MATCH)


def _label(match: Match) -> str:
    return f"{ICONS[match.game]} " + ", ".join(name_of(seat, 12) for seat in match.seated[:3])
