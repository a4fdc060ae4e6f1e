"""All that surrounds the arena: the players' bars and piles, the round and the deck."""

from collections import Counter

from django.utils.translation import gettext, pgettext

from core.games.dragon.pictures import pieces
from core.games.dragon.pictures.layout import (
    ARENA_TOP,
    BAR_HEIGHT,
    BAR_TOP,
    BEATS_Y,
    FEEDS_Y,
    MARGIN,
    MARGIN_WIDTH,
    WIDTH,
)
from core.games.dragon.pictures.pieces import TONES, art
from core.games.dragon.pictures.wheel import BEATS, FEEDS
from core.games.dragon.rules.arena import Side
from core.games.dragon.rules.cards import Card, in_order
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.state import View
from core.pictures.canvas import Canvas
from core.pictures.palette import BRASS, COBALT, DUSK, GOLD, INK, IVORY, MIST, NIGHT, SLATE, STONE
from core.pictures.pen import LEFT, RIGHT, Pen

# A pile of more kinds than this is drawn with narrow cards, so that all 25 fit in one row.
ROOMY_PILE = 18


def name_bar(canvas: Canvas, view: View, side: Side, name: str, near: Side = Side.SOUTH) -> None:
    status = _status(view, side)
    ground, colour = (GOLD, INK) if status else (DUSK, IVORY)
    top = BAR_TOP[side ^ near]
    y = top + BAR_HEIGHT // 2
    canvas.block((0, top, WIDTH, top + BAR_HEIGHT), ground)
    canvas.stamp((40, y), pieces.crest, side, 27, ground=ground)
    canvas.write(name, (78, y), 40, colour, ground, 430, LEFT)
    if status:
        canvas.write(status, (668, y), 31, colour, ground, 150, RIGHT)
    towers = view.towers(side)
    for place, element in enumerate(ELEMENTS):
        if view.rules.has_seals:
            at = (704 + 52 * place, y)
            canvas.stamp(at, pieces.seal, element, element in towers, ground=ground)
        else:
            lit = element if element in towers else None
            canvas.stamp((736 + 47 * place, y), _tower_held, lit, bool(status), ground=ground)
    canvas.stamp((984, y), pieces.hand_symbol, colour, ground, ground=ground)
    canvas.write(str(view.hand_sizes[side]), (1046, y), 38, colour, ground)


def pile(canvas: Canvas, view: View, side: Side, near: Side = Side.SOUTH) -> None:
    """Sorted, with copies stacked: the rules never ask in what order a pile grew."""
    y = BAR_TOP[side ^ near] + BAR_HEIGHT + 44
    copies = Counter(in_order(view.piles[side]))
    if not copies:
        canvas.write(gettext("No discards"), (18, y), 30, SLATE, NIGHT, 600, LEFT)
    pitch = 58 if len(copies) <= ROOMY_PILE else 42
    for place, (card, count) in enumerate(copies.items()):
        x = 15 + pitch // 2 + pitch * place
        canvas.stamp((x, y), pieces.small_card, card, pitch - 4, ground=NIGHT)
        if side is not view.mover and card == _claimable(view):
            canvas.stamp((x, y), _claim_frame, pitch, ground=NIGHT)
        if count > 1:
            canvas.stamp((x, y + 48), _copies, count, ground=NIGHT)


def margin(canvas: Canvas, view: View) -> None:
    def write(text: str, y: int) -> None:
        canvas.write(text, (MARGIN, ARENA_TOP + y), 30, MIST, NIGHT, MARGIN_WIDTH)

    write(gettext("Round %(round)d") % {"round": view.round}, 16)
    if not view.outcome:
        # Exact once the cards are over; until then an empty deck may bring the end nearer.
        exact = view.last_round is not None
        left = str(view.rounds_left)
        canvas.write(left, (MARGIN, ARENA_TOP + 66), 60, GOLD if exact else IVORY, NIGHT)
        write(
            pgettext("under a number of rounds", "to play")
            if exact
            else pgettext("under a number of rounds", "left at most"),
            120,
        )
    canvas.stamp((MARGIN, ARENA_TOP + 238), pieces.deck, ground=NIGHT)
    canvas.write(str(view.deck_size), (MARGIN - 4, ARENA_TOP + 234), 50, IVORY, COBALT)
    for word, y, colour in ((gettext("feeds"), FEEDS_Y, FEEDS), (gettext("beats"), BEATS_Y, BEATS)):
        canvas.write(word, (MARGIN - 36, y - 2), 30, colour, NIGHT, 120, LEFT)
    if card := _claimable(view):
        label = pgettext("label of the card that may be claimed", "Claimable")
        canvas.write(label, (MARGIN, ARENA_TOP + 644), 30, GOLD, NIGHT, MARGIN_WIDTH)
        canvas.stamp((MARGIN, ARENA_TOP + 760), _offer_frame, ground=NIGHT)
        canvas.stamp((MARGIN, ARENA_TOP + 760), pieces.card_face, card, ground=INK)


def _claimable(view: View) -> Card | None:
    return None if view.outcome else view.claimable


def _status(view: View, side: Side) -> str:
    if view.outcome:
        return gettext("Winner") if view.outcome.winner == view.seat_of(side) else ""
    return gettext("To move") if side is view.mover else ""


def _tower_held(pen: Pen, element: Element | None, on_gold: bool) -> None:
    if element:
        pen.box(0, 0, 46, 54, 8, INK)
        pen.box(0, 0, 42, 50, 6, TONES[element].fill)
        pen.sprite(art("tower"), 0, 0, 38, TONES[element].on_fill)
    else:
        pen.disc(0, 0, 7, BRASS if on_gold else STONE)


def _copies(pen: Pen, count: int) -> None:
    pen.box(0, 0, 36, 26, 8, IVORY)
    pen.text(f"x{count}", 0, 0, 27, INK)


def _claim_frame(pen: Pen, pitch: int) -> None:
    pen.frame(pitch + 4, 84, 10, 5, IVORY)


def _offer_frame(pen: Pen) -> None:
    pen.frame(pieces.CARD_WIDTH + 16, pieces.CARD_HEIGHT + 16, 18, 5, IVORY)
