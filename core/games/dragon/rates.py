"""What a rate card sets in a duel. A classic duel takes only its stakes from the card."""

from dataclasses import replace

from core.games.dragon.rules.rulesets import CLASSIC, STANDARD
from core.games.dragon.rules.settings import Settings, preset
from core.models import RateVersion
from core.models.dragon_figures import levels_of

# Each figure's setting, by whether the game is quick. Dealt triples are what make it so.
_BOTH = ("card_rounds", "arena_rounds", "growth_cap")
SETTING_OF = {
    False: {f"full_{name}": name for name in _BOTH},
    True: {f"quick_{name}": name for name in (*_BOTH, "dealt")},
}
FIGURES = (*SETTING_OF[False], *SETTING_OF[True])


def duel_settings(
    version: RateVersion,
    rate: int | None = None,
    quick: bool = False,
    ruleset: int = STANDARD.number,
) -> Settings:
    base = preset(ruleset, quick=quick)
    if base.rules is not CLASSIC:
        shape = {name: getattr(version, figure) for figure, name in SETTING_OF[quick].items()}
        if quick:
            shape["dealt"] = levels_of(shape["dealt"])
        base = replace(base, **shape)
    return replace(base, rate=rate or version.default_rate, five_towers=version.five_towers)
