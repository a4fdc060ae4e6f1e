"""Two players take one or two sticks in turn. Whoever takes the last one wins the rate."""

from dataclasses import asdict, dataclass, replace

from bot.games.frontend import Frontend
from bot.routing import match_lookup
from bot.routing.route import move_route
from bot.routing.seat import decision_seen, make_move
from bot.ui.scene import heading, result_buttons
from bot.ui.screen import Screen, button
from bot.ui.text import fill, paragraphs
from core.games.policy import Policy
from core.games.presentation import Presentation
from core.games.protocol import FORFEIT, RESIGN, Game, IllegalMove, Outcome, Payment, Played, Turn
from core.games.registry import engine_of
from core.games.wording import Ending, Wording


@dataclass(frozen=True)
class Pile:
    rate: int
    sticks: int
    mover: int
    turn: int = 1
    reason: str = ""


class Nim(Game):
    name = "nim"
    min_seats = max_seats = 2
    default_settings = {"rate": 10, "sticks": 7}

    def start(self, settings, seats, chance):
        return Pile(settings["rate"], settings["sticks"], mover=chance.draw(0, seats))

    def play(self, pile, seat, move, chance):
        if move in (RESIGN, FORFEIT) and not pile.reason:
            return self._won(pile, 1 - seat, move, [])
        if seat != pile.mover or move not in self.moves(pile):
            raise IllegalMove(move)
        pile = replace(pile, sticks=pile.sticks - int(move[-1]))
        took = [{"kind": "took", "seat": seat, "left": pile.sticks}]
        if not pile.sticks:
            return self._won(pile, seat, "last_stick", took)
        return Played(replace(pile, mover=1 - seat, turn=pile.turn + 1), took)

    def _won(self, pile, winner, reason, events):
        paid = [Payment(1 - winner, winner, pile.rate, round=1)]
        return Played(replace(pile, mover=winner, reason=reason), events, paid)

    def turn(self, pile):
        return None if pile.reason else Turn(pile.turn, pile.mover)

    def moves(self, pile):
        return [] if pile.reason else ["take 1", "take 2"][: pile.sticks]

    def forced_move(self, pile):
        return None

    def clock_move(self, pile):
        return "take 1"

    def outcome(self, pile):
        return Outcome(pile.reason, pile.mover) if pile.reason else None

    def points(self, pile):
        won = pile.rate * bool(pile.reason)
        return [won if seat == pile.mover else -won for seat in range(2)]

    def view(self, pile, seat):
        return pile

    def dump(self, pile):
        return asdict(pile)

    def load(self, saved):
        return Pile(**saved)


class NimWording(Wording):
    def endings(self):
        won = Ending("%(winner)s took the last stick.", "Won with the last stick.", "Last stick")
        return super().endings() | {"last_stick": won}

    def event_templates(self):
        return super().event_templates() | {"took": "%(name)s left %(left)d sticks."}


class NimPolicy(Policy):
    engine = Nim()
    presentation = Presentation("Nim", icon="🥢", short_name="nim", wording=NimWording())


def take(interaction):
    match_id, decision = match_lookup.tapped(interaction), decision_seen(interaction)
    make_move(interaction, match_id, "nim", decision, f"take {interaction.number(2)}")


class NimFrontend(Frontend):
    policy = NimPolicy()
    taps = {"take": move_route(take)}

    def about(self):
        return fill("🥢 <b>Nim</b>: take the last stick.")

    def screen(self, scene):
        match, pile = scene.match, scene.view
        if match.is_open:
            text = f"{pile.sticks} sticks. {scene.names[pile.mover]} takes."
            moves = engine_of(match).moves(pile)
            buttons = [[button(move, "take", match.pk, match.decision, move[-1]) for move in moves]]
        else:
            ending = self.presentation.wording.ending(match.reason).announcement
            text, buttons = fill(ending, winner=scene.names[pile.mover]), result_buttons(match)
        return Screen(paragraphs(heading(match), text), buttons, self.cover())
