from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from admin_site.parts.wording import page_url
from core.models import AuditEntry, Player, Sanction
from core.moderation import sanctions
from core.people import staff, staff_accounts
from core.rates import cards
from core.rates.history import figures_of
from tests.admin_site.tables import start_match
from tests.admin_site.test_lists import found, queries

pytestmark = pytest.mark.postgresql

LOG = "/admin/core/auditentry/"


def ban(actor, player, group):
    return sanctions.impose(actor, sanctions.Penalty(Sanction.Kind.BAN, player, group), "Rude.")


def read(client, url):
    return " ".join(strip_tags(client.get(url).getvalue().decode()).split())


def test_the_log_names_cards_players_members_and_groups_as_they_are_now(as_admin, owl, den, pond):
    match = start_match(den)
    sanction = ban(owl, match.opener, den)
    entry = AuditEntry.objects.latest("pk")
    mole = staff_accounts.add_account(None, "mole", staff.MODERATOR, [den])[0]
    staff_accounts.change_account(owl, mole, staff.MODERATOR, [den, pond])
    staff.audit(owl, "match_resumed", match)
    staff.audit(owl, "rates_called_off", match.rate_version.card)
    staff.audit(owl, "exported", filters={"player": str(match.opener_id), "group__id__exact": "0"})

    for url in (LOG, f"{LOG}export/"):
        text = read(as_admin, url)
        for words in (f"Ban {sanction.pk}: Fox", "Original game", str(match), "Player: Fox"):
            assert words in text, url
        assert "Groups: Fox Den → Fox Den, Crane Pond" in text
        assert f"Staff member {mole.pk}" not in text
    assert entry in found(as_admin, LOG, q="fox")
    assert [each.action for each in found(as_admin, LOG, q="original game")] == ["rates_called_off"]

    Player.objects.update(name="")
    (details,) = as_admin.get(page_url(entry)).context["tables"]
    assert dict(details.rows) == {
        "Player": f"Former player #{sanction.player_id}",
        "Group": "Fox Den",
    }


def test_naming_takes_no_more_queries_for_more_kinds_and_rows(as_admin, owl, den, card):
    few = queries(as_admin, LOG)
    match = start_match(den)
    for seat in match.seated:
        ban(owl, seat.player, den)
    for subject in (match, card, den):
        staff.audit(owl, "looked_at", subject)
    assert len(queries(as_admin, LOG)) == len(few)


def test_a_scheduled_change_reads_as_scheduled(as_admin, owl, card):
    figures, later = figures_of(card.versions.get()), timezone.now() + timedelta(days=2)
    cards.save_version(owl, card, cards.Draft(figures | {"shigoro": 3}, "Now.", 1, 1))
    cards.save_version(owl, card, cards.Draft(figures, "A feast.", 2, 2, later))

    text = read(as_admin, LOG)

    assert (text.count("Rates changed"), text.count("Rates scheduled")) == (1, 1)
    assert f"Starts {later.day} {later:%b}" in text
    assert [each.reason for each in found(as_admin, LOG, q="Rates scheduled")] == ["A feast."]
