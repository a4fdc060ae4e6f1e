"""Sitting down, getting up, and starting."""

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.messages import tracking
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.ui.table_buttons import is_quick, offer_screen
from core.games.registry import POLICIES, policy_of
from core.matches import lobby, rematches
from core.models import Match, Status
from core.refusals import Refused, Why


def join(interaction: Interaction) -> None:
    if interaction.tap_id:
        match = match_lookup.tapped_here(interaction)
        if interaction.word(1) == "stay" and not match.seat_of(interaction.user.id):
            raise Refused(Why.NOT_SEATED)
        if match.status == Status.LOBBY:
            lobby.require_length(match, is_quick(interaction.word(1)))
        match_id = match.pk
    else:
        here = match_lookup.open_here(interaction)
        left = here.filter(seats__player=interaction.player, seats__left=True)
        leaving = [match for match in left if lobby.may_stay(match, interaction.player)]
        free = here.exclude(seats__player=interaction.player)
        tables = [m for m in free if policy_of(m.game).drop_in]
        lobbies = [
            m
            for m in free.filter(status=Status.LOBBY)
            if m.challenged in (None, interaction.player)
        ]
        # Failing those, the newest says why there is no seat.
        seats = _with_room(lobbies) or _with_room(tables)
        match_id = match_lookup.the_one(interaction, [*leaving, *seats], tables[:1], here[:1])
    sit_down(interaction, match_id, interaction.text or interaction.luck)


def _with_room(matches: list[Match]) -> list[Match]:
    return [match for match in matches if not rematches.overflows(match)]


def leave(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped(interaction)
    else:
        here = match_lookup.open_here(interaction)
        challenges = here.filter(status=Status.LOBBY, challenged=interaction.player)
        own = [*match_lookup.own(interaction, here), *match_lookup.own_direct(interaction)]
        match_id = match_lookup.the_one(interaction, own, challenges, here[:1])
    get_up(interaction, match_id)


def get_up(interaction: Interaction, match_id: int) -> None:
    live = Match.objects.filter(pk=match_id, status=Status.LIVE).values_list("game", flat=True)
    # Leaving a duel is resigning it, which no late tap on a lobby's button should do.
    if any(FRONTENDS[game].confirm_quitting(interaction, match_id) for game in live):
        return
    match = lobby.leave(match_id, interaction.user.id)
    if interaction.tap_id:
        seat = match.seat_of(interaction.user.id)
        waits = match.status == Status.LIVE and seat and match.queued_by(seat.number)
        later = gettext("You leave when this round ends. Until then you can take it back.")
        interaction.tell(later if waits else gettext("You left."))
    elif not match.venue.has_board:
        tracking.repost(match.tracked_messages.filter(chat_id=interaction.chat_id))


def go(interaction: Interaction) -> None:
    if interaction.tap_id:
        match_id = match_lookup.tapped_here(interaction).pk
    else:
        here = match_lookup.open_here(interaction)
        lobbies = here.filter(status=Status.LOBBY)
        opened = lobbies.filter(opener=interaction.player)
        by_hand = [game for game, policy in POLICIES.items() if not policy.starts_when_full]
        own = opened.filter(game__in=by_hand)
        others = lobbies.filter(game__in=by_hand) if interaction.admin else lobbies.none()
        match_id = match_lookup.the_one(interaction, own, opened, others, lobbies[:1], here[:1])
    note_start(lobby.go(match_id, interaction.user.id, interaction.asker.admin))


def switch_length(interaction: Interaction) -> None:
    invitation = match_lookup.own_direct(interaction).filter(pk=match_lookup.tapped(interaction))
    match = invitation.first() or match_lookup.tapped_here(interaction)
    lobby.set_length(match.pk, interaction.user.id, quick=interaction.word(1) == "quick")


def add_computer(interaction: Interaction) -> None:
    lobby.add_computer(match_lookup.tapped(interaction), interaction.user.id)
    interaction.tell(gettext("With a computer at the table, no points move."))


def remove_computer(interaction: Interaction) -> None:
    lobby.remove_computer(match_lookup.tapped(interaction), interaction.user.id)


def sit_down(interaction: Interaction, match_id: int, luck: str) -> None:
    if lobby.stay(interaction.touch(match_id), interaction.player, interaction.member):
        interaction.tell(gettext("You stay at the table."))
        return
    try:
        match = lobby.join(match_id, interaction.player, luck, interaction.member)
    except Refused as refusal:
        if refusal.why != Why.TABLE_FULL:
            raise
        if not rematches.overflows(full := Match.objects.get(pk=match_id)):
            raise
        _offer_second_table(interaction, full)
        return
    late = match.status == Status.LIVE and policy_of(match.game).drop_in
    if not late:
        note_start(match)
    if interaction.tap_id:
        interaction.tell(
            gettext("You play from the next round.") if late else gettext("You have a seat.")
        )


def _offer_second_table(interaction: Interaction, full: Match) -> None:
    if interaction.tap_id:
        # The board has the button.
        interaction.tell(offer_screen(full).text, alert=True)
    else:
        interaction.reply(offer_screen(full))


def note_start(match: Match) -> None:
    """For what was a lobby a moment ago."""
    if match.status == Status.LIVE:
        FRONTENDS[match.game].started(match)
