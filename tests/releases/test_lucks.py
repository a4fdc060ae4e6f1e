"""Up to 0.2.0, a seat's luck could be a tap's whole id, which holds its player's Telegram id."""

from importlib import import_module

from django.apps import apps

from core.models import Tournament
from tests.core.factories import group, player
from tests.releases import stored

SEATS = """
    SELECT s.id, telegram_id FROM core_seat s JOIN core_match m ON m.id = match_id
    JOIN core_player p ON p.id = player_id WHERE started_at IS {} ORDER BY s.id
"""


def give_seat(here, seat, telegram_id):
    new = {"id": 900 + seat, "telegram_id": telegram_id}
    columns = (row[1] for row in here.sql("PRAGMA table_info(core_player)"))
    values = ", ".join(str(new.get(name, f'"{name}"')) for name in columns)
    here.sql(f"INSERT INTO core_player SELECT {values} FROM core_player LIMIT 1")
    here.sql(f"UPDATE core_seat SET player_id = {new['id']} WHERE id = {seat}")


def test_the_upgrade_marks_those_that_were_played_and_shortens_the_rest(here):
    stored.load(stored.RELEASES / "0.2.0/database.sql", here)
    here.sql("UPDATE core_seat SET luck = '' WHERE luck > ''")
    (whole, a), (cut, b), (signed, _), (typed, _), (gone, _), *_ = here.sql(
        SEATS.format("NOT NULL")
    )
    (waiting, c), *_ = here.sql(SEATS.format("NULL"))
    give_seat(here, signed, 3_000_000_000)
    give_seat(here, gone, "NULL")
    played = {
        whole: a % 2**32 << 32 | 7,
        cut: b % 2**31 << 32,
        signed: (3_000_000_000 << 32) - 2**64,
        gone: 123_456 << 32,
        typed: 20_261_230_123_456,
    }
    for pk, luck in (played | {waiting: c % 2**32 << 32 | 77}).items():
        here.sql(f"UPDATE core_seat SET luck = '{luck}' WHERE id = {pk}")

    here.call("migrate")
    marked = here.sql("SELECT id FROM core_seat WHERE luck_holds_id")
    assert {pk for (pk,) in marked} == {whole, cut, signed, gone}
    lucks = dict(here.sql("SELECT id, luck FROM core_seat WHERE luck > ''"))
    assert lucks == {pk: str(luck) for pk, luck in played.items()} | {waiting: "77"}


def test_an_entrant_takes_no_id_into_their_next_duel(db):
    tournament = Tournament.objects.create(group=group(), clock=60)
    entrant = tournament.entrants.create(player=player(1), luck=player(1).telegram_id << 32 | 5)
    import_module("core.migrations.0021_lucks_with_ids").mark_or_shorten(apps, None)
    entrant.refresh_from_db()
    assert entrant.luck == "5"
