"""A duel as JSON. Live matches are stored in this form, so it may only gain optional keys."""

from collections.abc import Iterable

from core.games.dragon.rules.arena import Dragon, Side
from core.games.dragon.rules.cards import CARDS, Cards, written_names
from core.games.dragon.rules.elements import ELEMENTS, Element
from core.games.dragon.rules.state import Duel, March, Settings, Step
from core.games.protocol import Json, Outcome


def dump(duel: Duel) -> Json:
    saved = {
        "settings": duel.settings.to_json(),
        "south": duel.south,
        "arena": {
            square: [dragon.side.value, dragon.element.value, dragon.level]
            for square, dragon in duel.arena.items()
        },
        "piles": [written_names(pile) for pile in duel.piles],
        "summoned": written_names(duel.summoned),
        "round": duel.round,
        "mover": duel.mover.value,
        "step": duel.step.value,
        "fresh_discard": duel.fresh_discard,
        "resting": sorted(duel.resting),
        "last_card_round": duel.last_card_round,
        "last_march": duel.last_march and str(duel.last_march),
        "outcome": duel.outcome and list(duel.outcome),
        "deck": written_names(duel.deck),
        "hands": [written_names(hand) for hand in duel.hands],
        "points": list(duel.points),
    }
    if duel.rules.has_seals:
        saved["seals"] = [[e.value for e in ELEMENTS if e in seals] for seals in duel.seals]
    if duel.shown:
        saved["shown"] = [written_names(cards) for cards in duel.shown]
    return saved


def load(saved: Json) -> Duel:
    south_seals, north_seals = saved.get("seals", ((), ()))
    return Duel(
        settings=Settings.from_json(saved["settings"]),
        south=saved["south"],
        # Sorted, because databases reorder keys and play must not depend on that.
        arena={
            square: Dragon(Side(side), Element(element), level)
            for square, (side, element, level) in sorted(saved["arena"].items())
        },
        piles=(_cards(saved["piles"][0]), _cards(saved["piles"][1])),
        summoned=_cards(saved["summoned"]),
        round=saved["round"],
        mover=Side(saved["mover"]),
        step=Step(saved["step"]),
        fresh_discard=saved["fresh_discard"],
        resting=frozenset(saved["resting"]),
        last_card_round=saved["last_card_round"],
        last_march=saved["last_march"] and March.parse(saved["last_march"]),
        outcome=saved["outcome"] and Outcome(*saved["outcome"]),
        deck=_cards(saved["deck"]),
        hands=(_cards(saved["hands"][0]), _cards(saved["hands"][1])),
        points=(saved["points"][0], saved["points"][1]),
        seals=(frozenset(map(Element, south_seals)), frozenset(map(Element, north_seals))),
        shown=(_cards(shown[0]), _cards(shown[1])) if (shown := saved.get("shown")) else None,
    )


def _cards(names: Iterable[str]) -> Cards:
    return tuple(CARDS[name] for name in names)
