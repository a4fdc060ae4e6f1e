"""A duel's commands and taps: moves, resigning and opening one's panel."""

import re
from collections import Counter

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from bot.games.dragon.chat.buttons import movable
from bot.games.dragon.chat.screens import (
    hand_link,
    resign_button,
    resign_buttons,
    resign_question,
    write_choice,
)
from bot.games.dragon.chat.words import deed, icon, why_not
from bot.games.dragon.resigning import cost_text
from bot.messages import capabilities, tracking
from bot.models import Place, TrackedMessage
from bot.routing import match_lookup
from bot.routing.interaction import Answer, Interaction
from bot.routing.seat import decision_seen, make_move, on_turn, seated
from bot.ui.refusals import UserError
from bot.ui.screen import Holds, Screen, digest
from bot.ui.text import fill, name_of
from core.db.prepared import update
from core.games.dragon.policy import POLICY
from core.games.dragon.rules.cards import Card
from core.games.dragon.rules.moves import DRAW, MARCH, PASS, RESIGN
from core.games.dragon.rules.state import March, Step, View
from core.games.registry import view_of
from core.models import Match, PanelPlace, Seat, Status
from core.refusals import Refused, Why

DRAGON = POLICY.name
MOST_PAGES = 99
# Two squares, with any dash, arrow or x between them.
_TYPED_MARCH = re.compile(r"([a-i][1-9])\s*(?:[-‐-―−ー~〜>→x×,]+|to)?\s*([a-i][1-9])")


def tapped_move(interaction: Interaction) -> None:
    word = interaction.word(3)
    # A card goes by its place among the legal moves.
    move = word if word == PASS or MARCH.fullmatch(word) else interaction.number(3)
    match_id, decision = match_lookup.tapped(interaction), decision_seen(interaction)
    match, seat, moves, before = make_move(interaction, match_id, DRAGON, decision, move)
    if interaction.word(2) == Place.EPHEMERAL:
        panel = {"match_id": match.pk, "place": Place.EPHEMERAL, "seat": seat.number}
        update(TrackedMessage, panel, tap_id=interaction.tap_id, tapped_at=timezone.now())
    if moves[0].move == DRAW and (drawn := _hand(match, seat) - _hand(before, seat)):
        interaction.tell(gettext("You drew %(card)s.") % {"card": icon(next(iter(drawn)))})
    else:
        interaction.tell(f"✓ {deed(moves[0].events[0])}")


def _hand(match: Match, seat: Seat) -> Counter[Card]:
    return Counter(view_of(match, seat.number).hand)


def typed_move(interaction: Interaction) -> None:
    typed = (
        None if interaction.verb == PASS else _TYPED_MARCH.fullmatch(" ".join(interaction.words))
    )
    if not typed and PASS not in (interaction.verb, " ".join(interaction.words)):
        raise UserError(gettext("Name two squares, from a1 to i9. Example: /move c1 c4"))
    with on_turn(interaction, own_duel(interaction), DRAGON) as (match, seat):
        view: View = view_of(match, seat.number)
        if view.step is not Step.ARENA:
            raise UserError(
                gettext("Play your cards first: /hand brings them up.")
                if interaction.private
                else gettext("Play your cards first: tap My turn on the board.")
            )
        march = typed and March(typed[1], typed[2], attack=typed[2] in view.arena)
        if march and (cause := why_not(view, march)):
            raise UserError(cause)
    make_move(interaction, match.pk, DRAGON, match.decision, str(march or PASS))


def own_duels(interaction: Interaction) -> QuerySet[Match]:
    """In a private chat, the player's duels in every group."""
    matches = (
        Match.objects.filter(status=Status.LIVE)
        if interaction.private
        else match_lookup.open_here(interaction)
    )
    if interaction.private:
        matches = match_lookup.only_quoted(interaction, matches)
    return match_lookup.own(interaction, matches.filter(game=DRAGON))


def own_duel(interaction: Interaction) -> int:
    duels = list(own_duels(interaction))
    waiting = [m for m in duels if m.seated[m.turn_seat or 0].player == interaction.player]
    others = match_lookup.open_here(interaction).filter(game=DRAGON)[:1]
    return match_lookup.the_one(
        interaction, waiting if interaction.verb in ("move", PASS) else [], duels, others
    )


