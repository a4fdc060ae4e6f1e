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
from core.models import Tournament
from core.numbers import duration

NAME_IN_A_LIST = 16


def tournament_screen(tournament: Tournament) -> Screen:
    overview = Overview(tournament)
    state = tagged("b", name_of(picture.state_line(overview), 80))
    notes = [_rules(tournament), _how_it_starts(tournament)]
    is_open = tournament.status == Tournament.Status.OPEN
    return Screen(
        paragraphs(heading(tournament), state, *notes * is_open),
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


def usage_screen() -> Screen:
    usage = gettext(
        "A group admin opens a tournament, with a quick game, a clock and a starting time if "
        "they like:\n<code>/tournament knockout quick 20:00</code>\n"
        "<code>/tournament league 1d</code>"
    )
    return Screen(fill(usage))


def open_question(proposal: Tournament) -> Screen:
    """Its button holds all the terms, so nothing is stored until the admin agrees."""
    assert proposal.starts_at, "only a typed time is asked about"
    terms = proposal.kind, int(proposal.quick), proposal.clock, int(proposal.starts_at.timestamp())
    choices = [
        button(gettext("✅ Open it"), "cup", "open", *terms),
        button(gettext("Never mind"), "cup", "drop"),
    ]
    when = tagged("b", _how_it_starts(proposal))
    return Screen(paragraphs(heading(proposal), when, gettext("Is that right?")), [choices])


def joined_screen(tournament: Tournament) -> Screen:
    news = fill(
        gettext("You are in! Your duels will start here by themselves, so watch this chat.")
    )
    return Screen(
        paragraphs(heading(tournament), news, _how_it_starts(tournament)),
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
    return Screen(fill(question, name=tournament), [choices])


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
    stop = step(gettext("🚫 Cancel…"), "stop", tournament)
    if tournament.started_at:
        return [[watch_button(tournament)], [leave, stop]]
    join, start = gettext("🪑 Join"), gettext("▶️ Start")
    return [[step(join, "join", tournament), leave], [step(start, "start", tournament), stop]]


def _rules(tournament: Tournament) -> str:
    if tournament.is_knockout:
        own = gettext("Seeded by rating. A draw is replayed once; then the higher seed goes on.")
    else:
        own = gettext(
            "All play all: 2 for a win, 1 for a draw. Ties go by the duels among those level, "
            "then wins, then seed."
        )
    return joined([own, gettext("Duels are in private chat. A no-show or an abort is a loss.")])


def _how_it_starts(tournament: Tournament) -> str:
    if tournament.starts_at is None:
        return gettext("It starts when a group admin taps Start.")
    zone = tournament.group.zone
    start = tournament.starts_at.astimezone(zone)
    facts = {"time": date_format(start, "Y-m-d (l) H:i"), "zone": zone.key}
    return gettext("It starts at %(time)s, %(zone)s time.") % facts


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
