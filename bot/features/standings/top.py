"""/top: the leaders of one game or all, over a week, a month, the season or all time."""

from django.utils.translation import gettext

from bot.features.standings.screens import LEADERS, banned_line, by_rating, leaders, table_picture
from bot.routing.interaction import Interaction
from bot.routing.parsing import split_game, unaccented
from bot.ui.refusals import UserError
from bot.ui.screen import Button, Screen, button
from bot.ui.text import joined, name_of, paragraphs, tagged
from core.competitions import season_scores, seasons
from core.games.registry import POLICIES, presentation_of
from core.ledger import periods, stats, tables
from core.ledger.periods import Period
from core.models import Group, Season
from core.refusals import Refused, Why

SEASON = "season"
# Vietnamese is listed without accents.
_PERIODS = {
    word: period
    for period, words in (
        (Period.WEEK.value, "week weekly 週 今週 週間 tuan"),
        (Period.MONTH.value, "month monthly 月 今月 月間 thang"),
        (SEASON, "season シーズン 今シーズン 今季 mua"),
        (Period.ALL.value, "all alltime all-time ever 通算 全期間 すべて 全て tat tong truoc"),
    )
    for word in words.split()
}
# As in "this week", "all time", "tháng này", "tất cả", "mùa giải" and "từ trước tới nay".
_FILLERS = frozenset({"this", "time", "nay", "ca", "giai", "tu", "toi", "den"})


def command(interaction: Interaction) -> None:
    interaction.need_group()
    interaction.reply(top_screen(interaction.group, *read_choice(interaction.words)))


def read_choice(words: list[str]) -> tuple[str | None, str]:
    """A game, or None for all, and a period."""
    games, spans = set(), set()
    while words:
        words, game = split_game(words)
        if game:
            games.add(game)
            continue
        *words, typed = words
        if period := _PERIODS.get(unaccented(typed)):
            spans.add(period)
        elif unaccented(typed) not in _FILLERS:
            raise _error(gettext("I do not understand “%(word)s”.") % {"word": name_of(typed, 20)})
    if len(spans) > 1:
        raise _error(gettext("That is two periods: give one."))
    return games.pop() if len(games) == 1 else None, spans.pop() if spans else Period.ALL


def tap(interaction: Interaction) -> None:
    """`top:PERIOD:GAME`, and with a third word on a message that has to stay."""
    interaction.need_group()
    period, game = interaction.word(0), interaction.word(1) or None
    if period not in _PERIODS.values() or game not in (None, *POLICIES):
        raise Refused(Why.OLD_BUTTON)
    if period == SEASON and not seasons.latest(interaction.group):
        raise Refused(Why.NO_SEASON)
    with interaction.chat_language():
        screen = top_screen(interaction.group, game, period)
    (interaction.reply if interaction.word(2) else interaction.show)(screen)


def _error(cause: str) -> UserError:
    games = ", ".join(policy.presentation.short_name for policy in POLICIES.values())
    how = gettext("/top takes a game (%(games)s) and a period: week, month, season or all.")
    return UserError(f"{cause} {how % {'games': games}}")


def top_screen(group: Group, game: str | None, period: str) -> Screen:
    title, note, standings = _table(group, game, period)
    played = str(presentation_of(game).title) if game else gettext("All games")
    rated = period == Period.ALL and (game is None or POLICIES[game].rated)
    text = paragraphs(
        joined([joined([tagged("b", title), played], " · "), note]),
        leaders(standings),
        by_rating(stats.best_rated(group, LEADERS)) if rated else "",
    )
    return Screen(text, _buttons(game, period), table_picture(title, played, standings))


def _table(group: Group, game: str | None, period: str) -> tuple[str, str, tables.Standings]:
    if period != SEASON:
        since = periods.start_of(Period(period), group)
        facts = {"date": since and since.date().isoformat(), "zone": group.zone.key}
        note = gettext("Since %(date)s, %(zone)s time") % facts if since else ""
        return _names()[period], note, tables.ranked(periods.totals(group, Period(period)), game)
    if (season := seasons.latest(group)) is None:
        raise Refused(Why.NO_SEASON)
    last = seasons.last_day(season).isoformat()
    note = gettext("Last day: %(date)s. /season has its rules.") % {"date": last}
    if season.status == Season.Status.FINISHED:
        note = joined([gettext("Final table"), last], " · ")
    note = joined([note, banned_line(season)])
    return name_of(str(season), 50), note, season_scores.standings(season, game)


def _names() -> dict[str, str]:
    return {
        Period.WEEK: gettext("This week"),
        Period.MONTH: gettext("This month"),
        SEASON: gettext("Season"),
        Period.ALL: gettext("All time"),
    }


def _buttons(game: str | None, period: str) -> list[list[Button]]:
    def choice(label: str, to_period: str, to_game: str | None) -> Button:
        chosen = (to_period, to_game) == (period, game)
        return button("✓ " * chosen + label, "top", to_period, to_game or "")

    spans = [choice(label, each, game) for each, label in _names().items()]
    games = [choice(policy.presentation.icon, period, name) for name, policy in POLICIES.items()]
    return [spans[:2], spans[2:], [choice(gettext("All"), period, None), *games]]
