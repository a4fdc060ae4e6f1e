"""A tournament as it stands, read once for a picture, a page or the next round."""

from functools import cached_property

from django.db.models import Prefetch
from django.utils.translation import gettext

from core.competitions.tournaments import entries, league_table, pairings
from core.models import Entrant, Match, Pairing, Player, Status, Tournament, TournamentDuel
from core.people.namesakes import for_table, told_apart


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        # Before the start, these numbers are the order of joining.
        self.entrants: dict[int, Entrant] = dict(enumerate(entries.joined(tournament), 1))

    @cached_property
    def people(self) -> list[Player]:
        """Unsaved, with no more of each name than a direct duel shows."""
        return [Player(pk=each.player_id, name=str(each)) for each in self.entrants.values()]

    @cached_property
    def names(self) -> dict[int, str]:
        return dict(zip(self.entrants, told_apart(self.people), strict=True))

    @cached_property
    def drawn_names(self) -> dict[int, str]:
        """For a picture, whose font lacks some scripts."""
        return dict(zip(self.entrants, for_table(self.people), strict=True))

    @cached_property
    def pairings(self) -> list[Pairing]:
        duels = TournamentDuel.objects.select_related("match").defer("match__state").order_by("pk")
        rows = self.tournament.pairings.prefetch_related(Prefetch("duels", duels))
        return list(rows.order_by("round", "slot"))

    @property
    def rounds(self) -> int:
        count = pairings.knockout_rounds if self.tournament.is_knockout else pairings.league_rounds
        return count(len(self.entrants))

    @property
    def champion(self) -> int | None:
        crowned = self.tournament.champion_id
        return next((seed for seed, e in self.entrants.items() if e.player_id == crowned), None)

    def round(self, number: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == number]

    def bracket_round(self, number: int) -> list[Pairing]:
        """A knockout's round that is yet to come is unsaved, and has the winners so far."""
        if number <= self.tournament.round:
            return self.round(number)
        pairs = pairings.neighbours([each.winner for each in self.bracket_round(number - 1)])
        return [Pairing(round=number, first=first, second=second) for first, second in pairs]

    def round_name(self, number: int) -> str:
        last = {0: gettext("Final"), 1: gettext("Semi-finals"), 2: gettext("Quarter-finals")}
        if self.tournament.is_knockout and self.rounds - number in last:
            return last[self.rounds - number]
        return gettext("Round %(round)d of %(rounds)d") % {"round": number, "rounds": self.rounds}

    def live(self) -> list[tuple[Pairing, Match]]:
        duels = (duel for pairing in self.pairings for duel in pairing.duels.all())
        return [(duel.pairing, duel.match) for duel in duels if duel.match.status == Status.LIVE]

    @cached_property
    def scores(self) -> list[league_table.Score]:
        return [
            league_table.Score(
                pairing.seeds, pairing.winner, pairing.result == Pairing.Result.DRAWN
            )
            for pairing in self.pairings
            if pairing.result
        ]

    def standings(self) -> list[league_table.Line]:
        withdrawn = [seed for seed, entrant in self.entrants.items() if entrant.withdrawn]
        return league_table.standings(len(self.entrants), self.scores, withdrawn)

    def tie_at_the_top(self) -> tuple[list[int], league_table.TieBreak] | None:
        """The seeds who are level with a league's leader, and what puts the leader first."""
        best, *others = lines = self.standings()
        still_in = (line for line in others if not self.entrants[line.seed].withdrawn)
        if not (level := [line for line in still_in if line.points == best.points]):
            return None
        return [line.seed for line in level], league_table.tie_break(
            best, level[0], lines, self.scores
        )

    def plays_after(self, seed: int, number: int) -> bool:
        """Whether a round after this one has a place for a seed who came through it."""
        later = range(number + 1, self.rounds + 1)
        if self.tournament.is_knockout:
            return bool(later)
        players = len(self.entrants)
        return any(seed in pair for each in later for pair in pairings.league_round(players, each))

    def leader(self) -> Player | None:
        """After the last round, the champion. No one is, where all have stayed away or left."""
        if self.tournament.is_knockout:
            final = self.pairings[-1]
            # Only someone who played the final can take the place of a winner who is out.
            played = final.result in (Pairing.Result.WON, Pairing.Result.ON_SEED)
            seeds = [final.winner, *final.seeds * played]
            finalists = (self.entrants[seed] for seed in seeds if seed)
            return next((each.player for each in finalists if not each.withdrawn), None)
        best = self.standings()[0]
        entrant = self.entrants[best.seed]
        return entrant.player if best.points and not entrant.withdrawn else None
