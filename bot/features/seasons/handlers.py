"""/season and /champions."""

import re
import unicodedata
from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext

from bot.features.seasons import screens
from bot.features.seasons.dates import refuse_date_in, split_last_day
from bot.routing.interaction import Interaction
from bot.routing.parsing import split_game
from bot.ui.screen import Screen
from bot.ui.text import fill, tidy
from core.competitions import seasons
from core.games.registry import POLICIES
from core.matches import permissions
from core.models import Season
from core.refusals import Refused, Why

_MONTHLY = re.compile(
    r"(?:\b(?:e(?:very|ach) month|monthly|(?:h[aàằ]ng|m[oỗ]i) th[aá]ng)|毎月)$", re.I
)
_QUOTED = re.compile(r"[\"“«「](.+)[\"”»」](.*)")


def command(interaction: Interaction) -> None:
    """Alone it shows the season. With words it drafts one, which an admin then starts."""
    interaction.need_group()
    if interaction.words:
        _draft(interaction, interaction.text)
    elif season := seasons.running(interaction.group).first():
        interaction.reply(screens.season_screen(season))
    else:
        _say_there_is_none(interaction)


def tap(interaction: Interaction) -> None:
    """`season:new`, or `season:STEP:SEASON:CHOICE`."""
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    if interaction.word(0) == "new":
        _new(interaction)
        return
    with interaction.chat_language():
        interaction.show(_step(interaction, interaction.word(0), interaction.number(1)))


def champions(interaction: Interaction) -> None:
    interaction.need_group()
    interaction.reply(screens.champions_screen(interaction.group))


def _say_there_is_none(interaction: Interaction) -> None:
    with interaction.chat_language():
        text = fill(gettext("No season is running. A group admin can start one."))
        if interaction.admin is False:
            interaction.reply_personally(Screen(text))
        else:
            interaction.reply(Screen(text, [[screens.new_season_button()]]))


def _new(interaction: Interaction) -> None:
    """One that is running is shown instead, with the way to stop it."""
    if season := seasons.running(interaction.group).first():
        with interaction.chat_language():
            interaction.show(screens.season_screen(season))
    else:
        _draft(interaction, "")


def _step(interaction: Interaction, step: str, season_id: int) -> Screen:
    group, choice = interaction.group, interaction.word(2)
    match step:
        case "games" if choice in ("", *POLICIES):
            games = [choice] if choice else list(POLICIES)
            return screens.draft_screen(seasons.choose_games(group, season_id, games))
        case "days" if not choice or interaction.number(2) in screens.LENGTHS:
            last = _today(interaction) + timedelta(days=int(choice) - 1) if choice else None
            return screens.draft_screen(seasons.choose_end(group, season_id, last))
        case "start":
            return screens.season_screen(seasons.start(group, season_id))
        case "stop":
            return screens.stop_question(_running(interaction, season_id))
        case "keep":
            return screens.season_screen(_running(interaction, season_id))
        case "end":
            return screens.stopped_screen(seasons.end_now(group, season_id))
        case "cancel":
            seasons.cancel(group, season_id)
            return Screen(gettext("Cancelled, with no champion"))
        case "drop":
            seasons.drop_draft(group, season_id)
            return Screen(gettext("No season was started."))
    raise Refused(Why.OLD_BUTTON)


def _running(interaction: Interaction, season_id: int) -> Season:
    if season := seasons.running(interaction.group).filter(pk=season_id).first():
        return season
    raise Refused(Why.SEASON_CHANGED)


def _today(interaction: Interaction) -> date:
    return timezone.localdate(timezone=interaction.group.zone)


def _draft(interaction: Interaction, typed: str) -> None:
    permissions.require_admin(interaction.asker.admin)
    name, games, last = read_season(typed, _today(interaction))
    with interaction.chat_language():
        name = name or gettext("Season")
        season = seasons.draft(interaction.group, name, games, last, interaction.topic)
        interaction.show(screens.draft_screen(season))


def read_season(typed: str, today: date) -> tuple[str, list[str], date | None]:
    """A name, then games and an end in either order. Quotes keep a name whole."""
    text = tidy(unicodedata.normalize("NFKC", typed))
    quoted = _QUOTED.fullmatch(text)
    text, after = _split_games(quoted[2] if quoted else text)
    text, monthly = _MONTHLY.subn("", text)
    text, last = (text, None) if monthly else split_last_day(text, today)
    text, before = _split_games(text)
    refuse_date_in(text, has_end=bool(monthly or last))
    name = tidy(f"{quoted[1]} {text}" if quoted else text)
    return name, [game for game in POLICIES if game in before | after] or list(POLICIES), last


def _split_games(text: str) -> tuple[str, set[str]]:
    games = set()
    words, game = split_game(text.split())
    while game:
        games.add(game)
        words, game = split_game(words)
    return " ".join(words).rstrip(",、"), games
