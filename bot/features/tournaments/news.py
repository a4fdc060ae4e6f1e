"""A tournament's one-off news, for its group or for one player."""

import math

from django.utils import timezone
from django.utils.translation import gettext

from bot.features.tournaments import screens
from bot.ui.screen import Screen, button
from bot.ui.text import clauses, fill, joined, name_of
from core.competitions.tournaments import organising, schedule
from core.competitions.tournaments.changes import News
from core.competitions.tournaments.league_table import TieBreak
from core.competitions.tournaments.overview import Overview
from core.models import Notice, Tournament
from core.numbers import duration


def is_outdated(notice: Notice) -> bool:
    """News of a start or a wait may be worded when that is no longer so."""
    facts = notice.facts
    tournament = Tournament.objects.filter(pk=facts["tournament"])
    if facts["news"] == News.WAITING:
        return not tournament.filter(ended_at=None, pairings__waits_for__isnull=False).exists()
    if facts["news"] not in (News.SOON, News.MOVED):
        return False
    ahead = tournament.filter(status=Tournament.Status.OPEN, starts_at__gt=timezone.now()).first()
    return ahead is None or schedule.start_stamp(ahead) != facts["start"]


def tournament_notice(notice: Notice) -> Screen:
    facts = notice.facts
    tournament = Tournament.objects.select_related("group").get(pk=facts["tournament"])
    overview = Overview(tournament)
    if facts["news"] == News.OVER:
        banned = facts.get("banned", False)
        ending = [_end(overview, facts.get("too_few", False), banned), _why(overview, banned)]
        if facts.get("last_week"):
            ending.append(gettext("It no longer repeats every week."))
        return Screen(joined(ending), screens.page_buttons(tournament))
    if facts["news"] in (News.SOON, News.MOVED):
        return _start_screen(notice, tournament)
    if facts["news"] == News.WALKOVER:
        return walkover_screen(overview, facts["round"], facts["seed"], facts["bye"])
    if facts["news"] == News.CLAIM:
        return _claim_screen(tournament, facts["seconds"])
    where = {"name": tournament, "round": overview.round_name(facts["round"])}
    if facts["news"] == News.WAITING:
        title = joined(where.values(), " · ")
        return Screen(joined([title, screens.waits(overview)]))
    if facts["news"] == News.ROUND:
        line = gettext("⚔️ %(name)s · %(round)s. The duels are starting in private chat.")
        return Screen(fill(line, **where), [[screens.watch_button(tournament)]])
    if facts["news"] == News.ON_SEED:
        line = gettext(
            "🤝 %(name)s · %(round)s. %(winner)s and %(loser)s drew twice, so %(winner)s wins as "
            "the higher seed."
        )
        winner, loser = map(screens.names(overview).get, facts["seeds"])
        return Screen(fill(line, winner=winner, loser=loser, **where))
    if facts["replay"]:
        line = gettext("🏆 %(name)s in %(group)s · %(round)s. Your duel is being played again.")
    else:
        line = gettext("🏆 %(name)s in %(group)s · %(round)s. Your duel has begun.")
    news = fill(line, group=name_of(tournament.group.title), **where)
    return Screen(joined([news, gettext("Aborting it counts as a loss.")]))


def walkover_screen(overview: Overview, number: int, seed: int, bye: bool = False) -> Screen:
    tournament = overview.tournament
    if bye:
        line = gettext("🏆 %(name)s in %(group)s · %(round)s. You have no opponent, so you go on.")
    else:
        line = gettext(
            "🏆 %(name)s in %(group)s · %(round)s. Your opponent did not play, so you win by "
            "walkover."
        )
    if overview.plays_after(seed, number):
        following = gettext("Your next duel starts here by itself, once its round begins.")
    else:
        following = gettext("That was your last pairing. The champion is announced in the group.")
    group, stage = name_of(tournament.group.title), overview.round_name(number)
    return Screen(joined([fill(line, name=tournament, group=group, round=stage), following]))


def _start_screen(notice: Notice, tournament: Tournament) -> Screen:
    minutes = math.ceil((notice.facts["start"] - timezone.now().timestamp()) / 60)
    soon = {"name": tournament, "time": duration(60 * max(minutes, 1))}
    if notice.group:
        call = fill(gettext("⏰ %(name)s starts in %(time)s."), **soon)
        return Screen(call, [[screens.step(gettext("🪑 Join"), "join", tournament)]])
    group = name_of(tournament.group.title)
    if notice.facts["news"] == News.SOON:
        line = gettext("⏰ %(name)s in %(group)s starts in %(time)s. Your duels will begin here.")
        text = fill(line, group=group, **soon)
    else:
        line = gettext("🕗 %(name)s in %(group)s has a new starting time.")
        text = joined([fill(line, name=tournament, group=group), screens.how_it_starts(tournament)])
    return Screen(text, [[screens.step(gettext("🚪 Leave"), "leave", tournament)]])


def _why(overview: Overview, banned: bool) -> str:
    """What the results alone do not explain."""
    ban = gettext("⚖️ The player who came first is banned, and cannot be champion.") * banned
    in_league = overview.champion and not overview.tournament.is_knockout
    if not (in_league and (tie := overview.tie_at_the_top())):
        return ban
    seeds, rule = tie
    line = {
        TieBreak.DUELS: gettext("Level on points with %(names)s, and ahead in their duels."),
        TieBreak.WINS: gettext("Level on points with %(names)s, and ahead on wins."),
        TieBreak.SEED: gettext(
            "Level on points with %(names)s. Neither their duels nor their wins settle it, so the "
            "higher seed is first."
        ),
    }[rule]
    return joined([ban, fill(line, names=clauses(map(screens.names(overview).get, seeds)))])


def _end(overview: Overview, too_few: bool, banned: bool) -> str:
    tournament = overview.tournament
    if overview.champion:
        line = gettext("🏆 <b>%(champion)s</b> is the champion of %(name)s!")
        return fill(line, champion=screens.names(overview)[overview.champion], name=tournament)
    if too_few:
        line = gettext("🚫 %(name)s is called off: it takes at least %(fewest)d players.")
        return fill(line, name=tournament, fewest=organising.FEWEST)
    if tournament.status == Tournament.Status.CANCELLED:
        return fill(gettext("🚫 %(name)s is cancelled, and has no champion."), name=tournament)
    if banned:
        return fill(gettext("🏁 %(name)s has no champion."), name=tournament)
    line = gettext("🏁 %(name)s has no champion: its players left or stayed away.")
    return fill(line, name=tournament)


def _claim_screen(tournament: Tournament, seconds: int) -> Screen:
    call = gettext(
        "🏆 Your opponent in %(name)s did not turn up. Tap within %(time)s to take the win. "
        "Otherwise you both lose."
    )
    return Screen(
        fill(call, name=tournament, time=duration(seconds)),
        [[button(gettext("🙋 I am here"), "present", tournament.pk)]],
    )
