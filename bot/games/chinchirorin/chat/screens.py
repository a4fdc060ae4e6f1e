"""A Chinchirorin table."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext

from bot.games.chinchirorin.chat.history import history_button
from bot.games.chinchirorin.chat.news import stands_out, told
from bot.games.chinchirorin.chat.rounds import Round, latest_rounds
from bot.ui.scene import (
    CROWD,
    Scene,
    commitment_line,
    heading,
    result_buttons,
    set_aside_line,
    void_verdict,
)
from bot.ui.screen import Button, Screen, button, shared_picture
from bot.ui.table_buttons import second_table
from bot.ui.text import (
    CAPTION_LIMIT,
    cut,
    escaped,
    fill,
    joined,
    length,
    names_of,
    paragraphs,
    plain,
    tagged,
)
from core.games.chinchirorin.pictures.bowl import draw_bowl
from core.games.chinchirorin.rules.hands import SPILL
from core.games.chinchirorin.rules.rounds import MAX_SEATS, THROW
from core.games.chinchirorin.rules.state import Table
from core.games.chinchirorin.words import NO_BANKER
from core.games.protocol import CANCELLED, LEAVE, By, Event
from core.games.registry import presentation_of
from core.ledger.points import as_booked
from core.matches import queued
from core.models import Status
from core.numbers import signed

# Names are cut to these lengths, if that is what it takes to keep the last throw in the caption.
SHORTER_NAMES = (12, 8)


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
    """The oldest news gives way when there is no room for all, and then the ends of names."""
    match = scene.match
    rounds = latest_rounds(match)
    points, reversed_line = _net_points(scene)
    news = _news(scene, rounds)
    for limit in (None, *SHORTER_NAMES):
        names = names_of(match.seated, limit) if limit else scene.names
        rows = joined([*_rows(scene, rounds, names, points), reversed_line])
        if match.status == Status.FINISHED:
            now, terms = (
                tagged("b", _ending(scene)),
                joined([heading(match), commitment_line(match)]),
            )
        else:
            now, terms = escaped(set_aside_line(match) or _prompt(scene, names)), heading(match)
        sentences = [told(event, by, names, match.rate) for event, by in news]
        for start in range(len(sentences) or 1):
            text = paragraphs(joined(sentences[start:]), now, rows, terms)
            if length(plain(text)) <= CAPTION_LIMIT:
                return text
    return paragraphs(now, rows, terms)


def _news(scene: Scene, rounds: Sequence[Round]) -> list[tuple[Event, By]]:
    """All since the last frame, and always the last throw. A crowd's would fill the screen."""
    throws = [event for event, _ in scene.news if event["kind"] == "threw"]
    if not throws:
        last = [each.goes[-1] for each in rounds[-1:]]
        return [*((go, By(go["by"])) for go in last), *scene.news]
    if len(scene.names) <= CROWD:
        return list(scene.news)
    return [(event, by) for event, by in scene.news if event is throws[-1] or stands_out(event)]


def _net_points(scene: Scene) -> tuple[list[int], str]:
    """The score as the ledger has it, and a line on why that differs from what was thrown."""
    if scene.match.voided_at:
        return [0] * len(scene.view.points), ""
    points, rounds = as_booked(scene.match, scene.view.points)
    line = gettext("⚖️ Rounds reversed by a moderator: %(rounds)s")
    listed = cut(", ".join(map(str, rounds)), 40)
    return points, line % {"rounds": listed} if rounds else ""


def _rows(
    scene: Scene, rounds: Sequence[Round], names: Sequence[str], points: list[int]
) -> Iterator[str]:
    """Each seat's total, and which way it went in the newest round that moved any."""
    if scene.match.status == Status.FINISHED:
        order = sorted(range(len(points)), key=lambda seat: -points[seat])
        marks = {seat: "🏆" for seat in order if 0 < points[seat] == max(points)}
    else:
        order, marks = list(scene.view.order), _marks(scene)
    timed_out = rounds[-1].timed_out if rounds else ()
    gains = next((each.gains for each in reversed(rounds) if each.gains), {})
    for seat in order:
        gain = gains.get(seat, 0) if scene.match.is_open else 0
        trend = "▲" * (gain > 0) + "▼" * (gain < 0) + "⏱" * (seat in timed_out)
        yield f"{marks.get(seat, '▫️')} {names[seat]}  {signed(points[seat])}{trend}"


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
