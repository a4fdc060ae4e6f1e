"""Getting to the board, and to one's own hand."""

from dataclasses import replace

from django.utils.translation import gettext

from bot import lacks, letters, posts
from bot.handlers import finding
from bot.handlers.ask import Answer, Ask
from bot.handlers.dragon import own_duel, own_duels
from bot.handlers.turn import seated
from bot.models import Place, Post
from bot.screens.dragon import hand_link, hand_screen, hand_text
from bot.screens.screen import Holds, Screen
from bot.screens.text import fill
from core.models import GameName, Match, PanelPlace, Seat, Status
from core.services import lobby, players
from core.services.refusals import Refused, Why

DRAGON = GameName.DRAGON


def sit_down(ask: Ask, match_id: int, luck: str) -> None:
    match = lobby.join(ask.touch(match_id), ask.player, luck, ask.member)
    open_chosen_panels(match)
    if ask.tap_id:
        late = match.status == Status.LIVE and match.game != DRAGON
        ask.tell(gettext("You play from the next round.") if late else gettext("You have a seat."))


def open_chosen_panels(match: Match) -> None:
    """Those who play in private chat find their hand there as the duel starts."""
    if match.game == DRAGON and match.status == Status.LIVE and not match.group.private:
        for seat in match.seated:
            if seat.player and seat.player.panel_place == PanelPlace.PRIVATE:
                posts.open_panel(match, seat, Place.PRIVATE)


def board(ask: Ask) -> None:
    here = finding.open_here(ask)
    own = [] if ask.anonymous else list(finding.own(ask, here))
    matches = own or list(here.filter(topic=ask.topic)[:3]) or list(here[:1])
    if not matches and ask.private:
        typed_hand(ask)
        return
    if not matches:
        raise Refused(Why.NO_MATCH)
    for match in matches:
        # Photos may have been allowed again.
        posts.repost(match.posts.filter(place=Place.BOARD), text_only=False)
        ask.touch(match.pk)
        if pinned := next((p for p in match.posts.filter(place=Place.BOARD) if p.pinned), None):
            _point_to(pinned)
    if any(match.unreachable_since and match.topic != ask.topic for match in matches):
        ask.tell(gettext("That match is paused until its topic is opened again."))


def _point_to(board: Post) -> None:
    text = fill(gettext("📌 The board stays where it was pinned. Tap the quote to go there."))
    pointer = Screen(text, holds=Holds(board.match_id, board.match.turn + 1))
    letters.write(board.chat_id, pointer, topic=board.match.topic, reply_to=board.message_id)


def my_turn(ask: Ask) -> None:
    with seated(ask, finding.tapped(ask), DRAGON) as (match, seat):
        prefers_private = seat.player and seat.player.panel_place == PanelPlace.PRIVATE
        if prefers_private or _no_panel_in_group(match, seat):
            ask.answer = Answer(url=hand_link(ask.bot_name, match.pk, chosen=False))
        else:
            posts.open_panel(match, seat, Place.EPHEMERAL, ask.tap_id)
            ask.opens_panel = True


def _no_panel_in_group(match: Match, seat: Seat) -> bool:
    whole_group = lacks.known(lacks.ephemerals_in(match.group.chat_id or 0))
    return whole_group or lacks.known(lacks.ephemerals_for(seat.pk))


def peek(ask: Ask) -> None:
    """Works wherever a tap does, even for a player who has blocked the bot."""
    with seated(ask, finding.tapped(ask), DRAGON) as (match, seat):
        ask.tell(hand_text(match.view(seat.number)), alert=True)


def typed_hand(ask: Ask) -> None:
    if ask.private:
        matches = list(own_duels(ask))
        if not matches:
            raise Refused(Why.NO_MATCH)
        for match in matches:
            open_in_private(ask, match.pk, chosen=False)
        return
    with seated(ask, own_duel(ask), DRAGON) as (match, _):
        ask.reply(replace(hand_screen(ask.bot_name, match.pk), holds=Holds(match.pk)))


def bring_hands(ask: Ask) -> bool:
    """Whether the player has any, in duels under way in groups."""
    seated_in = Match.objects.filter(seats__player__telegram_id=ask.user.id, seats__left=False)
    duels = seated_in.filter(game=DRAGON, status=Status.LIVE, group__chat_id__lt=0)
    for match in duels.order_by("pk"):
        open_in_private(ask, match.pk, chosen=False)
    return bool(ask.matches_touched)


def open_in_private(ask: Ask, match_id: int, chosen: bool) -> None:
    """The link names only the match, so one that is passed on shows no one else's hand."""
    with seated(ask, ask.touch(match_id), DRAGON) as (match, seat):
        if match.group.private:
            posts.repost(match.posts.all())
            return
        posts.open_panel(match, seat, Place.PRIVATE)
        if chosen:
            players.choose_panel_place(ask.player, PanelPlace.PRIVATE)


def play_in_group(ask: Ask) -> None:
    players.choose_panel_place(ask.player, PanelPlace.GROUP)
    match = Match.objects.filter(pk=ask.number(0)).first()
    if match and (seat := match.seat_of(ask.user.id)) and _no_panel_in_group(match, seat):
        text = gettext("Telegram cannot show your hand in that group just now, so it stays here.")
    else:
        text = gettext("From now on, My turn opens your hand in the group, where Telegram allows.")
    ask.tell(text, alert=True)
