"""Each short cut must do just what Django's own way does."""

from datetime import timedelta

import pytest
from django.utils import timezone

from core.db.prepared import insert, prepared, save, update
from core.models import Match, StoredUpdate
from tests.faults.tables import DRAGON, fresh, start

pytestmark = [pytest.mark.django_db, pytest.mark.postgresql]


def values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_prepared_query_gives_the_same_rows_and_relations_for_each_argument():
    def query(pk):
        return Match.objects.select_related("group", "challenged").filter(pk=pk)

    quick = prepared(query)
    for match in (start(), start(DRAGON)):
        [found] = quick(match.pk)
        assert values(found) == values(query(match.pk).get())
        assert values(found._state.fields_cache["group"]) == values(match.group)
        assert found.challenged is None
    assert quick(0) == [] and quick(pk=match.pk) == [match]


def test_a_prepared_query_compares_times_to_the_microsecond_in_any_zone():
    @prepared
    def due(by):
        return Match.objects.filter(due_at__lte=by).values_list("pk", "due_at")

    match = start()
    at = match.due_at.astimezone(timezone.get_fixed_timezone(9 * 60))
    assert due(at) == [(match.pk, match.due_at)]
    assert due(at - timedelta(microseconds=1)) == []


def test_saving_writes_every_field_or_only_those_named():
    match, other = start(), start()
    match.state, match.deadline, match.reason = {"名": ["'%s"]}, None, "cycle"
    save(match, "reason")
    assert fresh(match).reason == "cycle" and fresh(match).deadline
    save(match)
    assert values(fresh(match)) == values(match)
    assert values(fresh(other)) == values(other)


def test_an_update_counts_the_rows_that_fit_every_condition():
    insert([StoredUpdate(key="a"), StoredUpdate(key="b"), StoredUpdate(key="c", handled=True)])
    assert update(StoredUpdate, {"key": "c", "handled": False}, payload="x") == 0
    assert update(StoredUpdate, {"handled": False}, payload="x") == 2


def test_an_insert_can_pass_over_a_row_that_is_there_already():
    insert([StoredUpdate(key="a", payload="first")])
    insert([StoredUpdate(key="a", payload="again"), StoredUpdate(key="b")], ignore_conflicts=True)
    assert dict(StoredUpdate.objects.values_list("key", "payload")) == {"a": "first", "b": ""}
