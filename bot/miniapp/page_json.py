"""The answers that the page needs besides a match's state. Nothing here reads the database."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.utils.translation import get_language, gettext, pgettext

from bot.games.live_board import LiveBoard, Option
from core.games.chance import Chance
from core.games.protocol import By, Game, Json
from core.games.wording import Wording
from core.models import Move, Seat


def page_json(boards: Mapping[str, LiveBoard]) -> Json:
    """All that the page needs once, in the active language."""
    games = {name: _game_json(board) for name, board in boards.items()}
    return {"language": get_language(), "words": page_words(), "games": games}


def _game_json(board: LiveBoard) -> Json:
    return {
        "title": board.title(),
        "words": board.words(),
        "options": list(map(option_json, board.options())),
        "setup": board.setup,
        "scripts": sorted(path.name for path in board.static.glob("*.js")),
        "styles": sorted(path.name for path in board.static.glob("*.css")),
    }


def option_json(option: Option) -> Json:
    label, choices, default = option
    return {"label": label, "choices": list(choices.items()), "default": default}


def log_json(
    board: LiveBoard,
    wording: Wording,
    moves: Iterable[Move],
    seats: Sequence[Seat],
    names: Sequence[str],
) -> list[Json]:
    """Without a move's own text, or that it was the only one: either can tell of a hand."""

    def logged(move: Move) -> Json:
        own = By.COMPUTER if seats[move.seat].computer else By.PLAYER
        return {
            "number": move.number,
            "seat": move.seat,
            "by": own if move.by == By.AUTO else move.by,
            "round": move.round,
            "turn": move.turn,
            "events": [
                board.event(event) | {"sentences": wording.tell(event, names)}
                for event in move.events
            ],
        }

    return [logged(move) for move in moves]


def history_json(
    board: LiveBoard,
    game: Game[Any, Any],
    state: Any,
    chance: Chance,
    moves: Iterable[Move],
    seat: int | None,
) -> Json:
    """What a seat, or the public, saw in the starting `state` and after each turn."""

    def step(made: int) -> Json:
        turn = game.turn(state)
        position = board.position(game.view(state, seat), ())
        return {"moves": made, "turn": turn and turn.seat, "position": position}

    steps = [step(0)]
    for _, together in groupby(moves, lambda move: move.turn):
        for move in together:
            state = game.play(state, move.seat, move.move, chance).state
        steps.append(step(move.number))
    return {"steps": steps}


def page_words() -> dict[str, str]:
    return {
        # Home
        "your_matches": gettext("Your matches"),
        "finished_matches": gettext("Recently finished"),
        "play_computer": gettext("Play the computer"),
        "play_friend": gettext("Play a friend"),
        "computer": pgettext("an opponent", "Computer"),
        "beaten": pgettext("a computer's level", "Beaten"),
        "friend": pgettext("an opponent", "A friend"),
        "find": gettext("Find an opponent"),
        "invite": gettext("Make an invitation"),
        "search": pgettext("for an opponent", "Search"),
        "searches": gettext("Waiting for an opponent now"),
        "play": pgettext("someone who waits", "Play"),
        "rated": gettext("Rated, for no points. You see each other's first names."),
        "learn": pgettext("on the home screen", "Learn"),
        "learn_detail": gettext("In 3 minutes"),
        "rules": pgettext("on the home screen", "Rules"),
        "rules_detail": gettext("With pictures"),
        "which_game": gettext("Which game?"),
        "your_record": gettext("Your results"),
        "own_rating": pgettext("a player's own", "Rating"),
        "matches_played": pgettext("a player's own", "Matches"),
        "matches_won": pgettext("a player's own", "Wins"),
        "points_won": pgettext("a player's own", "Points"),
        "your_answer": pgettext("to a challenge", "Answer"),
        "your_turn": gettext("Your turn"),
        "waiting": pgettext("state of a match", "Waiting"),
        "won": pgettext("state of a match", "Won"),
        "lost": pgettext("state of a match", "Lost"),
        "drawn": pgettext("state of a match", "Drawn"),
        "start": gettext("Start the match"),
        "no_points": gettext("This match moves no points."),
        "friendly": gettext("With a computer at the table, no points move."),
        "chat_only": gettext("Played in the chat"),
        # Around a board
        "home": pgettext("screen", "Home"),
        "close": pgettext("a sheet", "Close"),
        "sound": gettext("Sound"),
        "time_left": gettext("Time left"),
        "you": gettext("You"),
        "turn_of": gettext("%(name)s is playing"),
        "play_on": gettext("Play on"),
        "to_chat": gettext("Back to the chat"),
        # A lobby
        "accept": pgettext("an offer", "Accept"),
        "decline": pgettext("an offer", "Decline"),
        "ready": gettext("I am ready"),
        "copy": gettext("Copy the link"),
        "copied": gettext("Link copied."),
        "commitment": pgettext("to a match's secret", "Commitment"),
        # A puzzle
        "solution": gettext("Solution"),
        "give_up": gettext("Give up"),
        "next_puzzle": gettext("Next puzzle"),
        # The connection
        "reconnecting": gettext("No connection. Trying again…"),
        "not_sent": gettext("The server did not answer. Check your connection and try again."),
        "retry": gettext("Try again"),
        "newer_match": gettext("You have a newer match. Open it"),
        "too_old": gettext(
            "This browser is too old to show the board. "
            "Update Telegram and your device, or play in the chat."
        ),
        # The end
        "result": gettext("Result"),
        "match_over": gettext("Match over"),
        "you_win": gettext("You win!"),
        "wins": gettext("%(name)s wins"),
        "rating": gettext("rating %(rating)d (%(change)s)"),
        "rematch": gettext("Rematch"),
        "share": gettext("Share"),
        "offered": gettext("%(name)s asks for a rematch."),
        "step_through": gettext("Step through"),
        "first": gettext("To the start"),
        "previous": gettext("Previous turn"),
        "next": gettext("Next turn"),
        "last": gettext("To the end"),
        # A review
        "review": pgettext("of a finished match", "Review"),
        "reviewing": gettext("Reviewing the match: %(percent)d%%."),
        "reviews_ahead": gettext("Reviews ahead of this one: %(ahead)d."),
        "chances": gettext("Chance of winning"),
        "turning_point": gettext("Turning point %(number)d"),
        "next_turning_point": gettext("Next turning point"),
        "no_turning_point": gettext("No move turned this match."),
        "move_played": gettext("Played: %(move)s"),
        "move_better": gettext("Better: %(move)s"),
        "retry_here": pgettext("from a turning point", "Try again"),
        "start_over": pgettext("a second try", "Start over"),
    }
