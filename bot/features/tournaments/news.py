"""A tournament's one-off news, for its group or for one player."""

from django.utils.translation import gettext

from bot.features.tournaments import screens
from bot.ui.screen import Screen, button
from bot.ui.text import fill, joined, name_of
from core.competitions.tournaments import organising
from core.competitions.tournaments.changes import News
from core.competitions.tournaments.overview import Overview
from core.models import Notice, Tournament
from core.wording.numbers import duration


def tournament_notice(notice: Notice) -> Screen:
    facts = notice.facts
    tournament = Tournament.objects.select_related("group").get(pk=facts["tournament"])
    overview = Overview(tournament)
    if facts["news"] == News.OVER:
        return Screen(_end(overview, facts.get("too_few", False)), screens.page_buttons(tournament))
    if facts["news"] == News.CLAIM:
        return _claim_screen(tournament, facts["seconds"])
    where = {"name": tournament, "round": overview.round_name(facts["round"])}
    if facts["news"] == News.ROUND:
        line = gettext("⚔️ %(name)s · %(round)s. The duels are starting in private chat.")
        return Screen(fill(line, **where), [[screens.watch_button(tournament)]])
    if facts["replay"]:
        line = gettext("🏆 %(name)s in %(group)s · %(round)s. Your duel is being played again.")
    else:
        line = gettext("🏆 %(name)s in %(group)s · %(round)s. Your duel has begun.")
    news = fill(line, group=name_of(tournament.group.title), **where)
    return Screen(joined([news, gettext("Aborting it counts as a loss.")]))


def _end(overview: Overview, too_few: bool) -> str:
    tournament = overview.tournament
    if overview.champion:
        line = gettext("🏆 <b>%(champion)s</b> is the champion of %(name)s!")
        return fill(line, champion=screens.names(overview)[overview.champion], name=tournament)
    if too_few:
        line = gettext("🚫 %(name)s is called off: it takes at least %(fewest)d players.")
        return fill(line, name=tournament, fewest=organising.FEWEST)
    if tournament.status == Tournament.Status.CANCELLED:
        return fill(gettext("🚫 %(name)s is cancelled, and has no champion."), name=tournament)
    line = gettext("🏁 %(name)s has no champion: those who were left in it stayed away.")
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
