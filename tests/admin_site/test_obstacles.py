"""An action that is opened by its address says when it does not apply, and shows no form."""

from admin_site.parts.wording import page_url
from core.competitions import seasons
from core.competitions.tournaments import organising
from core.games.policy import Terms
from core.matches import opening
from core.models import GameName
from tests.admin_site.pages import said
from tests.core.competitions.tournaments import factories as tournaments
from tests.core.factories import group, played, player


def test_each_leads_back_to_the_row_and_says_why(as_admin, owl, badger, card, den):
    over, live = played(), played(turns=0)
    lobby = opening.open_table(group(2), player(2), "luck", Terms(GameName.CHINCHIRORIN))
    season = seasons.draft(den, "Cup", [GameName.DRAGON], None, None)
    seasons.start(den, season.pk)
    seasons.cancel_as_staff(owl, season, "Enough")
    cup = tournaments.opened(0)
    organising.cancel_as_staff(owl, cup, "Enough")

    for row, action, why in [
        (over, ["cancel"], "This match is already over."),
        (over, ["resume"], "This match is already over."),
        (live, ["resume"], "This match is already in play."),
        (lobby, ["open_case"], "This match never began, so there is nothing to decide."),
        (season, ["cancel"], "This season is over."),
        (cup, ["cancel"], "This tournament is over."),
        (card, ["make_default"], "This is the default card already."),
        (card, ["call_off", 1], "Version 1 is not waiting to start."),
        (card, ["call_off", 99], "Version 99 is not waiting to start."),
        (badger, ["reset"], "badger has no second factor."),
    ]:
        page = as_admin.get(page_url(row, *action), follow=True)
        assert (page.redirect_chain, said(page)) == ([(page_url(row), 302)], [why])
