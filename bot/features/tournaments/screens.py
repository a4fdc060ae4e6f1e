"""A tournament's tracked message in its group, and the questions about it."""

from functools import partial

from django.conf import settings
from django.utils.formats import date_format
from django.utils.translation import gettext

from bot.ui.screen import Button, Picture, Screen, button, digest
from bot.ui.text import fill, joined, name_of, names_of, paragraphs, tagged
from core.competitions.tournaments import picture
from core.competitions.tournaments.overview import Overview
from core.games.registry import presentation_of
from core.models import Pairing, Tournament
from core.numbers import duration

NAME_IN_A_LIST = 16
WAITS_SHOWN = 3


def tournament_screen(tournament: Tournament) -> Screen:
    overview = Overview(tournament)
    state = tagged("b", name_of(picture.state_line(overview), 80))
    is_open = tournament.status == Tournament.Status.OPEN
    notes = _rules(tournament) if is_open else waits(overview)
    return Screen(
        paragraphs(heading(tournament), state, notes, how_it_starts(tournament)),
        [*_buttons(tournament), *page_buttons(tournament)],
        Picture(
            digest("tournament", tournament.pk, tournament.version),
            partial(picture.draw, overview),
            in_words=partial(_in_words, overview),
        ),
    )


def heading(tournament: Tournament) -> str:
    terms = [
        presentation_of(tournament.game).label,
        gettext("quick game") if tournament.quick else "",
        f"⏱ {duration(tournament.clock)}",
        gettext("rated, no points"),
    ]
    name = tournament if tournament.pk else tournament.get_kind_display()
    return joined([tagged("b", f"🏆 {name}"), joined(terms, " · ")])


def new_tournament_button() -> Button:
    return button(gettext("🏆 New tournament"), "plan")


def joined_screen(tournament: Tournament) -> Screen:
    news = fill(
        gettext("You are in! Your duels will start here by themselves, so watch this chat.")
    )
    return Screen(
        paragraphs(heading(tournament), news, how_it_starts(tournament)),
        [[step(gettext("🚪 Leave"), "leave", tournament)]],
    )


def leave_question(tournament: Tournament) -> Screen:
    question = gettext(
        "Leave %(name)s for good? You resign any duel that you are playing in it, "
        "and lose the rest."
    )
    choices = [
        step(gettext("🚪 Leave"), "quit", tournament),
        step(gettext("Never mind"), "stay", tournament),
    ]
    return Screen(fill(question, name=tournament), [choices])


def cancel_question(tournament: Tournament) -> Screen:
    question = gettext("Cancel %(name)s? It will have no champion. Duels under way are played out.")
    choices = [
        step(gettext("🚫 Cancel it"), "cancel", tournament),
        step(gettext("Never mind"), "keep", tournament),
    ]
    if not tournament.is_weekly:
        return Screen(fill(question, name=tournament), [choices])
    weeks = [
        step(gettext("Cancel this week only"), "skip", tournament),
        step(gettext("🚫 Cancel it and stop repeating"), "cancel", tournament),
    ]
    return Screen(fill(question, name=tournament), [[each] for each in (*weeks, choices[-1])])


def step(label: str, name: str, tournament: Tournament) -> Button:
    return button(label, "cup", name, tournament.pk)


def watch_button(tournament: Tournament) -> Button:
    return step(gettext("👀 Watch"), "watch", tournament)


def page_buttons(tournament: Tournament) -> list[list[Button]]:
    url = f"{settings.PUBLIC_URL}/tournament/{tournament.slug}/"
    return [[Button(gettext("🔗 Results and replays"), url=url)]] if settings.PUBLIC_URL else []


def names(overview: Overview) -> dict[int, str]:
    return dict(zip(overview.entrants, names_of(overview.people, NAME_IN_A_LIST), strict=True))


def _buttons(tournament: Tournament) -> list[list[Button]]:
    if tournament.is_over:
        return []
    leave = step(gettext("🚪 Leave"), "leave", tournament)
    manage = button(gettext("⚙️ Manage…"), "manage", tournament.pk)
    if tournament.started_at:
        return [[watch_button(tournament)], [leave, manage]]
    join, start = gettext("🪑 Join"), gettext("▶️ Start")
    return [[step(join, "join", tournament), leave], [step(start, "start", tournament), manage]]


def _rules(tournament: Tournament) -> str:
    if tournament.is_knockout:
        own = gettext("Seeded by rating. A draw is replayed once; then the higher seed goes on.")
    else:
        own = gettext(
            "All play all: 2 for a win, 1 for a draw. Ties go by the duels among those level, "
            "then wins, then seed."
        )
    return joined([own, gettext("Duels are in private chat. A no-show or an abort is a loss.")])


def how_it_starts(tournament: Tournament) -> str:
    """What is still to come of its start and its series."""
    lines = []
    if tournament.status == Tournament.Status.OPEN:
        lines.append(_start(tournament))
    if tournament.weekly_day and tournament.weekly_time and not tournament.is_over:
        day, time = date_format(tournament.weekly_day, "l"), f"{tournament.weekly_time:%H:%M}"
        lines.append(gettext("🔁 Every %(day)s at %(time)s") % {"day": day, "time": time})
    return joined(lines)


def _start(tournament: Tournament) -> str:
    if tournament.starts_at is None:
        return gettext("It starts when a group admin taps Start.")
    zone = tournament.group.zone
    start = tournament.starts_at.astimezone(zone)
    facts = {"time": date_format(start, "Y-m-d (l) H:i"), "zone": zone.key}
    return gettext("It starts at %(time)s, %(zone)s time.") % facts


def waits(overview: Overview) -> str:
    """Why the pairings that are neither decided nor being played wait."""
    if overview.tournament.is_over:
        return ""
    called = names(overview)
    waiting = [each for each in overview.pairings if each.waits_for or each.claimant]
    lines = [_wait(each, called) for each in waiting[:WAITS_SHOWN]]
    return joined([*lines, "…" * (len(waiting) > WAITS_SHOWN)])


def _wait(pairing: Pairing, called: dict[int, str]) -> str:
    if pairing.claimant:
        line = gettext("⏳ %(pair)s waits for %(name)s to claim the win in private chat.")
    elif pairing.waits_for_pause:
        line = gettext("⏳ %(pair)s waits for %(name)s, who is paused for aborting duels.")
    else:
        line = gettext("⏳ %(pair)s waits for %(name)s to finish another duel.")
    pair = joined((called[seed] for seed in pairing.seeds), " – ")
    return fill(line, pair=pair, name=called[pairing.claimant or pairing.waits_for or 0])


def _in_words(overview: Overview) -> str:
    tournament, called = overview.tournament, names(overview)
    if not tournament.round:
        return joined(f"{number}. {name}" for number, name in called.items())
    if not tournament.is_knockout:
        lines = enumerate(overview.standings(), 1)
        return joined(f"{place}. {called[line.seed]} · {line.points}" for place, line in lines)
    return joined(
        " – ".join(called[seed] + " ✓" * (seed == pairing.winner) for seed in pairing.seeds)
        for pairing in overview.round(tournament.round)
    )
