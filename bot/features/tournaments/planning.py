"""Making a tournament by buttons. They hold all its terms, so nothing is stored until it opens."""

from dataclasses import replace
from datetime import datetime

from django.utils.translation import gettext

from bot.features.tournaments import screens, time_picker
from bot.features.tournaments.reading import Wish
from bot.messages import tournaments
from bot.routing.interaction import Interaction
from bot.ui.screen import Button, Screen, button, rows
from bot.ui.text import fill, paragraphs, tagged
from core.competitions.tournaments import organising, schedule
from core.games.policy import Terms
from core.games.registry import policy_of
from core.matches import direct_duels, opening, permissions
from core.models import Group, Tournament
from core.numbers import duration
from core.refusals import Refused, Why


def tap(interaction: Interaction) -> None:
    """`plan`, or `plan:PAGE:WISH` and then any words of the time picker."""
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    page = interaction.word(0)
    wish = _read(interaction) if page else _usual(interaction.group)
    with interaction.chat_language():
        if page == "clock":
            interaction.show(_clocks(wish))
        elif page == "when":
            interaction.show(_when(interaction, wish))
        else:
            interaction.show(form(interaction.group, wish))


def answer(interaction: Interaction) -> None:
    """`cup:open:WISH`, or `cup:drop`."""
    interaction.need_group()
    permissions.require_admin(interaction.asker.admin)
    if interaction.word(0) == "drop":
        with interaction.chat_language():
            interaction.show(Screen(fill(gettext("No tournament was opened."))))
        return
    group, wish = interaction.group, _read(interaction)
    # Set up may have been tapped outside the topic that the group keeps the bot to.
    topic = group.topic or interaction.topic
    tournament = organising.open_tournament(
        group, wish.kind, wish.terms, interaction.asker.admin, wish.starts_at, topic, wish.weekly
    )
    with interaction.chat_language():
        interaction.show(Screen(fill(gettext("%(name)s is open."), name=tournament)))
    put_up(interaction, tournament)


def put_up(interaction: Interaction, tournament: Tournament) -> None:
    here = tournament.topic == interaction.topic
    tournaments.put_up(tournament, interaction.thread if here else None)
    interaction.chats_written.add(interaction.chat_id)


def form(group: Group, wish: Wish) -> Screen:
    def option(label: str, chosen: bool, other: Wish, page: str = "show") -> Button:
        return _to(page, "✓ " * chosen + label, other)

    def length(label: str, quick: bool) -> Button:
        terms = replace(wish.terms, quick=quick)
        return option(label, wish.terms.quick == quick, wish._replace(terms=terms))

    proposal = organising.draft(group, *wish)
    weekly = proposal.is_weekly
    wish = wish._replace(terms=replace(wish.terms, clock=proposal.clock), weekly=weekly)
    repeat = wish._replace(weekly=not weekly), "show" if wish.starts_at else "when"
    return Screen(
        paragraphs(screens.heading(proposal), tagged("b", screens.how_it_starts(proposal))),
        [
            [
                option(str(kind.label), kind == wish.kind, wish._replace(kind=kind))
                for kind in Tournament.Kind
            ],
            [length(gettext("Quick game"), True), length(gettext("Full game"), False)],
            [
                _to("clock", f"⏱ {duration(proposal.clock)}", wish),
                _to("when", gettext("🕗 Start time…"), wish),
            ],
            [option(gettext("🔁 Every week"), weekly, *repeat)],
            [
                button(gettext("✅ Open it"), "cup", "open", *_words(wish)),
                button(gettext("Never mind"), "cup", "drop"),
            ],
        ],
    )


def _clocks(wish: Wish) -> Screen:
    def clock(seconds: int) -> Button:
        label = "✓ " * (seconds == wish.terms.clock) + duration(seconds)
        return _to("show", label, wish._replace(terms=replace(wish.terms, clock=seconds)))

    clocks = rows(map(clock, policy_of(wish.terms.game).clock_choices), 3)
    back = _to("show", gettext("↩️ Back"), wish)
    return Screen(tagged("b", gettext("How long for each turn?")), [*clocks, [back]])


def _when(interaction: Interaction, wish: Wish) -> Screen:
    def choice(label: str, *words: object) -> Button:
        return _to("when", label, wish, *words)

    by_hand = _to("show", gettext("When an admin taps Start"), wish._replace(starts_at=None))
    back = [[by_hand], [_to("show", gettext("↩️ Back"), wish)]]
    picked = time_picker.pick(interaction, 1 + len(_words(wish)), choice, back)
    if not isinstance(picked, datetime):
        return picked
    schedule.require_in_reach(picked)
    return form(interaction.group, wish._replace(starts_at=picked))


def _usual(group: Group) -> Wish:
    """A quick knockout, or a league if a knockout is under way."""
    terms = Terms(direct_duels.games()[0], quick=True)
    if not policy_of(terms.game).is_on(group):
        raise Refused(Why.GAME_OFF)
    free = (kind for kind in Tournament.Kind if not organising.in_the_way(group, kind, False))
    clock = opening.clock_for(group, terms)
    return Wish(next(free, Tournament.Kind.KNOCKOUT), replace(terms, clock=clock), None)


def _to(page: str, label: str, wish: Wish, *more: object) -> Button:
    return button(label, "plan", page, *_words(wish), *more)


def _words(wish: Wish) -> tuple[object, ...]:
    start = int(wish.starts_at.timestamp()) if wish.starts_at else 0
    return wish.kind, int(wish.terms.quick), wish.terms.clock, start, int(wish.weekly)


def _read(interaction: Interaction) -> Wish:
    """`KIND:QUICK:CLOCK:UNIX_TIME:WEEKLY`, after the first word."""
    if interaction.word(1) not in Tournament.Kind.values:
        raise Refused(Why.OLD_BUTTON)
    quick, clock, start = map(interaction.number, (2, 3, 4))
    starts_at = time_picker.moment(start) if start else None
    terms = Terms(direct_duels.games()[0], quick=bool(quick), clock=clock)
    return Wish(Tournament.Kind(interaction.word(1)), terms, starts_at, interaction.word(5) == "1")
