"""The buttons of a Dragon turn. Only legal moves get one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.utils.translation import gettext

from bot.games.dragon.words import icon, landmark, march_text, move_text
from bot.ui.screen import Button, rows
from core.games.dragon.arena import RANKS, Square
from core.games.dragon.cards import CARDS
from core.games.dragon.moves import PASS, legal_moves, marches, ready
from core.games.dragon.state import Step, View

ROW_LIMIT = 8


@dataclass(frozen=True)
class Controls:
    """How to make a button that plays a move, and one that picks a dragon (or none)."""

    move: Callable[[str, str], Button]
    pick: Callable[[str, Square], Button]


def movable(view: View) -> list[Square]:
    return [square for square in ready(view) if marches(view.arena, square, view.rules)]


def turn_buttons(view: View, chosen: Square, controls: Controls) -> list[list[Button]]:
    if view.step is not Step.ARENA:
        return _cards(view, controls)
    return _squares(view, chosen, controls) if chosen else _dragons(view, controls)


def _cards(view: View, controls: Controls) -> list[list[Button]]:
    moves = legal_moves(view)
    if view.step is Step.DRAW:
        return rows((controls.move(move_text(view, move), move) for move in moves), 3)
    summons: list[Button] = []
    singles: list[Button] = []
    sets: list[Button] = []
    for move in moves:
        verb, name, *gate = move.split()
        card = CARDS[name]
        held = view.hand.count(card)
        if verb == "summon":
            summons.append(controls.move(f"🐉 {gate[0]}: {icon(card)}", move))
        elif verb == "take":
            label = f"{icon(card)} {'✦' * held}".strip()
            (sets if held else singles).append(controls.move(label, move))
        else:
            label = f"🗑 {icon(card)}" + f"×{held}" * (held > 1)
            (sets if held > 1 else singles).append(controls.move(label, move))
    # The likelier choice comes first: a copy to take, or a single card to discard.
    if view.step is Step.REFILL:
        return rows(sets, 4) + rows(singles, 6)
    return rows(summons, 3) + rows(singles, 5) + rows(sets, 4)


def _dragons(view: View, controls: Controls) -> list[list[Button]]:
    fighters, walkers = [], []
    for square in movable(view):
        label = f"{icon(view.arena[square])} {square}"
        if any(march.attack for march in marches(view.arena, square, view.rules)):
            fighters.append(controls.pick(f"{label} ⚔️", square))
        else:
            walkers.append(controls.pick(label, square))
    return [*rows(fighters + walkers, 3), [controls.move(move_text(view, PASS), PASS)]]


def _squares(view: View, chosen: Square, controls: Controls) -> list[list[Button]]:
    attacks, named = [], []
    ranks: dict[str, list[Button]] = {rank: [] for rank in reversed(RANKS)}
    for march in marches(view.arena, chosen, view.rules):
        option = controls.move(march_text(view, march), str(march))
        if march.attack:
            attacks.append(option)
        elif landmark(march.end, view.arena[chosen]):
            named.append(option)
        else:
            ranks[march.end[1]].append(option)
    last = [controls.pick(gettext("↩️ Back"), "")]
    if view.side is not None and movable(view) == [chosen]:
        # A panel picks a lone dragon unasked, so there is nothing to go back to.
        last = [controls.move(move_text(view, PASS), PASS)]
    return [*rows(attacks, 1), *rows(named, 2), *_as_on_the_board(ranks.values()), last]


def _as_on_the_board(ranks: Iterable[list[Button]]) -> list[list[Button]]:
    """North at the top and file a on the left. Short ranks share a row, to keep it low."""
    laid: list[list[Button]] = []
    for rank in ranks:
        if laid and len(laid[-1]) + len(rank) <= ROW_LIMIT:
            laid[-1] += rank
        else:
            laid += rows(rank, ROW_LIMIT)
    return laid
