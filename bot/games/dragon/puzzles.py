"""How Dragon's puzzles look."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext, ngettext, pgettext

from bot.games.dragon.chat.buttons import Controls, movable, turn_buttons
from bot.games.dragon.chat.words import ELEMENT_ICONS, deed
from bot.games.puzzles import MakeButton
from bot.games.set_positions import SetPosition
from bot.ui.screen import Keyboard, Picture, digest
from bot.ui.text import clauses, plain
from core.games.dragon.game import DRAGON
from core.games.dragon.pictures.panel import draw_panel
from core.games.dragon.pictures.victory import draw_five_towers
from core.games.dragon.puzzles import HARDEST, SOLVER, Attempt, Theme, judge, shipped
from core.games.dragon.rules import turn
from core.games.dragon.rules.moves import PASS
from core.games.dragon.rules.state import Duel, View
from core.games.protocol import Event
from core.puzzles.attempts import Verdict

Played = Sequence[tuple[str, Sequence[Event]]]


class DragonPuzzles:
    game = DRAGON.name
    hardest = HARDEST

    def difficulties(self) -> dict[str, int]:
        return {name: puzzle.difficulty for name, puzzle in shipped().items()}

    def turns(self, puzzle: str) -> int:
        return shipped()[puzzle].turns

    def verdict(self, puzzle: str, moves: Sequence[str]) -> Verdict:
        attempt = judge(shipped()[puzzle], moves)
        if attempt.mistake:
            return Verdict.WRONG
        return Verdict.SOLVED if attempt.solved else Verdict.RIGHT

    def position(self, puzzle: str, moves: Sequence[str]) -> SetPosition:
        attempt = judge(shipped()[puzzle], moves)
        shown = _position(attempt, attempt.duel, attempt.played)
        if attempt.solved:
            solved = gettext("🏆 <b>Solved!</b>")
            return shown._replace(text=f"{solved}\n{_themes(attempt)}".strip())
        if attempt.mistake:
            return _refuted(attempt)
        right = gettext("✅ <b>Right.</b>") + f" {_told(attempt.played)}" if moves else ""
        task = ngettext(
            "Gain your fifth seal in %(turns)d turn.",
            "Gain your fifth seal in %(turns)d turns.",
            attempt.turns_left,
        )
        return shown._replace(
            legal=attempt.legal,
            text=right or _opening(shown.view),
            task=task % {"turns": attempt.turns_left},
        )

    def solution(self, puzzle: str, moves: Sequence[str]) -> list[SetPosition]:
        attempt = judge(shipped()[puzzle], moves)
        while attempt.answers:
            attempt = attempt.after(next(iter(attempt.answers.right)))
        start = self.position(puzzle, ())._replace(legal=())
        later = (_after(attempt, count + 1) for count in range(len(attempt.played)))
        return [start, *(each._replace(text=_told(each.played)) for each in later)]

    def picture(self, position: SetPosition, chosen: str = "") -> Picture:
        view, names, picked = position.view, position.names, _picked(position, chosen)

        def draw() -> bytes:
            if view.outcome and view.outcome.winner == position.seat:
                return draw_five_towers(view, names)
            return draw_panel(view, names, picked or None)

        return Picture(digest("puzzle", view, picked), draw)

    def buttons(
        self, position: SetPosition, chosen: str, move: MakeButton, pick: MakeButton
    ) -> Keyboard:
        return turn_buttons(position.view, _picked(position, chosen), Controls(move, pick))


def _picked(position: SetPosition, chosen: str) -> str:
    """As in a match, a lone dragon is picked unasked."""
    dragons = movable(position.view) if position.legal else []
    if len(dragons) == 1:
        return dragons[0]
    return chosen if chosen in dragons else ""


def _refuted(attempt: Attempt) -> SetPosition:
    assert attempt.mistake
    if attempt.duel.outcome:
        why = gettext("That loses the match.")
    elif not attempt.turns_left:
        why = gettext("That was your last turn, and it gains no fifth seal.")
    elif attempt.mistake.refutation == PASS:
        why = gettext("Too slow: even if the computer only waits now, you cannot win in time.")
    else:
        why = gettext("Now you cannot win in time.")
    # A pass would only wipe the trail of the wrong move.
    answered = attempt.mistake.refutation != PASS
    shown = _after(attempt, len(attempt.played) - (not answered))
    lines = [f"❌ {_moved(attempt.played[:-1])}", *[_moved(attempt.played)] * answered, why]
    # The computer's victory would be celebrated, over the move that the player needs to see.
    return shown._replace(view=replace(shown.view, outcome=None), objection="\n".join(lines))


def _after(attempt: Attempt, count: int) -> SetPosition:
    """After so many of both sides' moves."""
    duel, played = attempt.puzzle.start, attempt.played[:count]
    for move, _ in played:
        duel = turn.play(duel, duel.seat_of(duel.mover), move).state
    return _position(attempt, duel, played)


def _position(attempt: Attempt, duel: Duel, played: Played) -> SetPosition:
    # The board counts down the puzzle's turns, in place of a match's rounds.
    view: View = replace(
        duel.view(SOLVER),
        settings=replace(duel.settings, arena_rounds=attempt.puzzle.turns),
        round=duel.round - attempt.puzzle.start.round + 1,
        last_card_round=0,
    )
    return SetPosition(view, view.seat_of(SOLVER), _names(), (), played, text="")


def _opening(view: View) -> str:
    wanted = (icon for element, icon in ELEMENT_ICONS.items() if element not in view.seals[SOLVER])
    opening = gettext("You play from the bottom. Seals that you lack: %(seals)s")
    return opening % {"seals": " ".join(wanted)}


def _themes(attempt: Attempt) -> str:
    """Told only at the end, since they would be a hint."""
    names = {
        Theme.KILL: pgettext("a puzzle's theme", "a kill"),
        Theme.BLOCK: pgettext("a puzzle's theme", "a block"),
        Theme.REBIRTH: pgettext("a puzzle's theme", "rebirth"),
        Theme.GROWTH: pgettext("a puzzle's theme", "growth"),
        Theme.FUSION: pgettext("a puzzle's theme", "fusion"),
    }
    themes = plain(clauses(names[theme] for theme in attempt.puzzle.themes))
    return themes and gettext("The key: %(themes)s") % {"themes": themes}


def _moved(played: Played) -> str:
    """The last move."""
    _, events = played[-1]
    own = (event for event in events if event["seat"] == events[0]["seat"])
    return f"{_names()[events[0]['seat']]}: {plain(clauses(map(deed, own)))}"


def _told(played: Played) -> str:
    """The same, and the other side's upkeep after it."""
    _, events = played[-1]
    other = 1 - events[0]["seat"]
    upkeep = plain(clauses(deed(event) for event in events if event["seat"] == other))
    return f"{_moved(played)}\n{_names()[other]}: ✨ {upkeep}" if upkeep else _moved(played)


def _names() -> list[str]:
    return [gettext("You"), gettext("Computer")]
