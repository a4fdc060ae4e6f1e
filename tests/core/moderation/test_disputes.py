from datetime import timedelta

import pytest
from django.db import IntegrityError, transaction
from django.utils import timezone

from core.games import policy
from core.matches import opening
from core.models import Case, Complaint, Decision, GameName, LinkCode, Match, Notice, NoticeKind
from core.moderation import decisions, disputes
from core.moderation.disputes import NoCase
from core.people import staff_links
from core.people.groups import meet_group
from core.refusals import Refused
from tests.core.factories import admin, group, moderator, played, player, raised

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def why(action, *args):
    with pytest.raises(Refused) as refusal:
        action(*args)
    return refusal.value.why


def test_only_a_matchs_own_players_can_dispute_it():
    match = played()
    stranger = (match.pk, player(3), None, Complaint.OTHER, match.group)
    assert why(disputes.open_case, *stranger) == NoCase.NOT_A_PLAYER


def test_a_lobby_has_nothing_to_dispute():
    lobby = opening.open_table(group(), player(0), "luck", policy.Terms(GameName.DRAGON))
    assert why(raised, lobby) == NoCase.NOTHING_TO_DISPUTE


def test_a_match_can_be_disputed_for_seven_days_and_no_longer():
    match = played()
    Match.objects.update(ended_at=timezone.now() - timedelta(days=7, minutes=-5))
    assert raised(match).is_open
    Match.objects.update(ended_at=timezone.now() - timedelta(days=7, seconds=1))
    assert why(raised, match, 1) == NoCase.TOO_LATE
    assert not disputes.disputable(player(1), match.group)


def test_the_turn_under_way_can_be_disputed_but_no_later_one():
    match = played(GameName.DRAGON, turns=4)
    assert [why(raised, match, 0, turn) for turn in (0, 6)] == [NoCase.NO_SUCH_MOMENT] * 2
    assert raised(match, moment=5).moment == 5


def test_a_player_has_one_open_case_a_match_and_the_database_insists():
    match = played()
    first = raised(match)
    assert why(raised, match) == NoCase.ALREADY_OPEN
    with pytest.raises(IntegrityError), transaction.atomic():
        Case.objects.create(match=match, player=player(0), group=group(), raised_in=group())
    assert raised(match, seat=1).is_open
    decisions.decide(moderator(), first.pk, Decision.DISMISS, "No fault")
    assert raised(match).is_open


def test_a_sixth_case_in_a_day_has_to_wait():
    *earlier, last = [played(seed=seed) for seed in range(disputes.CASES_A_DAY + 1)]
    for match in earlier:
        raised(match)
    assert why(raised, last) == NoCase.TOO_MANY_CASES
    earlier[0].cases.update(opened_at=timezone.now() - timedelta(hours=25))
    assert raised(last).is_open


def test_a_group_offers_its_own_matches_and_a_private_chat_all_of_the_players():
    here, there = played(), played(where=group(2))
    assert list(disputes.disputable(player(0), group())) == [here]
    private = meet_group(player(0).telegram_id, "", True, "en")
    assert list(disputes.disputable(player(0), private)) == [there, here]


def test_replies_add_up_to_a_note_until_the_case_is_decided():
    case = raised(played())
    disputes.add_note(case.pk, player(0), "First\0")
    disputes.add_note(case.pk, player(0), "Second")
    assert why(disputes.add_note, case.pk, player(1), "Mine") == NoCase.NOT_YOUR_CASE
    assert why(disputes.add_note, case.pk, player(0), "x" * 2000) == NoCase.NOTE_TOO_LONG
    decisions.decide(moderator(), case.pk, Decision.DISMISS, "No fault")
    assert why(disputes.add_note, case.pk, player(0), "Third") == NoCase.CASE_CLOSED
    assert Case.objects.get().note == "First\n\nSecond"


def test_only_linked_and_active_moderators_of_the_group_hear_of_a_case():
    retired = moderator("retired")
    crew = [admin(), moderator("here", [group()]), moderator("there", [group(2)]), retired]
    for number, member in enumerate(crew):
        staff_links.link(staff_links.new_code(member), player(number))
    retired.is_active = False
    retired.save()
    moderator("unlinked")
    case = raised(played())
    told = Notice.objects.filter(kind=NoticeKind.CASE_OPENED).order_by("player")
    assert [(each.player, each.group, each.facts) for each in told] == [
        (player(number), None, {"case": case.pk}) for number in (0, 1)
    ]


def test_a_link_code_works_once():
    member = moderator()
    code = staff_links.new_code(member)
    assert code not in LinkCode.objects.get().digest
    assert staff_links.link(code, player(0)) == member
    assert staff_links.link(code, player(1)) is None
    assert staff_links.linked_player(member) == player(0)
    staff_links.unlink(member)
    assert staff_links.linked_player(member) is None


def test_a_replaced_or_old_link_code_links_no_one():
    member = moderator()
    replaced, old = staff_links.new_code(member), staff_links.new_code(member)
    assert staff_links.link(replaced, player(0)) is None
    LinkCode.objects.update(expires_at=timezone.now())
    assert staff_links.link(old, player(0)) is None