def pick(interaction: Interaction) -> None:
    with on_turn(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        square, view = interaction.word(3), view_of(match)
        page = interaction.number(4) if interaction.word(4) else 0
        if page > MOST_PAGES or (
            square and (view.step is not Step.ARENA or square not in movable(view))
        ):
            raise Refused(Why.OLD_BUTTON)
        choice = {"chosen": write_choice(square, page), "chosen_at_decision": match.decision}
        tracking.redraw(
            _tracked(interaction, match, seat),
            **choice,
            tap_id=interaction.tap_id,
            tapped_at=timezone.now(),
        )


def ask_to_resign(interaction: Interaction) -> None:
    """In the player's own panel, so that the opponent never learns of a second thought."""
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        in_public = interaction.word(1) == Place.BOARD and not match.venue.is_solo
        if in_public and not open_own_panel(interaction, match, seat):
            tracking.open_panel(match, seat, Place.PRIVATE)
        own = match.tracked_messages.filter(seat=seat.number)
        tracking.redraw(own, resigning=seat.number, resigning_at_turn=match.turn)


def typed_resign(interaction: Interaction) -> None:
    confirm_resigning(interaction, own_duel(interaction))


def confirm_resigning(interaction: Interaction, match_id: int) -> None:
    with seated(interaction, match_id, DRAGON) as (match, seat):
        if interaction.tap_id:
            raise Refused(Why.ALREADY_STARTED)
        interaction.reply(_question(interaction, match, seat))


def _question(interaction: Interaction, match: Match, seat: Seat) -> Screen:
    if interaction.private:
        names = [name_of(each) for each in match.seated]
        text = resign_question(match, seat.number, names)
        buttons = resign_buttons(match.pk, seat.number, names, "", _cost_mark(match, seat))
    else:
        # Only a tap lets the bot show a group's member something that no one else sees.
        text = fill(gettext("Tap Resign, and I will ask you in private."))
        buttons = [[resign_button(match.pk, Place.BOARD)]]
    # Like the question on a board, it outlasts the opponent's quick move, but not the next.
    return Screen(text, buttons, holds=Holds(match.pk, match.turn + 1))


def _cost_mark(match: Match, seat: Seat) -> str:
    """A question in a message of its own is not redrawn, so its button names the cost it told."""
    return digest(cost_text(match, seat.number))[:8]


def keep_playing(interaction: Interaction) -> None:
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        _check_asked(interaction, seat)
        tracking.redraw(match.tracked_messages.filter(resigning=seat.number), resigning=None)
    if not interaction.word(2):
        with interaction.chat_language():
            interaction.show(Screen(fill(gettext("%(name)s plays on."), name=name_of(seat))))


def resign(interaction: Interaction) -> None:
    with seated(interaction, match_lookup.tapped(interaction), DRAGON) as (match, seat):
        _check_asked(interaction, seat)
        if interaction.word(2) and interaction.word(2) != _cost_mark(match, seat):
            interaction.tell(gettext("The cost has changed. Read it again before you resign."))
            interaction.show(_question(interaction, match, seat))
            return
    make_move(interaction, match.pk, DRAGON, None, RESIGN)
    interaction.tell(gettext("You resigned."))


def _check_asked(interaction: Interaction, seat: Seat) -> None:
    if interaction.number(1) != seat.number:
        raise UserError(gettext("That question is for the other player."))


def _tracked(interaction: Interaction, match: Match, seat: Seat) -> QuerySet[TrackedMessage]:
    """The tracked message that carries the tapped button."""
    place = interaction.word(2)
    found = match.tracked_messages.filter(place=place)
    return found if place == Place.BOARD else found.filter(seat=seat.number)


def open_own_panel(interaction: Interaction, match: Match, seat: Seat) -> bool:
    """Whether it opens in the group. If not, the tap's answer leads to private chat."""
    prefers_private = seat.player and seat.player.panel_place == PanelPlace.PRIVATE
    if prefers_private or no_panel_in_group(match, seat):
        interaction.answer = Answer(url=hand_link(interaction.bot_name, match.pk, chosen=False))
        return False
    tracking.open_panel(match, seat, Place.EPHEMERAL, interaction.tap_id)
    interaction.opens_panel = True
    return True


def no_panel_in_group(match: Match, seat: Seat) -> bool:
    whole_group = capabilities.known(capabilities.ephemerals_in(match.group.chat_id or 0))
    return (
        not match.venue.has_board
        or whole_group
        or capabilities.known(capabilities.ephemerals_for(seat.pk))
    )
