"""Release 0.1.0 took a void duel's change back, and left later duels as they were rated."""

from openskill.models import PlackettLuce

from tests.releases import stored


def copy_duel(here):
    """Match 2 once more, a day later, as match 12."""
    changes = {
        "core_match": ("id", {"id": "12", "slug": "'again'", "ended_at": "'2026-12-26 07:00:00'"}),
        "core_seat": ("match_id", {"id": "NULL", "match_id": "12"}),
        "core_move": ("match_id", {"id": "NULL", "match_id": "12"}),
        "core_transfer": ("match_id", {"id": "NULL", "match_id": "12", "key": "'1' || key"}),
    }
    for table, (match, new) in changes.items():
        columns = [
            new.get(row[1], f'"{row[1]}"') for row in here.sql(f"PRAGMA table_info({table})")
        ]
        here.sql(f"INSERT INTO {table} SELECT {', '.join(columns)} FROM {table} WHERE {match} = 2")


def test_the_upgrade_rates_again_the_duels_that_followed_a_void_one(here):
    stored.load(stored.RELEASES / "0.1.0.sql", here)
    copy_duel(here)
    model = PlackettLuce()
    once = model.rate([[model.rating()], [model.rating()]], ranks=[1, 0])
    for pk, ([old], [new]) in enumerate(zip(once, model.rate(once, ranks=[1, 0]), strict=True), 1):
        skill, doubt = new.mu - old.mu, new.sigma - old.sigma
        here.sql(
            f"UPDATE core_seat SET skill_change = {skill}, uncertainty_change = {doubt}, rating = "
            f"{round(40 * new.mu)}, rating_change = {round(40 * skill)} "
            f"WHERE match_id = 12 AND player_id = {pk}"
        )
        here.sql(
            f"UPDATE core_player SET skill = 25 + {skill}, uncertainty = 25.0 / 3 + {doubt} "
            f"WHERE id = {pk}"
        )
    here.sql("UPDATE core_match SET voided_at = '2026-12-26 08:00:00' WHERE id = 2")
    here.sql(
        "INSERT INTO core_transfer "
        "(group_id, payer_id, payee_id, amount, key, match_id, round, reverses_id, created_at) "
        "SELECT group_id, payee_id, payer_id, amount, 'reverses:' || id, 2, round, id, created_at "
        "FROM core_transfer WHERE match_id = 2"
    )
    shown = "SELECT round(40 * skill) FROM core_player ORDER BY id"
    assert here.sql(shown) != [(895,), (1105,), (1000,)]

    here.run("migrate")
    assert here.sql(shown) == [(895,), (1105,), (1000,)]
    assert here.sql("SELECT last FROM core_ratingcounter") == [(2,)]
    assert "clean. Matches: 6" in here.run("audit")
