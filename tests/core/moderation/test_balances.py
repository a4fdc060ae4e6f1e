import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from core import audit
from core.ledger import periods, points, tables
from core.ledger.corrections import corrections_of
from core.models import Transfer
from core.moderation import balances
from core.privacy import erasure
from tests.core.factories import admin, group, moderator, played, player

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


@pytest.fixture(autouse=True)
def _two_have_played():
    played()


def correct(actor=None, payee=1, amount=500, reason="Fox was paid twice"):
    return balances.correct(actor or admin(), group(), player(0), player(payee), amount, reason)


def top(period, game=None):
    return dict(tables.ranked(periods.totals(group(), periods.Period(period)), game))


def test_a_correction_moves_the_balance_and_no_table_of_a_game_or_week():
    before = top("all")
    correct()
    after = {player(0): before[player(0)] - 500, player(1): before[player(1)] + 500}
    assert top("all") == dict(points.standings(group())) == after
    assert top("week") == top("all", "chinchirorin") == before
    assert corrections_of(player(0), None).points == -500
    assert not list(audit.findings())


@pytest.mark.parametrize("wrong", [{"payee": 0}, {"payee": 2}, {"amount": 0}, {"reason": " "}])
def test_a_correction_needs_two_players_of_the_group_points_and_a_reason(wrong):
    with pytest.raises(ValidationError) as refusal:
        correct(**wrong)
    assert refusal.value.error_dict.keys() == wrong.keys()


def test_a_moderator_corrects_no_balance():
    with pytest.raises(PermissionDenied):
        correct(moderator())


def test_the_audit_finds_a_correction_that_was_changed_or_removed():
    row = Transfer.objects.filter(pk=correct().pk)
    row.update(amount=5000)
    assert ["is no correction" in each for each in audit.findings()] == [True]
    row.delete()
    assert ["is not in the ledger" in each for each in audit.findings()] == [True]


def test_a_forgotten_players_name_leaves_the_reason():
    transfer = correct()
    erasure.request(player(0))
    assert balances.entry_of(transfer).reason == "… was paid twice"
