"""Removing a player's name and Telegram id. Seats and transfers stay, so all still adds up."""

import re
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from core.models import AuditEntry, Case, Group, Match, Notice, Player, Sanction, StaffProfile
from core.models.matches import OPEN

# A shorter name would be found inside other people's sentences.
SHORTEST_NAME = 3


def request(player: Player) -> bool:
    """True if it could be done at once."""
    Player.objects.filter(pk=player.pk).update(forget_requested_at=timezone.now())
    return _forget_if_free(player.pk)


def withdraw(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(forget_requested_at=None)


def forget_those_free() -> None:
    for pk in Player.objects.exclude(forget_requested_at=None).values_list("pk", flat=True):
        _forget_if_free(pk)


@transaction.atomic
def _forget_if_free(player_id: int) -> bool:
    asking = Player.objects.select_for_update().exclude(forget_requested_at=None)
    player = asking.filter(pk=player_id).first()
    if player is None:
        return False
    playing = Match.objects.filter(Q(seats__player=player) | Q(challenged=player), status__in=OPEN)
    cases = Case.objects.filter(match__seats__player=player)
    if playing.exists() or cases.filter(status=Case.Status.OPEN).exists():
        return False

    _blot_out(player, cases)
    player.cases.update(note="")
    in_force = Q(kind=Sanction.Kind.BAN, lifted_at=None) & ~Q(until__lte=timezone.now())
    player.sanctions.exclude(in_force).update(fingerprint="")
    # A private chat's id is its player's.
    Group.objects.filter(chat_id=player.telegram_id).update(chat_id=None)
    StaffProfile.objects.filter(player=player).update(player=None)
    Notice.objects.filter(player=player, group=None).delete()
    player.telegram_id, player.name, player.forget_requested_at = None, "", None
    player.save()
    return True


def _blot_out(player: Player, cases: QuerySet[Case]) -> None:
    """Others may have written the name or the id in notes and reasons."""
    names = [str(player.telegram_id), *[player.name] * (len(player.name) >= SHORTEST_NAME)]
    either = "|".join(map(re.escape, names))
    mention = re.compile(f"(?<![a-z0-9])(?:{either})(?![a-z0-9])", re.IGNORECASE)
    sanctions = player.sanctions.all()
    about = Q(subject_type="case", subject_id__in=[str(case.pk) for case in cases])
    about |= Q(subject_type="sanction", subject_id__in=[str(each.pk) for each in sanctions])
    writings: list[tuple[QuerySet[Any], str]] = [
        (cases, "note"),
        (cases, "reason"),
        (sanctions, "reason"),
        (sanctions, "lift_reason"),
        (AuditEntry.objects.filter(about), "reason"),
    ]
    for rows, field in writings:
        for pk, text in rows.values_list("pk", field):
            if mention.search(text):
                rows.model.objects.filter(pk=pk).update(**{field: mention.sub("…", text)})
