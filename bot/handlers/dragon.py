"""Playing a Dragon turn, and resigning."""

import re
from collections import Counter

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext

from bot import posts
from bot.handlers import finding
from bot.handlers.ask import Ask
from bot.handlers.turn import on_turn, seated
from bot.models import Place, Post
from bot.screens.dragon import resign_buttons
from bot.screens.dragon_buttons import movable
from bot.screens.dragon_words import deed, icon, move_text, why_not
from bot.screens.refusals import Objection
from bot.screens.screen import Holds, Screen
from bot.screens.text import fill, name_of
from core.games.dragon.computer import Level
from core.games.dragon.moves import DRAW, MARCH, PASS, RESIGN
from core.games.dragon.state import March, Step, View
from core.games.protocol import By
from core.models import GameName, Match, Seat, Status
from core.services import computer
from core.services.play import check_turn, play
from core.services.prepared import update
from core.services.refusals import Refused, Why

DRAGON = GameName.DRAGON
# Two squares, with any dash, arrow or x between them.
_TYPED_MARCH = re.compile(r"([a-i][1-9])\s*(?:[-‐-―−ー~〜>→x×,]+|to)?\s*([a-i][1-9])")


def tapped_move(ask: Ask) -> None:
    with on_turn(ask, finding.tapped(ask), DRAGON) as (match, seat):
        move = ask.word(3)
        if not (move == PASS or MARCH.fullmatch(move)):
            moves = match.engine.moves(match.position())
            if ask.number(3) >= len(moves):
                raise Refused(Why.OLD_BUTTON)
            move = moves[ask.number(3)]
        before: View = match.view(seat.number)
        made = play(match, seat, move, By.PLAYER)
        if ask.word(2) == Place.EPHEMERAL:
            panel = {"match_id": match.pk, "place": Place.EPHEMERAL, "seat": seat.number}
            update(Post, panel, tap_id=ask.tap_id, tapped_at=timezone.now())
    drawn = Counter(match.view(seat.number).hand) - Counter(before.hand)
    if move == DRAW and drawn:
        ask.tell(gettext("You drew %(card)s.") % {"card": icon(next(iter(drawn)))})
    else:
        ask.tell(f"✓ {deed(made[0].events[0])}")


def typed_move(ask: Ask) -> None:
    typed = None if ask.verb == PASS else _TYPED_MARCH.fullmatch(" ".join(ask.words))
    if not typed and PASS not in (ask.verb, " ".join(ask.words)):
        raise Objection(gettext("Name two squares, from a1 to i9. Example: /move c1 c4"))
    with on_turn(ask, own_duel(ask), DRAGON) as (match, seat):
        view: View = match.view(seat.number)
        if view.step is not Step.ARENA:
            raise Objection(
                gettext("Play your cards first: /hand brings them up.")
                if ask.private
                else gettext("Play your cards first: tap My turn on the board.")
            )
        march = typed and March(typed[1], typed[2], attack=typed[2] in view.arena)
        if march and (cause := why_not(view, march)):
            raise Objection(cause)
        play(match, seat, str(march or PASS), By.PLAYER)


def own_duels(ask: Ask) -> QuerySet[Match]:
    """In a private chat, the player's duels in every group."""
    matches = Match.objects.filter(status=Status.LIVE) if ask.private else finding.open_here(ask)
    if ask.private and ask.replied:
        matches = matches.filter(
            posts__chat_id=ask.chat_id, posts__message_id=ask.replied.message_id
        )
    return finding.own(ask, matches.filter(game=DRAGON))


def own_duel(ask: Ask) -> int:
    duels = list(own_duels(ask))
    waiting = [m for m in duels if m.seated[m.turn_seat or 0].player == ask.player]
    others = finding.open_here(ask).filter(game=DRAGON)[:1]
    return finding.the_one(ask, waiting if ask.verb in ("move", PASS) else [], duels, others)


def pick(ask: Ask) -> None:
    with on_turn(ask, finding.tapped(ask), DRAGON) as (match, seat):
        square, view = ask.word(3), match.view()
        if view.step is not Step.ARENA or (square and square not in movable(view)):
            raise Refused(Why.OLD_BUTTON)
        choice = {"chosen": square, "chosen_at_decision": match.decision}
        posts.redraw(_post(ask, match, seat), **choice, tap_id=ask.tap_id, tapped_at=timezone.now())


def hint(ask: Ask) -> None:
    # Read with no lock, which would be held for as long as the thinking takes.
    match = Match.objects.filter(pk=ask.number(0), game=DRAGON, status=Status.LIVE).first()
    if match is None:
        raise Refused(Why.MATCH_OVER)
    seat = match.seat_of(ask.user.id)
    if seat is None or not match.has_computer:
        raise Refused(Why.FRIENDLY_ONLY if seat else Why.NOT_SEATED)
    check_turn(match, seat, None)
    move = computer.best_move(match, seat, Level.NORMAL)
    ask.tell(f"💡 {move_text(match.view(seat.number), move)}", alert=True)


def ask_to_resign(ask: Ask) -> None:
    with seated(ask, finding.tapped(ask), DRAGON) as (match, seat):
        post = _post(ask, match, seat, place=ask.word(1))
        posts.redraw(post, resigning=seat.number, resigning_at_turn=match.turn)
    ask.tell(gettext("Resign this match? Confirm with the button below."))


def typed_resign(ask: Ask) -> None:
    confirm_resigning(ask, own_duel(ask))


def confirm_resigning(ask: Ask, match_id: int) -> None:
    with seated(ask, match_id, DRAGON) as (match, seat):
        if ask.tap_id:
            raise Refused(Why.ALREADY_STARTED)
        names = [name_of(each) for each in match.seated]
        question = fill(gettext("%(name)s, resign this match?"), name=names[seat.number])
        buttons = resign_buttons(match.pk, seat.number, names, place="")
        # Like the question on a board, it outlasts the opponent's quick move, but not the next.
        ask.reply(Screen(question, buttons, holds=Holds(match.pk, match.turn + 1)))


def keep_playing(ask: Ask) -> None:
    with seated(ask, finding.tapped(ask), DRAGON) as (match, seat):
        _check_asked(ask, seat)
        posts.redraw(match.posts.filter(resigning=seat.number), resigning=None)
    if not ask.word(2):
        with ask.chat_language():
            ask.show(Screen(fill(gettext("%(name)s plays on."), name=name_of(seat))))


def resign(ask: Ask) -> None:
    with seated(ask, finding.tapped(ask), DRAGON) as (match, seat):
        _check_asked(ask, seat)
        play(match, seat, RESIGN, By.PLAYER)
    ask.tell(gettext("You resigned."))


def _check_asked(ask: Ask, seat: Seat) -> None:
    if ask.number(1) != seat.number:
        raise Objection(gettext("That question is for the other player."))


def _post(ask: Ask, match: Match, seat: Seat, place: str | None = None) -> QuerySet[Post]:
    """The post that carries the tapped button."""
    place = ask.word(2) if place is None else place
    found = match.posts.filter(place=place)
    return found if place == Place.BOARD else found.filter(seat=seat.number)
