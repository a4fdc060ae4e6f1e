"""A lobby, open or closed."""

from collections.abc import Iterator

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.ui.scene import Scene, commitment_line, heading
from bot.ui.screen import Button, Screen, button
from bot.ui.table_buttons import length_button, length_of, second_table
from bot.ui.text import fill, joined, mention, paragraphs
from core.games.registry import engine_of, policy_of, presentation_of
from core.matches.deadlines import SHORTEST_WAIT, lobby_lifetime
from core.matches.finish import DECLINED, EMPTIED, EXPIRED
from core.models import Match, Status
from core.numbers import duration


def lobby_screen(scene: Scene) -> Screen:
    match = scene.match
    cover = FRONTENDS[match.game].cover()
    if match.status == Status.CLOSED:
        again = button(gettext("🔁 Open again"), "rematch", match.pk)
        return Screen(paragraphs(heading(match), _why_closed(match)), [[again]], cover)

    text = paragraphs(
        heading(match),
        joined(_changes(match)),
        joined(f"{number}. {name}" for number, name in enumerate(scene.names, start=1)),
        joined([_invitation(scene), _long_wait(match)]),
        commitment_line(match),
    )
    return Screen(text, _buttons(match), cover)


def _changes(match: Match) -> Iterator[str]:
    if match.rates_changed:
        yield gettext("📣 The rates have changed since the last match: see /rates.")
    yield from changed_terms(match)


def changed_terms(match: Match) -> Iterator[str]:
    before = match.previous
    if before and before.rate != match.rate:
        rates = {"old": before.rate, "new": match.rate}
        yield gettext("📣 The rate was %(old)d, and is now %(new)d.") % rates
    if before and before.clock != match.clock:
        clocks = {"old": duration(before.clock), "new": duration(match.clock)}
        yield gettext("📣 The clock was %(old)s, and is now %(new)s.") % clocks
    if match.stakes_changed_at and match.friendly:
        yield gettext("⚠️ The stakes have changed: no points will move. You can still leave.")
    elif match.stakes_changed_at:
        yield gettext(
            "⚠️ The stakes have changed: this is for points, at rate %(rate)d. You can still leave."
        ) % {"rate": match.rate}


def _idle_time(match: Match) -> str:
    return duration(int(lobby_lifetime(match).total_seconds()))


def _long_wait(match: Match) -> str:
    stays = gettext("⏳ This stays open for %(time)s.") % {"time": _idle_time(match)}
    return stays if lobby_lifetime(match) > SHORTEST_WAIT else ""


def _why_closed(match: Match) -> str:
    if match.reason == EXPIRED:
        expired = gettext("⌛ This lobby expired after %(time)s with no one joining or leaving.")
        return expired % {"time": _idle_time(match)}
    if match.reason in (EMPTIED, DECLINED):
        return presentation_of(match.game).wording.ending(match.reason).announcement
    return gettext("🚫 This lobby was cancelled.")


def _invitation(scene: Scene) -> str:
    match = scene.match
    if match.challenged:
        return fill(
            gettext("%(name)s, you are challenged! Tap Join to accept, or Leave to decline."),
            name=mention(match.challenged, match.seated),
        )
    if policy_of(match.game).starts_when_full:
        return gettext("The duel starts when a second player joins.")
    # The first person seated is the opener.
    opener = next(scene.names[seat.number] for seat in match.seated if seat.player)
    return fill(
        gettext("%(fewest)d to %(most)d can play. %(name)s starts the table."),
        fewest=engine_of(match).min_seats,
        most=engine_of(match).max_seats,
        name=opener,
    )


def _buttons(match: Match) -> list[list[Button]]:
    policy = policy_of(match.game)
    quick = policy.variant(match.rules).quick
    # Join names the length that it was shown with, since the opener can switch it.
    length = [length_of(quick)] * policy.has_quick_game
    seats = [
        button(gettext("🪑 Join"), "join", match.pk, *length),
        button(gettext("🚪 Leave"), "leave", match.pk),
    ]
    switch = [length_button(match)] * policy.has_quick_game
    if policy.starts_when_full:
        return [seats, *filter(None, [switch])]
    seats.append(button(gettext("▶️ Start"), "go", match.pk))
    computers = [button(gettext("🤖 Add computer"), "more", match.pk)]
    if match.has_computer:
        computers.append(button(gettext("➖ Remove computer"), "fewer", match.pk))
    more = [computers * bool(policy.lobby_computer), second_table(match), switch]
    return [seats, *filter(None, more)]
