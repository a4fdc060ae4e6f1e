"""Five Elements Dragon, for staff."""

from core.games.dragon.rates import FIGURES, SETTING_OF, duel_settings
from core.games.dragon.rules.rulesets import CLASSIC
from core.games.dragon.rules.settings import Settings
from core.games.protocol import By
from core.games.staff_view import WORST_AT_HIGHEST, WORST_ROUND, Effects, StaffView
from core.models import Match, Move, RateVersion

LONGEST = (
    "The longest Dragon duel",
    "In rounds. An outright win or an empty deck end it sooner.",
)
READY = ("Dragons that a duellist is dealt", "By level, as ready triples.")
GROWTH = ("The level to which towers raise a dragon", "Fusion and feeding go beyond it.")


class DuelStaffView(StaffView):
    short_title = "Dragon"
    figures = (*FIGURES, "five_towers")
    figures_note = (
        "An ordinary win pays the rate once. Cards are played in the card rounds, and the count "
        "comes after the arena rounds. Towers raise a dragon up to the growth cap. A quick game "
        "deals each hand a ready triple of each level listed. Classic duels use only Five towers."
    )

    def figures_in(self, match: Match) -> tuple[str, ...]:
        settings = Settings.from_json(match.rules)
        shaping = () if settings.rules is CLASSIC else SETTING_OF[settings.is_quick]
        return ("five_towers", *shaping)

    def effects(self, version: RateVersion) -> Effects:
        rates = {WORST_ROUND: version.default_rate, WORST_AT_HIGHEST: version.highest_rate}
        games = {
            name: duel_settings(version, quick=quick)
            for name, quick in (("Full game", False), ("Quick game", True))
        }
        costs: Effects = {
            heading: {"The loser of a Dragon duel": f"{version.five_towers * rate:,}"}
            for heading, rate in rates.items()
        }
        return costs | {
            LONGEST: {name: str(g.card_rounds + g.arena_rounds) for name, g in games.items()},
            READY: {name: ", ".join(map(str, g.dealt)) or "none" for name, g in games.items()},
            GROWTH: {name: str(g.growth_cap) for name, g in games.items()},
        }

    def hides_maker(self, move: Move) -> bool:
        """That a discard was the only one possible would give away the rest of the hand."""
        return move.move.startswith("discard") and move.by in (By.PLAYER, By.AUTO)

    def hides_time(self, move: Move) -> bool:
        """It has the time of the move before, which would show whether a discard took any."""
        return move.by == By.AUTO
