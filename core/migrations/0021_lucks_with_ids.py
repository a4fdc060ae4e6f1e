"""Finds the lucks that are a tap's whole id, whose upper 32 bits are the player's Telegram id.

Those of a match that has started are marked, since its chance and its record depend on them.
The rest lose their upper bits.
"""

import re
from typing import Any

from django.db import migrations, models

LONG_NUMBER = "-?[1-9][0-9]{9,19}"
BATCH = 500


def holds_id(luck: str, telegram_id: int | None) -> bool:
    upper = int(luck) >> 32
    if telegram_id is None:
        # They are forgotten, so nothing shows that it is only a number that they typed.
        return upper != 0
    # A longer id does not fit whole, and the top bit may be the sign.
    return upper != 0 and (upper - telegram_id) % 2**31 == 0


def with_ids(rows: Any) -> list[tuple[int, str]]:
    named = rows.exclude(player=None).values_list("pk", "luck", "player__telegram_id")
    return [
        (pk, luck)
        for pk, luck, telegram_id in named.iterator()
        if re.fullmatch(LONG_NUMBER, luck) and holds_id(luck, telegram_id)
    ]


def mark_or_shorten(apps: Any, schema_editor: Any) -> None:
    seats, entrants = (apps.get_model("core", name).objects for name in ("Seat", "Entrant"))
    played = [pk for pk, _ in with_ids(seats.exclude(match__started_at=None))]
    for first in range(0, len(played), BATCH):
        seats.filter(pk__in=played[first : first + BATCH]).update(luck_holds_id=True)
    for rows in (seats.filter(match__started_at=None), entrants.all()):
        for pk, luck in with_ids(rows):
            rows.model.objects.filter(pk=pk).update(luck=str(int(luck) % 2**32))


class Migration(migrations.Migration):
    dependencies = [
        ("core", "0020_restored_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="luck_holds_id",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.RunPython(mark_or_shorten, migrations.RunPython.noop),
    ]
