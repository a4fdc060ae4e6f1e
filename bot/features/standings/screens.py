"""Points, leaders, one player's record and the group's rates."""

from collections.abc import Mapping, Sequence

from django.utils import timezone
from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.ui.screen import Picture, Screen, digest
from bot.ui.text import (
    NAME_LIMIT,
    clauses,
    fill,
    joined,
    name_of,
    names_of,
    paragraphs,
    tagged,
    worthless_line,
)
from core.competitions import season_scores
from core.ledger import tables
from core.ledger.corrections import Corrections
from core.ledger.stats import Progress, Score, Tally
from core.models import Player, RateVersion, Season, Seat
from core.numbers import signed
from core.people import namesakes
from core.pictures.lettering import drawable
from core.pictures.table import Row, draw_table

Standings = Sequence[tuple[Player, int]]

LISTED = 50
LEADERS = 10
# So that two lists of leaders fit one caption.
LEADER_NAME = 20
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _ranked(
    standings: Standings, shown: int, also: int = 0, sign: bool = True, limit: int = NAME_LIMIT
) -> str:
    """The player whose Telegram id is `also` is always listed."""
    names = names_of([player for player, _ in standings], limit)
    medals = MEDALS if any(figure > 0 for _, figure in standings) else {}
    return joined(
        f"{medals.get(place, f'{place}.')} {names[row]}  {signed(figure) if sign else figure}"
        for row, (place, (player, figure)) in enumerate(
            zip(tables.places(standings), standings, strict=True)
        )
        if row < shown or player.telegram_id == also
    )


def _nothing_yet() -> str:
    return gettext("No points have moved here yet. Play /dice or /dragon with friends.")


def points_screen(standings: Standings, asker_id: int) -> Screen:
    table = _ranked(standings, LISTED, asker_id) or _nothing_yet()
    title = tagged("b", gettext("Points in this group"))
    return Screen(paragraphs(joined([title, table]), worthless_line()))


def leaders(standings: Standings, most: int = LEADERS) -> str:
    return _ranked(standings[:LISTED], min(most, LEADERS), limit=LEADER_NAME) or _no_points()


def banned_line(season: Season) -> str:
    line = gettext("⚖️ Players who are banned have no place in the table.")
    return line if season_scores.banned(season).exists() else ""


def by_rating(best_rated: Sequence[Player]) -> str:
    ratings = [(player, player.rating) for player in best_rated]
    listed = _ranked(ratings, LEADERS, sign=False, limit=LEADER_NAME)
    none = gettext("No rated duel counts here yet.")
    return joined([tagged("b", gettext("By Dragon rating")), listed or none])


def table_picture(title: str, subtitle: str, standings: Standings) -> Picture:
    if not any(map(str.isalpha, drawable(title))):
        # A season may be named in a script that the font lacks.
        title = " ".join([gettext("Season"), drawable(title)]).strip()
    listed = standings[:LEADERS]
    names = namesakes.for_table([player for player, _ in standings[:LISTED]])
    rows = list(map(Row, tables.places(listed), names, (points for _, points in listed)))
    empty = _no_points()
    return Picture(digest(title, subtitle, rows), lambda: draw_table(title, subtitle, rows, empty))


def _no_points() -> str:
    return gettext("No points have moved yet.")


def _corrections(taken: Corrections) -> str:
    voided = gettext("⚖️ Matches voided by a moderator, and left out: %(count)d")
    rounds = gettext("⚖️ Rounds reversed by a moderator, and left out: %(count)d")
    lines = ((voided, taken.voided_matches), (rounds, taken.reversed_rounds))
    counts = [line % {"count": count} for line, count in lines if count]
    moved = gettext("⚖️ Points corrected by staff, outside any game: %(points)s")
    return joined([*counts, moved % {"points": signed(taken.points)} if taken.points else ""])


def _rerating(player: Player) -> str:
    if not player.rerated_at:
        return ""
    line = gettext(
        "⚖️ Rating moved by voided duels: %(change)s in all, last on %(date)s. "
        "When a moderator voids a duel, even one between others, later ones are rated again."
    )
    day = timezone.localdate(player.rerated_at).isoformat()
    return line % {"change": signed(player.rerated_by), "date": day}


def moderation_notes(player: Player, corrections: Corrections | None) -> str:
    return joined([_corrections(corrections) if corrections else "", _rerating(player)])


def _scores(by_level: Mapping[str, Score]) -> str:
    line = gettext("🤖 %(computer)s: won %(wins)d · drawn %(draws)d · lost %(losses)d")
    return joined(
        line % {"computer": Seat(computer=level), **score._asdict()}
        for level, score in by_level.items()
    )


def progress_lines(progress: Progress) -> list[str]:
    beaten = gettext("🏅 Beaten with no hint or take-back: %(levels)s")
    levels = clauses(str(Seat(computer=level)) for level in progress.beaten)
    lines = [beaten % {"levels": levels}] if levels else []
    if progress.next:
        level = Seat(computer=progress.next)
        lines.append(gettext("🎯 Next to beat: %(level)s") % {"level": level})
    return lines


def stats_screen(
    player: Player,
    tallies: dict[str, Tally],
    corrections: Corrections | None = None,
    among: Sequence[Player] = (),
    computers: Mapping[str, Mapping[str, Score]] | None = None,
    progress: Mapping[str, Progress] | None = None,
) -> Screen:
    counts = gettext("Matches: %(matches)d · wins: %(wins)d · points: %(points)s")

    def line(tally: Tally) -> str:
        return counts % {
            "matches": tally.matches,
            "wins": tally.wins,
            "points": signed(tally.points),
        }

    games = (
        joined(
            [
                FRONTENDS[game].presentation.label,
                line(tally),
                FRONTENDS[game].record_line(player, tally),
                _scores((computers or {}).get(game, {})),
                *(progress_lines(progress[game]) if progress else ()),
            ]
        )
        for game, tally in tallies.items()
    )
    return Screen(
        paragraphs(
            tagged("b", name_of(player, among=among)),
            *games,
            moderation_notes(player, corrections),
            tagged(
                "i",
                gettext("Matches for fun, such as those with a computer, are not in the totals."),
            ),
        )
    )


def rates_screen(version: RateVersion, default_rate: int, highest: int | None = None) -> Screen:
    highest = highest or version.highest_rate
    rate = fill(
        gettext("<b>Rate: %(rate)d</b>. A table may choose from %(lowest)d to %(highest)d."),
        rate=default_rate,
        lowest=version.lowest_rate,
        highest=highest,
    )
    games = (
        joined([tagged("b", frontend.presentation.label), frontend.rates_text(version)])
        for frontend in FRONTENDS.values()
    )
    house_rule = gettext("The highest rate is set by this group's admins.")
    return Screen(paragraphs(joined([rate, house_rule * (highest < version.highest_rate)]), *games))
