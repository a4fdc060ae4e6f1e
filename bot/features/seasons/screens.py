"""A season's draft, rules and podium, and the roll of champions."""

from itertools import islice

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext

from bot.features.standings.screens import banned_line, leaders, table_picture
from bot.ui.screen import Button, Screen, button
from bot.ui.text import clauses, fill, joined, name_of, names_of, paragraphs, tagged
from core.competitions import season_scores, seasons
from core.competitions.tournaments import organising
from core.games.registry import POLICIES, presentation_of
from core.ledger import tables
from core.models import Group, Notice, Player, Season, Tournament
from core.numbers import duration, signed

# In days, beside "every month".
LENGTHS = (7, 30, 90)
PODIUM = 3
ROLL_SHOWN = 24


def new_season_button() -> Button:
    return button(gettext("🏁 New season"), "season", "new")


def season_screen(season: Season) -> Screen:
    table = button(gettext("📊 Table"), "top", "season", "", "new")
    stop = _step(gettext("⏹ Stop…"), "stop", season)
    return Screen(_terms(season), [[table, stop], *_link(season)])


def draft_screen(season: Season) -> Screen:
    def games(label: str, game: str, chosen: list[str]) -> Button:
        return _step("✓ " * (season.games == chosen) + label, "games", season, game)

    def length(days: int) -> Button:
        left = seasons.last_day(season) - timezone.localdate(timezone=season.zone)
        chosen = not season.monthly and left.days + 1 == days
        return _step("✓ " * chosen + duration(days * 86400), "days", season, days)

    return Screen(
        paragraphs(_terms(season), gettext("Check this, then tap Start.")),
        [
            [
                games(gettext("All"), "", list(POLICIES)),
                *(games(presentation_of(name).icon, name, [name]) for name in POLICIES),
            ],
            [length(days) for days in LENGTHS],
            [_step("✓ " * season.monthly + gettext("Every month"), "days", season)],
            [
                _step(gettext("▶️ Start"), "start", season),
                _step(gettext("Never mind"), "drop", season),
            ],
        ],
    )


def stop_question(season: Season) -> Screen:
    question = gettext("Stop %(name)s now? No points are erased, and no season follows it.")
    return Screen(
        fill(question, name=_name(season)),
        [
            [_step(gettext("🏆 End it with a podium"), "end", season)],
            [_step(gettext("🚫 Cancel it, with no champion"), "cancel", season)],
            [_step(gettext("↩️ Back"), "keep", season)],
        ],
    )


def stopped_screen(season: Season) -> Screen:
    if season.status == Season.Status.CANCELLED:
        line = gettext("🚫 %(name)s is cancelled, and has no champion.")
    else:
        line = gettext("🏁 %(name)s is over.")
    return Screen(fill(line, name=_name(season)))


def season_notice(notice: Notice) -> Screen:
    season = Season.objects.select_related("group").get(pk=notice.facts["season"])
    if season.status == Season.Status.CANCELLED:
        return stopped_screen(season)
    standings = season_scores.standings(season)
    podium = sum(place <= PODIUM for place in tables.places(standings))
    following = seasons.running(season.group).filter(opened_at=season.opened_at).first()
    no_one = gettext("No one ended ahead, so it has no champion.")
    again = gettext("%(name)s has begun, and everyone starts level.")
    text = paragraphs(
        tagged("b", stopped_screen(season).text),
        leaders(standings, podium) if season_scores.champions(standings) else no_one,
        banned_line(season),
        fill(again, name=_name(following)) if following else "",
    )
    return Screen(text, _link(season), table_picture(str(season), _games(season), standings))


def champions_screen(group: Group) -> Screen:
    finals = list(islice(season_scores.roll(group), ROLL_SHOWN))
    cups = list(organising.roll(group)[:ROLL_SHOWN])
    # A champion is told apart from every other, and from those whom they beat.
    people = [
        *Player.objects.filter(entries__tournament__in=cups).distinct(),
        *{player for _, standings in finals for player, _ in standings},
    ]
    names = dict(zip(people, names_of(people, 20), strict=True))
    crowned = [
        *((season.ends_at, _champion_line(season, table, names)) for season, table in finals),
        *((cup.ended_at, _cup_line(cup, names)) for cup in cups),
    ]
    lines = [line for _, line in sorted(crowned, reverse=True)[:ROLL_SHOWN]]
    none_yet = gettext("No one has been crowned here yet. An admin can start a /season.")
    return Screen(joined([tagged("b", gettext("🏆 Champions")), joined(lines) or none_yet]))


def _champion_line(season: Season, standings: tables.Standings, names: dict[Player, str]) -> str:
    level = [names[player] for player in season_scores.champions(standings)]
    winners = clauses([*level[:PODIUM], "…" * (len(level) > PODIUM)])
    return joined([tagged("b", winners), signed(standings[0][1]), _name(season)], " · ")


def _cup_line(tournament: Tournament, names: dict[Player, str]) -> str:
    assert tournament.champion, "the roll holds those that had one"
    day = timezone.localdate(tournament.ended_at, tournament.group.zone)
    return joined([tagged("b", names[tournament.champion]), tournament, day], " · ")


def _terms(season: Season) -> str:
    facts = {"date": seasons.last_day(season).isoformat(), "zone": season.zone.key}
    rules = gettext(
        "Everyone starts level, and the most points wins. A match counts when it ends, if it "
        "moved points. Only the first %(matches)d a day between the same people count."
    )
    return paragraphs(
        joined(
            [
                tagged("b", f"🏁 {_name(season)}"),
                _games(season),
                gettext("Last day: %(date)s, %(zone)s time") % facts,
                gettext("A new one follows every month.") if season.monthly else "",
            ]
        ),
        rules % {"matches": season_scores.MATCHES_A_DAY},
    )


def _name(season: Season) -> str:
    return name_of(str(season), 50)


def _games(season: Season) -> str:
    return " · ".join(str(presentation_of(game).title) for game in season.games)


def _step(label: str, step: str, season: Season, choice: object = "") -> Button:
    return button(label, "season", step, season.pk, choice)


def _link(season: Season) -> list[list[Button]]:
    page = Button(
        gettext("🔗 Table and replays"), url=f"{settings.PUBLIC_URL}/season/{season.slug}/"
    )
    return [[page]] if settings.PUBLIC_URL else []
