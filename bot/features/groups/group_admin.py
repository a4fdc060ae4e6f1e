"""Cancelling a match and removing a player."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.utils.translation import gettext

from bot.features.lobby.seats import get_up
from bot.routing import match_lookup, people
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.screen import Holds, Screen, button, rows
from bot.ui.text import fill, name_of, names_of
from core.games.registry import presentation_of
from core.matches import permissions
from core.models import Match, Seat, Status
from core.moderation import group_admin
from core.refusals import Refused, Why

OFFERED_FOR = timedelta(minutes=10)


def cancel(interaction: Interaction) -> None:
    if not interaction.tap_id and (match_id := _direct_one_meant(interaction)):
        get_up(interaction, match_id)
        return
    chosen = interaction.taps_a_choice
    matches = [match_lookup.tapped_here(interaction)] if chosen else _in_reach(interaction)
    if not interaction.asker.admin:
        own = [
            m for m in matches if permissions.is_theirs_to_cancel(m, interaction.asker.telegram_id)
        ]
        matches = own or matches[:1]
    from_menu = bool(interaction.tap_id) and not chosen
    if from_menu and not permissions.is_theirs_to_cancel(matches[0], interaction.user.id):
        permissions.require_admin(interaction.asker.admin)
    if len(matches) > 1 or from_menu or _needs_a_tap(interaction, matches):
        among = [seat for match in matches[:20] for seat in match.seated[:3]]
        labels = {match.pk: _label(match, among) for match in matches[:20]}
        repeats = Counter(labels.values())
        options = [
            [button(f"#{pk} " * (repeats[label] > 1) + label, "cancel", pk)]
            for pk, label in labels.items()
        ]
        question = gettext("Which one should I cancel?")
        text = fill(question if len(matches) > 1 else _tap_to_confirm())
        interaction.reply(Screen(text, options, holds=_holds({match.pk for match in matches})))
        return
    match = group_admin.cancel(interaction.touch(matches[0].pk), interaction.asker)
    if interaction.tap_id:
        with interaction.chat_language():
            interaction.show(Screen(fill(gettext("Cancelled: %(match)s"), match=_label(match))))


def _direct_one_meant(interaction: Interaction) -> int | None:
    """A search or an invitation is called off. A duel can only be resigned, which asks first."""
    direct, here = match_lookup.own_direct(interaction), match_lookup.open_here(interaction)
    if offers := direct.filter(status=Status.LOBBY):
        return match_lookup.the_one(interaction, [*offers, *here])
    return match_lookup.the_one(interaction, direct) if direct and not here else None


def remove(interaction: Interaction) -> None:
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    if interaction.taps_a_choice:
        match = match_lookup.tapped_here(interaction)
        seats = [seat for seat in match.seated if seat.pk == interaction.number(1)]
    else:
        seats = [
            s for match in _in_reach(interaction) for s in match.seated if s.player and not s.left
        ]
        named = people.take_named(interaction)
        if named is None:
            _offer(interaction, seats, gettext("Whom should I remove?"))
            return
        seats = [seat for seat in seats if seat.player == named]
    if not seats:
        raise UserError(gettext("That person has no seat here."))
    if len({seat.match.game for seat in seats}) < len(seats):
        _offer(interaction, seats, gettext("From which match?"))
        return
    if _needs_a_tap(interaction, [seat.match for seat in seats]):
        _offer(interaction, seats, _tap_to_confirm())
        return
    by = None if interaction.anonymous else interaction.player
    for seat in seats:
        telegram_id = (seat.player and seat.player.telegram_id) or 0
        group_admin.remove(
            interaction.touch(seat.match_id), telegram_id, by, interaction.asker.admin
        )
    with interaction.chat_language():
        interaction.show(
            Screen(fill(gettext("An admin has removed %(name)s."), name=name_of(seats[0])))
        )


def _offer(interaction: Interaction, seats: list[Seat], question: str) -> None:
    named = zip(seats[:60], names_of(seats, 20), strict=False)
    labels = {seat: f"{presentation_of(seat.match.game).icon} {name}" for seat, name in named}
    repeats = Counter(labels.values())
    labels |= {s: _with_match(s, label, seats) for s, label in labels.items() if repeats[label] > 1}
    options = (button(label, "remove", seat.match_id, seat.pk) for seat, label in labels.items())
    holds = _holds({seat.match_id for seat in seats})
    interaction.reply(Screen(fill(question), rows(options, 2), holds=holds))


def _with_match(seat: Seat, label: str, among: Sequence[Seat]) -> str:
    """The match's number comes first, since after a name it would read as a namesake's."""
    others = (name_of(each, 8, [*among, seat]) for each in seat.match.seated if each != seat)
    return f"#{seat.match_id} {label} · {', '.join(others)}"


def _holds(match_ids: set[int]) -> Holds:
    return Holds(min(match_ids) if len(match_ids) == 1 else None, at_most=OFFERED_FOR)


def _needs_a_tap(interaction: Interaction, matches: list[Match]) -> bool:
    hidden = any(permissions.must_show_themselves(match, interaction.asker) for match in matches)
    return hidden and bool(interaction.asker.admin)


def _tap_to_confirm() -> str:
    return gettext(
        "Tap to confirm. That shows me who you are, so that I can check that you are not "
        "playing. The group is not told."
    )


def _in_reach(interaction: Interaction) -> list[Match]:
    here = match_lookup.open_here(interaction)
    if matches := list(here.filter(topic=interaction.topic)) or list(here):
        return matches
    raise Refused(Why.NO_MATCH)


def _label(match: Match, among: Sequence[Seat] = ()) -> str:
    return f"{presentation_of(match.game).icon} " + ", ".join(
        name_of(seat, 12, among) for seat in match.seated[:3]
    )
