"""A tournament's page, for anyone who has its link."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from admin_site.replay.sharing import shared_by_link
from bot.ui.board_links import public_link
from core.competitions.tournaments import picture
from core.competitions.tournaments.overview import Overview
from core.games.registry import presentation_of
from core.models import Match, Pairing, Tournament
from core.numbers import duration

NOTES: dict[str, StrOrPromise] = {
    Pairing.Result.DRAWN: gettext_lazy("Drawn"),
    Pairing.Result.ON_SEED: gettext_lazy("Drawn twice: the higher seed goes on"),
    Pairing.Result.WALKOVER: gettext_lazy("Walkover"),
    Pairing.Result.BOTH_ABSENT: gettext_lazy("Both absent"),
    Pairing.Result.BYE: gettext_lazy("Bye"),
}


class Side(NamedTuple):
    seed: int
    name: str
    fate: str


class Card(NamedTuple):
    """A pairing."""

    sides: list[Side | None]
    note: StrOrPromise
    # Each with its live board's link while it is being played.
    duels: list[tuple[Match, str]]


@shared_by_link(Tournament.objects.all(), "competitions/missing.html")
def page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    overview = Overview(tournament)
    in_league = tournament.round and not tournament.is_knockout
    context = {
        "tournament": tournament,
        "game": presentation_of(tournament.game).title,
        "clock": duration(tournament.clock),
        "state": picture.state_line(overview),
        "names": overview.names.values(),
        "headings": picture.league_headings(),
        "table": [(overview.names[line.seed], line) for line in overview.standings() if in_league],
        "rounds": rounds_of(overview),
    }
    return render(request, "competitions/tournament.html", context)


def rounds_of(overview: Overview) -> list[tuple[str, list[Card]]]:
    """A knockout shows the rounds to come as well."""
    tournament = overview.tournament
    last = overview.rounds if tournament.round and tournament.is_knockout else tournament.round
    return [
        (overview.round_name(number), [_card(overview, p) for p in overview.bracket_round(number)])
        for number in range(1, last + 1)
    ]


def _card(overview: Overview, pairing: Pairing) -> Card:
    def side(seed: int) -> Side:
        lost = pairing.result not in ("", Pairing.Result.DRAWN)
        return Side(seed, overview.names[seed], "won" if seed == pairing.winner else "lost" * lost)

    matches = [duel.match for duel in pairing.duels.all()] if pairing.pk else []
    return Card(
        [side(seed) if seed else None for seed in (pairing.first, pairing.second)],
        NOTES.get(pairing.result, ""),
        [(match, public_link(match) if match.is_open else "") for match in matches],
    )
