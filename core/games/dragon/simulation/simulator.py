"""Seating and playing a simulated duel."""

import random
from collections.abc import Mapping
from typing import Any

from core.games.dragon.game import DRAGON
from core.games.dragon.rules.rulesets import CLASSIC, RULE_SETS, STANDARD
from core.games.dragon.rules.settings import Settings, preset
from core.games.dragon.rules.state import Duel, Step
from core.games.dragon.simulation.players import DRAGON_PLAYERS, PLAYERS_BY_RULESET
from core.games.dragon.simulation.summary import DuelSummary
from core.games.echo import quoted
from core.games.simulator import BadSeries, Options, Series, Simulator, Summary

DEFAULT_PLAYERS = "easy,easy"


class DuelSimulator(Simulator):
    name = DRAGON.name
    newest_ruleset = STANDARD.number
    players = tuple(DRAGON_PLAYERS)

    def table(self, options: Options) -> tuple[Mapping[str, Any], tuple[str, ...]]:
        if options.seats is not None:
            raise BadSeries("--seats is for chinchirorin. Name Dragon's two seats with --players.")
        if options.ruleset not in RULE_SETS:
            raise BadSeries(f"--ruleset must be {' or '.join(map(str, RULE_SETS))}.")
        players = DEFAULT_PLAYERS if options.players is None else options.players
        settings = preset(options.ruleset, quick=options.quick)
        return settings.to_json(), _duellists(players, options.ruleset)

    def title(self, series: Series) -> str:
        settings = Settings.from_json(series.settings)
        game = f"rule set {settings.ruleset}, {_length(settings)} game"
        return f"Five Elements Dragon, {game}, {' against '.join(series.seats)}"

    def file_label(self, series: Series) -> str:
        settings = Settings.from_json(series.settings)
        rules = [] if settings.rules is CLASSIC else [f"rules{settings.ruleset}"]
        return "-".join([*rules, _length(settings), *series.seats])

    def move(self, state: Duel, player: str, rng: random.Random) -> str:
        return DRAGON_PLAYERS[player](state.view(state.mover), rng)

    def kind_of_decision(self, state: Duel) -> str:
        return "arena" if state.step is Step.ARENA else "cards"

    def summary(self, series: Series) -> Summary:
        return DuelSummary(series)


def _length(settings: Settings) -> str:
    return "quick" if settings.is_quick else "full"


def _duellists(players: str, ruleset: int) -> tuple[str, ...]:
    names = tuple(name.strip().lower() for name in players.split(","))
    if len(names) != DRAGON.max_seats:
        raise BadSeries("--players takes two names with a comma between, as in hard,normal.")
    known = PLAYERS_BY_RULESET[ruleset]
    for name in names:
        if name not in known:
            choice = f"Choose from {', '.join(known)} under rule set {ruleset}."
            raise BadSeries(f"No player {quoted(name)}. {choice}")
    return names
