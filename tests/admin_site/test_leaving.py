"""What a member leaves behind when they are switched off, or lose a group."""

from django.contrib.auth.models import User

from core.models import AuditEntry, Decision
from core.moderation import decisions
from core.people import staff, staff_accounts
from tests.core.factories import played, raised


def test_switching_a_member_back_on_revives_no_session(visit, as_admin, badger, den):
    theirs = visit(badger)
    for active in (False, True):
        staff_accounts.change_account(None, badger, staff.MODERATOR, [den], active)

    assert (theirs.get("/admin/").status_code, as_admin.get("/admin/").status_code) == (302, 200)


def test_nor_one_that_an_earlier_release_left_behind(visit, badger, den):
    theirs = visit(badger)
    User.objects.update(is_active=False)

    staff_accounts.change_account(None, badger, staff.MODERATOR, [den])

    assert theirs.get("/admin/").status_code == 302


def test_only_open_cases_that_a_member_can_no_longer_decide_are_freed(owl, pond):
    mole, _ = staff_accounts.add_account(None, "mole", staff.MODERATOR)
    match = played()
    waiting, decided = raised(match, 0), raised(match, 1)
    decisions.decide(mole, decided.pk, Decision.DISMISS, "Fair.")

    for groups, active, holder in [
        ([match.group], True, mole),
        ([pond], True, None),
        ([match.group], False, None),
    ]:
        staff_accounts.change_account(owl, mole, staff.MODERATOR)
        decisions.claim(mole, waiting.pk)
        staff_accounts.change_account(owl, mole, staff.MODERATOR, groups, active)
        waiting.refresh_from_db()
        assert waiting.moderator == holder

    decided.refresh_from_db()
    assert decided.moderator == mole
    assert AuditEntry.objects.filter(action="case_released", actor=owl).count() == 2
