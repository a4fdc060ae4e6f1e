from datetime import timedelta

import pytest
from django.db.models import F

from core.models import SeenMember
from core.people import members
from core.privacy import group_move
from tests.core.factories import group

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def test_a_username_counts_only_where_it_was_seen_and_is_not_stored():
    here, there = group(1), group(2)
    members.note_seen(here.chat_id, 7, "Red_Fox")
    assert members.bearer_of(here, "red_FOX") == 7
    assert members.bearer_of(there, "red_fox") is None
    assert "fox" not in str(list(SeenMember.objects.values())).lower()


def test_a_username_that_changes_hands_anywhere_no_longer_means_its_old_bearer():
    here, there = group(1), group(2)
    members.note_seen(here.chat_id, 7, "red_fox")
    members.note_seen(there.chat_id, 8, "red_fox")
    assert members.bearer_of(here, "red_fox") is None
    assert members.bearer_of(there, "red_fox") == 8


def test_a_username_changed_or_dropped_in_private_chat_is_followed():
    here = group()
    members.note_seen(here.chat_id, 7, "red_fox")
    members.note_seen(7, 7, "grey_fox")
    assert members.bearer_of(here, "red_fox") is None
    assert members.bearer_of(here, "grey_fox") == 7
    members.note_seen(7, 7, None)
    assert not SeenMember.objects.exists()


def test_a_username_follows_an_upgrade_and_goes_with_leaving_or_time():
    here, twin = group(1), group(2)
    for chat in (here, twin):
        members.note_seen(chat.chat_id, 7, "red_fox")
    members.note_seen(here.chat_id, 8, "crane")
    group_move.move(here.chat_id, twin.chat_id)
    assert members.bearer_of(here, "red_fox") == 7
    members.note_departure(here, 7)
    members.prune()
    assert list(SeenMember.objects.values_list("telegram_id", flat=True)) == [8]
    SeenMember.objects.update(seen_at=F("seen_at") - timedelta(days=90))
    members.prune()
    assert not SeenMember.objects.exists()
