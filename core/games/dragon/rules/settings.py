"""What a duel is played with: its rule set, its length and its stakes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from core.games.dragon.rules.cards import COPIES, HAND_SIZE, TOP_LEVEL
from core.games.dragon.rules.rulesets import CLASSIC, RULE_SETS, STANDARD, RuleSet
from core.games.protocol import BadSettings, Json, whole_number

CARD_ROUNDS = 60
MOST_DEALT = HAND_SIZE // COPIES


@dataclass(frozen=True)
class Settings:
    """The defaults are the classic full game. A rule set reads only the settings it names."""

    rate: int = 10
    top_level: int = TOP_LEVEL
    arena_rounds: int = 20
    five_towers: int = 2
    ruleset: int = CLASSIC.number
    # The levels of the ready triples in each opening hand.
    dealt: tuple[int, ...] = ()
    card_rounds: int = CARD_ROUNDS
    growth_cap: int = 5

    @property
    def rules(self) -> RuleSet:
        return RULE_SETS[self.ruleset]

    @property
    def is_quick(self) -> bool:
        """A quick game brings dragons out sooner, by dealing triples or by a smaller deck."""
        return bool(self.dealt) or self.top_level < TOP_LEVEL

    @classmethod
    def from_json(cls, settings: Mapping[str, Any]) -> Self:
        rules = RULE_SETS[_checked("ruleset", settings.get("ruleset", CLASSIC.number))]
        return cls(**{name: _checked(name, settings.get(name)) for name in rules.setting_names})

    def to_json(self) -> Json:
        values = vars(self) | {"dealt": list(self.dealt)}
        return {name: values[name] for name in self.rules.setting_names}


def _checked(name: str, value: object) -> Any:
    match name:
        case "ruleset":
            return whole_number(name, value, min(RULE_SETS), max(RULE_SETS))
        case "top_level":
            # One level would not fill both hands.
            return whole_number(name, value, 2, TOP_LEVEL)
        case "dealt":
            return _dealt(value)
        case _:
            return whole_number(name, value, 1)


def _dealt(value: object) -> tuple[int, ...]:
    if isinstance(value, list) and len(value) <= MOST_DEALT:
        levels = tuple(whole_number("each level in dealt", each, 1, TOP_LEVEL) for each in value)
        if len(set(levels)) == len(levels):
            return levels
    raise BadSettings(f"dealt must be a list of up to {MOST_DEALT} different levels")


CLASSIC_FULL = Settings()
CLASSIC_QUICK = QUICK = Settings(top_level=3, arena_rounds=15)
STANDARD_FULL = Settings(ruleset=STANDARD.number, card_rounds=40, arena_rounds=12)
STANDARD_QUICK = Settings(ruleset=STANDARD.number, dealt=(5, 4, 3), card_rounds=18, arena_rounds=8)


def preset(ruleset: int, *, quick: bool = False) -> Settings:
    presets = (CLASSIC_FULL, CLASSIC_QUICK, STANDARD_FULL, STANDARD_QUICK)
    return {(each.ruleset, each.is_quick): each for each in presets}[ruleset, quick]
