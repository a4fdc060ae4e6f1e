"""A turn's buttons, laid out so that a phone cuts no label short."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby

from django.utils.translation import gettext

from bot.games.dragon.chat.effects import Worth, effect_of, march_label
from bot.games.dragon.chat.words import completes_triple, icon, move_text
from bot.ui.screen import Button, rows
from core.games.dragon.rules.arena import TOWER_OF, TOWERS, Side, Square, distance
from core.games.dragon.rules.cards import CARDS
from core.games.dragon.rules.moves import PASS, legal_marches, legal_moves, marches, ready
from core.games.dragon.rules.state import March, Step, View

# A row on a phone 390 px wide, and a button's own padding, in average letters.
ROW_WIDTH = 45
PADDING = 1.5
# Telegram's limit.
MOST_IN_A_ROW = 8

# With more than this under it, the arena does not fit a phone's screen.
PANEL_ROWS = 6

Rows = list[list[Button]]


@lru_cache(maxsize=1024)
def label_width(label: str) -> float:
    return sum(map(_letter_width, label))


def _letter_width(letter: str) -> float:
    category = unicodedata.category(letter)
    if category == "Mn":
        return 0
    if category == "So":
        return 2.4
    if letter in " :!il":
        return 0.5
    return 1.9 if unicodedata.east_asian_width(letter) in "WF" or letter == "→" else 1


def fitted(buttons: Iterable[Button]) -> list[list[Button]]:
    """In order, in as few rows as they fit. The buttons of a row are equally wide."""
    laid: list[list[Button]] = []
    for each in buttons:
        if laid and len(laid[-1]) < _abreast([*laid[-1], each]):
            laid[-1].append(each)
        else:
            laid.append([each])
    return laid


def evenly(buttons: list[Button]) -> list[list[Button]]:
    """For buttons of one kind, which look best in rows of one length."""
    return rows(buttons, _abreast(buttons)) if buttons else []


def _abreast(buttons: list[Button]) -> int:
    widest = max(label_width(each.label) for each in buttons) + PADDING
    return max(1, min(MOST_IN_A_ROW, int(ROW_WIDTH / widest)))


@dataclass(frozen=True)
class Controls:
    """How to make a button that plays a move, one that picks a dragon (or none), and one that
    turns to a page of the picked dragon's squares. With no `page`, all pages are shown at once.
    """

    move: Callable[[str, str], Button]
    pick: Callable[[str, Square], Button]
    page: Callable[[str, Square, int], Button] | None = None


def movable(view: View) -> list[Square]:
    return [square for square in ready(view) if marches(view.arena, square, view.rules)]


def turn_rows(view: View) -> int:
    """One row is kept for other buttons, and on the public board one for its taller picture."""
    return PANEL_ROWS - (2 if view.side is None else 1)


def turn_buttons(
    view: View, chosen: Square, controls: Controls, page: int = 0, height: int = PANEL_ROWS - 1
) -> Rows:
    """At most `height` rows. The last is for turning the page, going back or passing."""
    if view.step is not Step.ARENA:
        body, last = _cards(view, controls), []
    elif chosen:
        body, last = _squares(view, chosen, controls, height - 1), [_way_out(view, controls)]
    else:
        *body, last = _dragons(view, controls, height)

    if controls.page and len(body) + bool(last) > height:
        pages = [body[top : top + height - 1] for top in range(0, len(body), height - 1)]
        page %= len(pages)
        label = gettext("More (%(page)d/%(pages)d) ▶️") % {"page": page + 1, "pages": len(pages)}
        body, last = pages[page], [*last, controls.page(label, chosen, (page + 1) % len(pages))]
    return [*body, last] if last else body


def _cards(view: View, controls: Controls) -> Rows:
    moves = legal_moves(view)
    if view.step is Step.DRAW:
        options = {move: controls.move(move_text(view, move), move) for move in moves}
        triples = [options.pop(move) for move in moves if completes_triple(view, move)]
        return evenly(triples) + evenly(list(options.values()))
    summons: list[Button] = []
    singles: list[Button] = []
    sets: list[Button] = []
    for move in sorted(moves, key=lambda move: not completes_triple(view, move)):
        verb, name, *gate = move.split()
        card = CARDS[name]
        held = view.hand.count(card)
        if verb == "summon":
            summons.append(controls.move(f"🐉{icon(card)} {gate[0]}", move))
        elif verb == "take":
            mark = "✨" if completes_triple(view, move) else "✦" * held
            (sets if held else singles).append(controls.move(f"{icon(card)} {mark}".strip(), move))
        else:
            label = f"🗑{icon(card)}" + f"×{held}" * (held > 1)
            (sets if held > 1 else singles).append(controls.move(label, move))
    # The likelier choice comes first: a copy to take, or a single card to discard.
    if view.step is Step.REFILL:
        return evenly(sets) + evenly(singles)
    return evenly(summons) + fitted(singles + sets)


def _dragons(view: View, controls: Controls, height: int) -> Rows:
    """The best of every dragon's moves, as far as there is room above the dragons themselves."""
    # The mark tells these from the buttons above them, which move at once.
    picks = [controls.pick(f"{icon(view.arena[at])} {at} ›", at) for at in movable(view)]
    last = [_pass(view, controls)]
    dragons = [picks + last] if len(picks) < _abreast(picks + last) else [*evenly(picks), last]
    ranked = _ranked(view, legal_marches(view))
    room = max(0, height - len(dragons))
    best = _named(view, [march for march, worth in ranked if worth < Worth.FEED], controls)[:room]
    plain = [march for march, worth in ranked if worth is Worth.PLAIN]
    plain.sort(key=partial(_from_its_tower, view))
    spare = room - len(best)
    return best + _named(view, plain[: spare * MOST_IN_A_ROW], controls)[:spare] + dragons


