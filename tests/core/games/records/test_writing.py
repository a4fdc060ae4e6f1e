import pytest

from core.games.protocol import By
from core.games.records import RecordedMove, dumps, make_record, read, verify
from tests.core.games.records.samples import DICE, DUEL, sample, text_of


@pytest.mark.parametrize("name", [DICE, DUEL])
def test_a_record_is_written_exactly_as_the_samples_are(name):
    record = sample(name)
    made = make_record(
        record["game"],
        record["rules"],
        [(seat["name"], seat["luck"]) for seat in record["seats"]],
        bytes.fromhex(record["secret"]),
        [RecordedMove(**move | {"by": By(move["by"])}) for move in record["moves"]],
        record["result"]["reason"],
        tuple(record["result"]["points"]),
    )
    assert made == record
    assert dumps(made) == text_of(name)


def test_names_stay_readable_and_come_back_unchanged():
    seats = [('狐 "Fox"\n\\', "大吉"), ("Hổ 🐯", "")]
    made = make_record("dragon", sample(DUEL)["rules"], seats, bytes(32), [], "cancelled", [0, 0])
    assert "Hổ 🐯" in dumps(made)
    assert read(dumps(made).encode()) == made
    assert verify(made).reason == "cancelled"
