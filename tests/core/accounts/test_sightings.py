from datetime import timedelta

import pytest
from django.db.models import F

from core.accounts import groups, membership, sightings
from core.models import Sighting
from tests.core.factories import group

pytestmark = pytest.mark.django_db


def test_a_username_counts_only_where_it_was_seen_and_is_not_stored():
    here, there = group(1), group(2)
    sightings.note(here.chat_id, 7, "Red_Fox")
    assert sightings.bearer_of(here, "red_FOX") == 7
    assert sightings.bearer_of(there, "red_fox") is None
    assert "fox" not in str(list(Sighting.objects.values())).lower()


def test_a_username_that_changes_hands_anywhere_no_longer_means_its_old_bearer():
    here, there = group(1), group(2)
    sightings.note(here.chat_id, 7, "red_fox")
    sightings.note(there.chat_id, 8, "red_fox")
    assert sightings.bearer_of(here, "red_fox") is None
    assert sightings.bearer_of(there, "red_fox") == 8


def test_a_username_changed_or_dropped_in_private_chat_is_followed():
    here = group()
    sightings.note(here.chat_id, 7, "red_fox")
    sightings.note(7, 7, "grey_fox")
    assert sightings.bearer_of(here, "red_fox") is None
    assert sightings.bearer_of(here, "grey_fox") == 7
    sightings.note(7, 7, None)
    assert not Sighting.objects.exists()


def test_a_username_follows_an_upgrade_and_goes_with_leaving_or_time():
    here, twin = group(1), group(2)
    for chat in (here, twin):
        sightings.note(chat.chat_id, 7, "red_fox")
    sightings.note(here.chat_id, 8, "crane")
    groups.move(here.chat_id, twin.chat_id)
    assert sightings.bearer_of(here, "red_fox") == 7
    membership.note_departure(here, 7)
    sightings.prune()
    assert list(Sighting.objects.values_list("telegram_id", flat=True)) == [8]
    Sighting.objects.update(seen_at=F("seen_at") - timedelta(days=90))
    sightings.prune()
    assert not Sighting.objects.exists()