def _from_its_tower(view: View, walk: March) -> tuple[bool, int]:
    """A tower still to be captured comes first."""
    element = view.arena[walk.start].element
    return element in view.towers(view.mover), distance(walk.end, TOWER_OF[element])


def _squares(view: View, chosen: Square, controls: Controls, height: int) -> Rows:
    ranked = _ranked(view, marches(view.arena, chosen, view.rules))
    laid = _named(view, [march for march, worth in ranked if worth < Worth.FEED], controls)
    plain = [march for march, worth in ranked if worth is Worth.PLAIN]
    # Play heads for the towers, so the squares near them get the first page.
    plain.sort(key=lambda march: min(distance(march.end, tower) for tower in TOWERS))
    while plain:
        room = height - len(laid) % height
        some, plain = plain[: room * MOST_IN_A_ROW], plain[room * MOST_IN_A_ROW :]
        laid += _as_on_the_board(view, some, controls, room)
    # Feeding an enemy is seldom meant, so it comes last.
    return laid + _named(view, [march for march, worth in ranked if worth is Worth.FEED], controls)


def _ranked(view: View, options: list[March]) -> list[tuple[March, Worth]]:
    return sorted(((each, effect_of(view, each).worth) for each in options), key=lambda x: x[1])


def _named(view: View, options: list[March], controls: Controls) -> Rows:
    return fitted(controls.move(march_label(view, march), str(march)) for march in options)


def _as_on_the_board(view: View, walks: list[March], controls: Controls, height: int) -> Rows:
    """The top of the picture first, and file a on the left. Ranks stay whole if there is room."""
    downward = 1 if view.side is Side.NORTH else -1
    walks = sorted(walks, key=lambda walk: (downward * int(walk.end[1]), walk.end))
    squares = [controls.move(walk.end, str(walk)) for walk in walks]
    laid: Rows = []
    for _, each in groupby(squares, key=lambda square: square.label[1]):
        rank = list(each)
        if laid and len(laid[-1]) + len(rank) <= MOST_IN_A_ROW:
            laid[-1] += rank
        else:
            laid += rows(rank, MOST_IN_A_ROW)
    return laid if len(laid) <= height else rows(squares, MOST_IN_A_ROW)


def _way_out(view: View, controls: Controls) -> Button:
    if view.side is not None and len(movable(view)) == 1:
        # A panel picks a lone dragon unasked, so there is nothing to go back to.
        return _pass(view, controls)
    return controls.pick(gettext("↩️ Back"), "")


def _pass(view: View, controls: Controls) -> Button:
    return controls.move(move_text(view, PASS), PASS)
