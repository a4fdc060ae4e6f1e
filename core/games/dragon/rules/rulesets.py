"""Every point on which the rule sets differ. Matches and records name one by its number."""

from collections.abc import Mapping
from math import inf

from core.games.dragon.rules.arena import GATES, TOWERS, Arena, Dragon, Side, Square, holder
from core.games.dragon.rules.cards import COPIES, Cards, in_order
from core.games.dragon.rules.elements import Element

Seals = frozenset[Element]


class RuleSet:
    """Rule set 2. Another rule set overrides only what differs."""

    number = 2
    setting_names: tuple[str, ...] = (
        "ruleset",
        "rate",
        "dealt",
        "card_rounds",
        "arena_rounds",
        "growth_cap",
        "five_towers",
    )
    has_seals = True
    has_calls = True
    # Giving up in the first round costs nothing, and so does sitting out one's first turn.
    has_aborts = True
    lowest_level_reborn = 1

    def towers(self, arena: Arena, seals: Seals, side: Side) -> Seals:
        """The towers that count for a side, by their elements."""
        return seals

    def growth_limit(self, growth_cap: int) -> float:
        return growth_cap

    def shelters(self, square: Square, dragon: Dragon) -> bool:
        return square in GATES[dragon.side]

    def calls(self, hand: Cards, discarded: Cards) -> Cards:
        """The discards that complete a pair in the hand."""
        if not self.has_calls:
            return ()
        return in_order(card for card in discarded if hand.count(card) == COPIES - 1)

    def counts_early(self, sides_with_dragons: int) -> bool:
        """Whether the match is counted at once, if no more cards are to come."""
        return sides_with_dragons == 0


class Classic(RuleSet):
    number = 1
    setting_names = ("rate", "top_level", "arena_rounds", "five_towers")
    has_seals = False
    has_calls = False
    has_aborts = False
    lowest_level_reborn = 2

    def towers(self, arena: Arena, seals: Seals, side: Side) -> Seals:
        return frozenset(TOWERS[tower] for tower in TOWERS if holder(arena, tower) is side)

    def growth_limit(self, growth_cap: int) -> float:
        return inf

    def shelters(self, square: Square, dragon: Dragon) -> bool:
        return False

    def counts_early(self, sides_with_dragons: int) -> bool:
        return sides_with_dragons < len(Side)


CLASSIC, STANDARD = Classic(), RuleSet()
RULE_SETS: Mapping[int, RuleSet] = {each.number: each for each in (CLASSIC, STANDARD)}
