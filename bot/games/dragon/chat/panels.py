"""Getting to one's own hand."""

from dataclasses import replace

from django.utils.translation import gettext

from bot.games.dragon.chat.handlers import (
    DRAGON,
    no_panel_in_group,
    open_own_panel,
    own_duel,
    own_duels,
)
from bot.games.dragon.chat.screens import hand_screen, hand_text
from bot.messages import tracking
from bot.models import Place
from bot.routing import match_lookup
from bot.routing.interaction import Interaction
from bot.routing.seat import seated
from bot.ui.screen import Holds
from core.games.dragon.verdict import goal
from core.games.registry import view_of
from core.models import Match, PanelPlace, Status
from core.people import players
from core.refusals import Refused, Why


def open_chosen_panels(match: Match) -> None:
    """Those who play in private chat find their hand there as the duel starts."""
    if match.game == DRAGON and match.status == Status.LIVE and not match.venue.is_solo:
        for seat in match.seated:
            if seat.player and seat.player.panel_place == PanelPlace.PRIVATE:
                tracking.open_panel(match, seat, Place.PRIVATE)


def my_turn(interaction: Interaction) -> None:
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        open_own_panel(interaction, match, seat)


def peek(interaction: Interaction) -> None:
    """Works wherever a tap does, even for a player who has blocked the bot."""
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        interaction.tell(hand_text(view_of(match, seat.number)), alert=True)


def tell_goal(interaction: Interaction) -> None:
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, _):
        interaction.tell(goal(view_of(match).rules.has_seals), alert=True)


def typed_hand(interaction: Interaction) -> None:
    if interaction.private:
        matches = list(own_duels(interaction))
        if not matches:
            raise Refused(Why.NO_MATCH)
        match_lookup.require_few(matches)
        for match in matches:
            open_in_private(interaction, match.pk, chosen=False)
        return
    with seated(interaction, own_duel(interaction), DRAGON) as (match, _):
        interaction.reply(
            replace(hand_screen(interaction.bot_name, match.pk), holds=Holds(match.pk))
        )


def bring_hands(interaction: Interaction) -> bool:
    """Whether the player has any, in duels under way against people."""
    seated_in = Match.objects.filter(
        seats__player__telegram_id=interaction.user.id, seats__left=False
    )
    duels = seated_in.filter(game=DRAGON, status=Status.LIVE, group__private=False)
    for match in duels.order_by("pk"):
        open_in_private(interaction, match.pk, chosen=False)
    return bool(interaction.matches_touched)


def follow_link(interaction: Interaction, chosen: bool) -> None:
    open_in_private(interaction, interaction.number(0), chosen)


def open_in_private(interaction: Interaction, match_id: int, chosen: bool) -> None:
    """The link names only the match, so one that is passed on shows no one else's hand."""
    with seated(interaction, interaction.touch(match_id), DRAGON) as (match, seat):
        if match.venue.is_solo:
            tracking.repost(match.tracked_messages.all())
            return
        tracking.open_panel(match, seat, Place.PRIVATE)
        if chosen:
            players.choose_panel_place(interaction.player, PanelPlace.PRIVATE)


def play_in_group(interaction: Interaction) -> None:
    players.choose_panel_place(interaction.player, PanelPlace.GROUP)
    match = Match.objects.filter(pk=interaction.number(0)).first()
    if match and (seat := match.seat_of(interaction.user.id)) and no_panel_in_group(match, seat):
        text = gettext("Telegram cannot show your hand in that group just now, so it stays here.")
    else:
        text = gettext("From now on, My turn opens your hand in the group, where Telegram allows.")
    interaction.tell(text, alert=True)
