"""A Chinchirorin table."""

from collections.abc import Sequence

from django.utils.translation import gettext, ngettext

from bot.ui.scene import (
    Scene,
    caption,
    commitment_line,
    heading,
    result_buttons,
    set_aside_line,
    void_verdict,
)
from bot.ui.screen import Button, Screen, button, shared_picture
from bot.ui.text import clauses, cut, fill, joined, plain, tagged
from core.games.chinchirorin.hands import SPILL, Throw, hand_of_go
from core.games.chinchirorin.rules import MAX_SEATS
from core.games.chinchirorin.state import Table
from core.games.protocol import CANCELLED, By, Event
from core.ledger.points import put_back
from core.models import Status
from core.pictures.chinchirorin.bowl import draw_bowl
from core.policies.registry import policy_of
from core.wording.chinchirorin import NO_BANKER, hand_name
from core.wording.numbers import signed

# More players than this who pay or are paid alike are counted, not named.
MOST_NAMED = 3


def dice_screen(scene: Scene) -> Screen:
    match = scene.match
    table: Table = scene.view
    go = table.last_go
    # Sorted, so that 57 pictures serve all 217 throws.
    shown = go and (SPILL if go.throws[-1] == SPILL else "".join(sorted(go.throws[-1])))
    bowl = shared_picture(draw_bowl, shown, go and go.hand)
    news = [_told(event, by, scene.names) for event, by in scene.news]
    points, reversed_line = _net_points(scene)
    if match.status == Status.FINISHED:
        ending = tagged("b", _ending(scene))
        result = joined([ending, _final_score(scene, points), reversed_line])
        text = caption(heading(match), news, result, commitment_line(match))
        return Screen(text, result_buttons(match), bowl)
    score = joined([_score(scene, points), reversed_line])
    text = caption(heading(match), news, score, set_aside_line(match) or _prompt(scene))
    return Screen(text, _buttons(scene), bowl)


def throws_text(throws: Sequence[Throw]) -> str:
    return " → ".join(gettext("spilled") if each == SPILL else "-".join(each) for each in throws)


def own_result(event: Event, names: Sequence[str]) -> str:
    """The answer to the thrower's tap."""
    gain = sum(amount * (1 if to == event["seat"] else -1) for _, to, amount in event["paid"])
    verdict = gettext("You win %(points)d!") if gain > 0 else gettext("You pay %(points)d.")
    return gettext("🎲 %(throws)s: %(hand)s. %(paid)s") % {
        "throws": throws_text(event["throws"]),
        "hand": hand_name(hand_of_go(event["throws"])),
        "paid": verdict % {"points": abs(gain)} if gain else plain(_paid(event, names)),
    }


def _told(event: Event, by: By, names: Sequence[str]) -> str:
    name = names[event["seat"]]
    match event["kind"]:
        case "banks":
            return fill(gettext("🏦 The bank passes to %(name)s."), name=name)
        case "joined":
            return fill(gettext("%(name)s joins from the next round."), name=name)
        case "leaving" if by is By.CLOCK:
            return fill(gettext("⏱ %(name)s timed out three times and leaves."), name=name)
        case "leaving":
            return fill(gettext("%(name)s leaves after this round."), name=name)
    if by is By.AUTO:
        name = gettext("%(name)s (leaving, so I threw)") % {"name": name}
    return fill(
        gettext("%(marks)s%(name)s: %(throws)s <b>%(hand)s</b>. %(paid)s"),
        marks="⏱ " * (by is By.CLOCK) + "🏦 " * event["banking"],
        name=name,
        throws=throws_text(event["throws"]),
        hand=hand_name(hand_of_go(event["throws"])),
        paid=_paid(event, names),
    )


def _paid(event: Event, names: Sequence[str]) -> str:
    if not event["paid"]:
        return fill(gettext("The others throw.") if event["banking"] else gettext("A tie."))
    payer, payee, amount = event["paid"][0]
    facts = {"payer": names[payer], "payee": names[payee], "points": amount}
    if len(event["paid"]) == 1:
        return fill(gettext("%(payer)s pays %(points)d to %(payee)s."), **facts)
    pays = payer == event["seat"]
    others = [names[row[1 if pays else 0]] for row in event["paid"]]
    count = len(others)
    if count == len(names) - 1:
        if pays:
            return fill(gettext("%(payer)s pays each player %(points)d."), **facts)
        return fill(gettext("Each player pays %(points)d to %(payee)s."), **facts)
    # Someone has left, or waits for the next round.
    counted = ngettext("%(count)d player", "%(count)d players", count) % {"count": count}
    if pays:
        template = gettext("%(payer)s pays %(points)d each to %(others)s.")
    else:
        template = gettext("%(payee)s gets %(points)d each from %(others)s.")
    return fill(template, others=clauses(others) if count <= MOST_NAMED else counted, **facts)


def _net_points(scene: Scene) -> tuple[list[int], str]:
    """The score as the ledger has it, and a line on why that differs from what was thrown."""
    if scene.match.voided_at:
        return [0] * len(scene.view.points), ""
    rounds, gains = put_back(scene.match)
    seats = scene.match.seated
    points = [won + gains[seats[seat].player_id] for seat, won in enumerate(scene.view.points)]
    line = gettext("⚖️ Rounds reversed by a moderator: %(rounds)s")
    listed = cut(", ".join(map(str, rounds)), 40)
    return points, line % {"rounds": listed} if rounds else ""


def _score(scene: Scene, points: list[int]) -> str:
    table: Table = scene.view
    marks = dict.fromkeys(table.gone | table.leaving, "🚪") | {table.banker: "🏦"}
    return joined(
        f"{marks.get(seat, '▫️')} {scene.names[seat]}  {signed(points[seat])}"
        for seat in table.order
    )


def _final_score(scene: Scene, points: list[int]) -> str:
    return joined(
        f"{'🏆' if 0 < points[seat] == max(points) else '▫️'} {scene.names[seat]}  "
        f"{signed(points[seat])}"
        for seat in sorted(range(len(points)), key=lambda seat: -points[seat])
    )


def _prompt(scene: Scene) -> str:
    table: Table = scene.view
    facts = {"round": table.round, "name": scene.names[table.thrower], "point": table.banker_point}
    if table.banker_point is None:
        return fill(gettext("Round %(round)d: 👉 <b>%(name)s</b> banks and throws first."), **facts)
    now = gettext("Round %(round)d: 👉 <b>%(name)s</b> throws against point %(point)d.")
    then = [fill(gettext("Next: %(name)s."), name=scene.names[s]) for s in table.waiting[1:2]]
    return joined([fill(now, **facts), *then], " ")


def _ending(scene: Scene) -> str:
    if scene.match.voided_at:
        return void_verdict()
    reason = NO_BANKER if scene.match.reason == "cycle" and scene.view.gone else scene.match.reason
    return policy_of(scene.match.game).wording.ending(reason or CANCELLED).announcement


def _buttons(scene: Scene) -> list[list[Button]]:
    match = scene.match
    seats = [button(gettext("🚪 Leave"), "leave", match.pk)]
    if len(match.seated) < MAX_SEATS and not match.group.private:
        seats.insert(0, button(gettext("🪑 Join"), "join", match.pk))
    # Always in the same place, so that a thumb on its way never lands on Leave.
    return [[button(gettext("🎲 Throw"), "throw", match.pk, match.decision)], seats]
