"""What a game gives the Mini App so that it can be played on a live board.

Its `static` folder has `cover.svg` for the home screen and `board.js`, which exports:

- `Board`, the component between the header and the bottom of the screen. Its `view.marks`
  may have the computer's winning `threat` or, in a review, the move `played` and a `better` one;
- `scenes(before, moves, after)`, the steps of the animation from one position to the next;
- `heading(view)` and `sheets()`, for the header's text and buttons;
- `quit`: the `move` that gives up, and its `icon`.

Its words include `tagline`, `quit` and `quit_question`. The game's `Wording` tells the events, as
each one's `sentences`, and its `Policy` the ending.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from core.games.protocol import Event, Json
from core.models import Match


class Option(NamedTuple):
    """A choice before a match against the computer."""

    label: str
    # Labels by the word that would follow the game's command in a chat, which may be empty.
    choices: Mapping[str, str]
    default: str


@dataclass(frozen=True, kw_only=True)
class LiveBoard:
    static: Path
    # These three answer in the active language.
    title: Callable[[], str]
    words: Callable[[], Mapping[str, str]]
    options: Callable[[], Sequence[Option]] = tuple
    # From the engine's view for one seat or the public, and that viewer's legal moves.
    position: Callable[[Any, Sequence[str]], Json]
    # What giving up now would mean for this seat, in the active language.
    cost_of_quitting: Callable[[Match, int], str]
    # A better answer than "too late", or none, for a Telegram id's move at an earlier decision.
    why_too_late: Callable[[Match, int, int], str] = lambda _match, _user, _decision: ""
    # Adds what the page would need the rules to work out.
    event: Callable[[Event], Json] = dict
    # What is the same in every match, such as the squares of a board.
    setup: Json = field(default_factory=dict)
    # The keys of `position` that differ by seat, so that the rest is worked out only once.
    own_part: Callable[[Any, Sequence[str]], Json] | None = None
    # Answers a question of the page's from the rules alone, on the event loop. A malformed one
    # raises ValueError with an example of a good one.
    answer: Callable[[Json], Json] | None = None
