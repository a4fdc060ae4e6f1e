"""A Chinchirorin table."""

from collections.abc import Iterator, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext

from bot.games.chinchirorin.chat.history import history_button
from bot.games.chinchirorin.chat.news import told
from bot.games.chinchirorin.chat.rounds import Round, rounds_in
from bot.ui.scene import (
    CROWD,
    Scene,
    caption,
    commitment_line,
    heading,
    result_buttons,
    set_aside_line,
    void_verdict,
)
from bot.ui.screen import Button, Screen, button, shared_picture
from bot.ui.table_buttons import second_table
from bot.ui.text import cut, fill, joined, names_of, tagged
from core.db.prepared import prepared
from core.games.chinchirorin.pictures.bowl import draw_bowl
from core.games.chinchirorin.rules.hands import SPILL
from core.games.chinchirorin.rules.rounds import MAX_SEATS, THROW
from core.games.chinchirorin.rules.state import Table
from core.games.chinchirorin.words import NO_BANKER
from core.games.protocol import CANCELLED, LEAVE, Event
from core.games.registry import presentation_of
from core.ledger.points import as_booked
from core.matches import queued
from core.models import Move, Status
from core.numbers import signed

# Names are cut to these lengths, if that is what it takes to keep the last round in the caption.
SHORTER_NAMES = (12, 8)
# Enough for this round and the last at a full table, and for any since the last frame.
MOVES_READ = 5 * MAX_SEATS


def dice_screen(scene: Scene) -> Screen:
    match = scene.match
    go = scene.view.last_go
    # Sorted, so that 57 pictures serve all 217 throws.
    shown = go and (SPILL if go.throws[-1] == SPILL else "".join(sorted(go.throws[-1])))
    bowl = shared_picture(draw_bowl, shown, go and go.hand)
    history = history_button(match, scene.bot_name)
    if match.status == Status.FINISHED:
        return Screen(_caption(scene), [*result_buttons(match), [history]], bowl)
    return Screen(_caption(scene), _buttons(scene, history), bowl)


def _caption(scene: Scene) -> str:
    match = scene.match
    log = _log(match.pk, match.move_count - MOVES_READ, match.move_count)
    rounds = rounds_in(log)
    points, reversed_line = _net_points(scene)
    for limit in (None, *SHORTER_NAMES):
        names = names_of(match.seated, limit) if limit else scene.names
        rows = joined([*_rows(scene, rounds[-1] if rounds else None, names, points), reversed_line])
        if match.status == Status.FINISHED:
            parts: list[str] = [tagged("b", _ending(scene)), rows, commitment_line(match)]
        else:
            parts = [rows, set_aside_line(match) or _prompt(scene, names)]
        last_round = [each.summary(names) for each in rounds[-2:-1]]
        news = _news(scene, rounds, last_round, names)
        text = caption(heading(match), news, *parts)
        if all(summary in text for summary in last_round):
            return text
    return caption(heading(match), last_round, *parts)


@prepared
def _log(match_id: int, after: int, last: int) -> QuerySet[Move, tuple[str, list[Event]]]:
    moves = Move.objects.filter(match=match_id, number__gt=after, number__lte=last)
    return moves.order_by("number").values_list("by", "events")


def _news(
    scene: Scene, rounds: Sequence[Round], last_round: list[str], names: Sequence[str]
) -> list[str]:
    """All since the last frame. A crowd's goes would fill the screen, so they are summed up."""
    if len(names) <= CROWD:
        return [*last_round, *(told(event, by, names) for event, by in scene.news)]
    unseen = {event.get("round") for event, _ in scene.news}
    return [
        *(each.summary(names) for each in rounds[:-2] if each.number in unseen),
        *last_round,
        *(told(event, by, names) for event, by in scene.news if event["kind"] != "threw"),
    ]


def _net_points(scene: Scene) -> tuple[list[int], str]:
    """The score as the ledger has it, and a line on why that differs from what was thrown."""
    if scene.match.voided_at:
        return [0] * len(scene.view.points), ""
    points, rounds = as_booked(scene.match, scene.view.points)
    line = gettext("⚖️ Rounds reversed by a moderator: %(rounds)s")
    listed = cut(", ".join(map(str, rounds)), 40)
    return points, line % {"rounds": listed} if rounds else ""


def _rows(
    scene: Scene, played: Round | None, names: Sequence[str], points: list[int]
) -> Iterator[str]:
    """Each seat's total, and its part in the newest round in which dice were thrown."""
    if scene.match.status == Status.FINISHED:
        order = sorted(range(len(points)), key=lambda seat: -points[seat])
        marks = {seat: "🏆" for seat in order if 0 < points[seat] == max(points)}
    else:
        order, marks = list(scene.view.order), _marks(scene)
    timed_out = played.timed_out if played else ()
    yield played.title(names) if played else ""
    for seat in order:
        result = played.result_of(seat, scene.match.rate) if played else ""
        by_clock = "⏱" * (seat in timed_out)
        total = f"{marks.get(seat, '▫️')} {names[seat]}  {signed(points[seat])}"
        yield joined([total, result and fill("<i>(%(result)s)</i>", result=result), by_clock], " ")


def _marks(scene: Scene) -> dict[int, str]:
    match, table = scene.match, scene.view
    return {
        **{seat.number: "⏳" for seat in queued.yet_to_move(match)},
        **{seat: "✅" for seat in table.order if THROW in match.queued_by(seat)},
        table.banker: "🏦",
        **{seat.number: "🚪" for seat in match.seated if seat.left},
    }


def _prompt(scene: Scene, names: Sequence[str]) -> str:
    table: Table = scene.view
    facts = {"round": table.round, "name": names[table.thrower], "point": table.banker_point}
    if table.banker_point is None:
        now = gettext("Round %(round)d: 👉 <b>%(name)s</b> banks and throws first.")
    else:
        now = gettext("Round %(round)d: 👉 <b>%(name)s</b> throws against point %(point)d.")
    others = any(seat.number != table.thrower for seat in queued.yet_to_move(scene.match))
    return joined([fill(now, **facts), gettext("Everyone with ⏳ can throw now.") * others])


def _ending(scene: Scene) -> str:
    if scene.match.voided_at:
        return void_verdict()
    reason = NO_BANKER if scene.match.reason == "cycle" and scene.view.gone else scene.match.reason
    return presentation_of(scene.match.game).wording.ending(reason or CANCELLED).announcement


def _buttons(scene: Scene, history: Button) -> list[list[Button]]:
    match = scene.match
    seats = [button(gettext("🚪 Leave"), "leave", match.pk), history]
    if len(match.seated) < MAX_SEATS and not match.venue.is_solo:
        seats.insert(0, button(gettext("🪑 Join"), "join", match.pk))
    more = []
    if any(LEAVE in match.queued_by(seat.number) for seat in match.seated):
        more.append(button(gettext("↩️ Stay after all"), "join", match.pk, "stay"))
    # Always in the same place, so that a thumb on its way never lands on Leave.
    throw = button(gettext("🎲 Throw"), "throw", match.pk, match.decision)
    return [row for row in ([throw], seats, [*more, *second_table(match)]) if row]
