"""Numbers the rated duels, and rates them again without the void ones.

A void used to take back only its own change, and left the later duels as they were rated.
"""

from collections import defaultdict
from math import isclose
from typing import Any

from django.db import migrations
from openskill.models import PlackettLuce

NEW_PLAYER = (25.0, 25 / 3)
SCALE = 40


def rate_again(apps: Any, schema_editor: Any) -> None:
    Match, Seat = apps.get_model("core", "Match"), apps.get_model("core", "Seat")
    rated = Seat.objects.exclude(rating_change=None)
    rated.filter(points__lt=0).update(lost=True)
    duels = Match.objects.filter(pk__in=rated.values("match")).order_by("ended_at", "pk")
    skills: dict[int, tuple[float, float]] = defaultdict(lambda: NEW_PLAYER)
    model, number = PlackettLuce(), 0
    for number, (pk, voided_at) in enumerate(duels.values_list("pk", "voided_at"), 1):
        Match.objects.filter(pk=pk).update(rated_number=number)
        if voided_at:
            continue
        seats = list(rated.filter(match=pk).order_by("number"))
        teams = [[model.rating(*skills[seat.player_id])] for seat in seats]
        results = model.rate(teams, ranks=[float(seat.lost) for seat in seats])
        for seat, (after,) in zip(seats, results, strict=True):
            skill, uncertainty = skills[seat.player_id]
            skills[seat.player_id] = after.mu, after.sigma
            mend(
                seat,
                skill_change=after.mu - skill,
                uncertainty_change=after.sigma - uncertainty,
                rating=round(after.mu * SCALE),
                rating_change=round(after.mu * SCALE) - round(skill * SCALE),
            )
    for player in apps.get_model("core", "Player").objects.filter(pk__in=rated.values("player")):
        mend(player, skill=skills[player.pk][0], uncertainty=skills[player.pk][1])
    if number:
        counters = apps.get_model("core", "RatingCounter").objects
        counters.update_or_create(pk=1, defaults={"last": number})


def mend(row: Any, **due: float) -> None:
    if not all(isclose(getattr(row, name), value, abs_tol=1e-9) for name, value in due.items()):
        type(row).objects.filter(pk=row.pk).update(**due)


class Migration(migrations.Migration):
    dependencies = [("core", "0017_staff_corrections")]

    operations = [migrations.RunPython(rate_again, migrations.RunPython.noop)]
