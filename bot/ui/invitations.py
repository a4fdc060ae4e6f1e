"""An invitation's link and words, wherever it is shown. Its picture is its game's cover."""

from collections.abc import Mapping
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import gettext

from bot.ui.scene import heading
from bot.ui.screen import start_link
from bot.ui.text import fill, joined, name_of, paragraphs
from core.games.registry import policy_of, presentation_of
from core.matches.admission import SLOW_CLOCK
from core.models import Match
from core.numbers import duration

# What the payload of its /start link begins with.
INVITE_LINK = "invite"
# A guess at people's pace, most of whose turns are only a card or two.
SECONDS_A_TURN = 12


def invitation_link(match: Match, bot_name: str) -> str:
    return start_link(bot_name, f"{INVITE_LINK}_{match.offer.token}")


def invitation_text(match: Match) -> SafeString:
    """For the friend."""
    asks = gettext("⚔️ <b>%(name)s invites you to a duel.</b>")
    return paragraphs(
        fill(asks, name=name_of(match.opener.first_name)),
        joined(pitch(match.game, match.rules, match.clock)),
        heading(match),
    )


def pitch(game: str, rules: Mapping[str, Any], clock: int) -> list[str]:
    """The goal, and how long it takes. Plain text."""
    goal = presentation_of(game).wording.goal(rules)
    return list(filter(None, [goal, how_long(game, rules, clock)]))


def how_long(game: str, rules: Mapping[str, Any], clock: int) -> str:
    if not (turns := policy_of(game).usual_turns(rules)):
        return ""
    if clock >= SLOW_CLOCK:
        slow = gettext("Move when you like: about %(turns)d turns each, with %(time)s for a turn.")
        return slow % {"turns": turns // 2, "time": duration(clock)}
    minutes = 5 * max(round(turns * SECONDS_A_TURN / 300), 1)
    return gettext("It takes about %(time)s.") % {"time": duration(minutes * 60)}
