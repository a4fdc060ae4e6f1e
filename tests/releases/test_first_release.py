"""A database of 0.1.0, which took a void duel's change back and left later duels as they were."""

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


def void_the_first_of_two_duels(here):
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


def test_its_duels_are_rated_again_and_its_matches_end_on_new_boards(here, telegram, players):
    stored.load(stored.RELEASES / "0.1.0.sql", here)
    void_the_first_of_two_duels(here)
    shown = "SELECT round(40 * skill) FROM core_player ORDER BY id"
    assert here.sql(shown) != [(895,), (1105,), (1000,)]

    here.call("migrate")
    assert here.sql(shown) == [(895,), (1105,), (1000,)]
    assert here.sql("SELECT last FROM core_ratingcounter") == [(2,)]
    assert "clean. Matches: 6 (2 live)" in here.call("audit")
    assert all(password[0] == "!" for (password,) in here.sql("SELECT password FROM auth_user"))

    users = stored.meet_again(here, telegram, players)
    here.sql("DELETE FROM bot_upload")
    here.sql("UPDATE bot_post SET revision = revision + 1, message_id = NULL")
    here.sql("DELETE FROM bot_post WHERE place != 'board'")
    with stored.running_bot(here, telegram):
        stored.play_out(telegram, users)
    assert "clean. Matches: 6 (0 live)" in here.call("audit")
