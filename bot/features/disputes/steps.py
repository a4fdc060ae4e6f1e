"""The one message in which a player picks a match, a moment and a reason."""

import re
import unicodedata
from collections.abc import Sequence

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.ui.screen import Button, Screen, button, rows
from bot.ui.text import fill, joined, mention, name_of, paragraphs, tagged
from core.games.registry import presentation_of
from core.models import Complaint, Match, Player
from core.moderation.disputes import last_moment

WHOLE_MATCH = 0


def moment_name(match: Match, moment: int | None) -> str:
    return presentation_of(match.game).wording.moment_name(moment)


def moment_in(match: Match, words: str) -> int | None:
    """The round or turn that the words name, if they name exactly one."""
    words = " ".join(unicodedata.normalize("NFKC", words).split())
    named = [
        moment
        for moment in range(1, last_moment(match) + 1)
        if re.search(f"{re.escape(moment_name(match, moment))}(?![0-9])", words, re.IGNORECASE)
    ]
    return named[0] if len(named) == 1 else None


def _step(label: str, match: Match, player: Player, *words: object) -> Button:
    return button(label, "dispute", match.pk, player.pk, *words)


def _never_mind(match: Match, player: Player, *words: str) -> Button:
    return _step(gettext("Never mind"), match, player, "stop", *words)


def _heading(match: Match) -> str:
    title = tagged("b", gettext("⚖️ Dispute of %(match)s") % {"match": match})
    return joined([title, ", ".join(name_of(seat, 16) for seat in match.seated)])


def pick_match(matches: Sequence[Match], player: Player) -> Screen:
    among = [seat for match in matches for seat in match.seated[:4]]

    def label(match: Match) -> str:
        seats = (seat for seat in match.seated[:4] if seat.player_id != player.pk)
        others = ", ".join(name_of(seat, 10, among) for seat in seats)
        when = f"{match.ended_at:%m-%d}" if match.ended_at else gettext("live")
        return f"{presentation_of(match.game).icon} #{match.pk} · {when} · {others}"

    return Screen(
        fill(gettext("⚖️ %(name)s, which match do you dispute?"), name=mention(player)),
        [
            *([_step(label(match), match, player, "page")] for match in matches),
            [_never_mind(matches[0], player, "list")],
        ],
    )


def pick_moment(match: Match, player: Player, upto: int | None, has_others: bool) -> Screen:
    """A page of moments that ends at `upto`, or at the newest."""
    frontend = FRONTENDS[match.game]
    width, height = frontend.moments_page
    size, last = width * height, last_moment(match)
    upto = min(upto or last, last)
    upto += -upto % frontend.moments_a_round
    moments = range(max(1, upto - size + 1), min(upto, last) + 1)
    question, labels = frontend.moment_choices(match, player, moments)
    choices = (_step(labels[moment], match, player, "at", moment) for moment in moments)
    earlier = _step(gettext("◀️ Earlier"), match, player, "page", moments.start - 1)
    later = _step(gettext("Later ▶️"), match, player, "page", upto + size)
    another = _step(gettext("Another match"), match, player, "matches")
    keyboard = [
        *rows(choices, width),
        [earlier] * (moments.start > 1) + [later] * (upto < last),
        [_step(moment_name(match, None), match, player, "at", WHOLE_MATCH)],
        [another] * has_others + [_never_mind(match, player)],
    ]
    return Screen(paragraphs(_heading(match), question), [row for row in keyboard if row])


def pick_complaint(match: Match, player: Player, moment: int) -> Screen:
    question = fill(gettext("%(name)s, what went wrong?"), name=mention(player))
    return Screen(
        paragraphs(_heading(match), joined([tagged("b", moment_name(match, moment)), question])),
        [
            *([_step(str(why.label), match, player, "why", moment, why)] for why in Complaint),
            [_step(gettext("◀️ Back"), match, player, "page"), _never_mind(match, player)],
        ],
    )


def dropped() -> Screen:
    return Screen(fill(gettext("⚖️ No case was opened.")))
