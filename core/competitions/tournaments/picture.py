"""What a tournament's picture shows."""

from django.utils.translation import gettext, pgettext

from core.competitions.tournaments import drawing as pictures
from core.competitions.tournaments import entries
from core.competitions.tournaments.drawing import Column, Fate, Name
from core.competitions.tournaments.overview import Overview
from core.models import Tournament
from core.pictures.lettering import drawable

# A bracket drops its first rounds as it goes, but keeps so many.
ROUNDS_KEPT = 4


def state_line(overview: Overview, names: dict[int, str] | None = None) -> str:
    tournament = overview.tournament
    if tournament.status == Tournament.Status.OPEN:
        counts = {"joined": len(overview.entrants), "most": entries.MOST[tournament.kind]}
        return gettext("Players: %(joined)d of at most %(most)d") % counts
    if tournament.status == Tournament.Status.RUNNING:
        return overview.round_name(max(tournament.round, 1))
    if overview.champion:
        champion = (names or overview.names)[overview.champion]
        return gettext("Champion: %(name)s") % {"name": champion}
    if tournament.status == Tournament.Status.CANCELLED:
        return gettext("Cancelled, with no champion")
    return gettext("Over, with no champion")


def league_headings() -> list[str]:
    return [
        pgettext("table heading: won", "W"),
        pgettext("table heading: drawn", "D"),
        pgettext("table heading: lost", "L"),
        pgettext("table heading: points", "Pts"),
    ]


def draw(overview: Overview) -> bytes:
    tournament = overview.tournament
    titles = str(tournament), state_line(overview, overview.drawn_names)
    if not tournament.round:
        names = [_name(overview, number) for number in overview.entrants]
        return pictures.draw_entries(*titles, names, gettext("Tap Join to play."))
    if tournament.is_knockout:
        first = max(1, min(tournament.round, overview.rounds - ROUNDS_KEPT + 1))
        numbers = range(first, overview.rounds + 1)
        return pictures.draw_bracket(*titles, [_column(overview, number) for number in numbers])
    lines = [
        (_placed(overview, place, line.seed), (line.won, line.drawn, line.lost, line.points))
        for place, line in enumerate(overview.standings(), 1)
    ]
    return pictures.draw_league(*titles, league_headings(), lines)


def _column(overview: Overview, number: int) -> Column:
    column = []
    for pairing in overview.bracket_round(number):
        for seed in (pairing.first, pairing.second):
            decided = Fate.THROUGH if seed == pairing.winner else Fate.OUT
            column.append(
                _name(overview, seed, decided if pairing.result else Fate.IN) if seed else None
            )
    return column


def _placed(overview: Overview, place: int, seed: int) -> Name:
    fate = Fate.OUT if overview.entrants[seed].withdrawn else Fate.IN
    name = _name(overview, seed, Fate.THROUGH if seed == overview.champion else fate)
    return name._replace(number=place)


def _name(overview: Overview, seed: int, fate: Fate = Fate.IN) -> Name:
    return Name(seed, drawable(overview.drawn_names[seed]), fate)
