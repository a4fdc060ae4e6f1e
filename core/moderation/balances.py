"""An admin's correction: points move between two players, so the group still sums to zero."""

from uuid import uuid4

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from core.ledger import corrections
from core.models import AuditEntry, Group, Notice, NoticeKind, Player, Seat, Transfer
from core.people import staff
from core.people.staff import require_admin

MOST_POINTS = 10**12


def players_in(group: Group) -> QuerySet[Player]:
    """Those who have played there. The forgotten too, since their points stay."""
    seats = Seat.objects.filter(match__group=group, match__started_at__isnull=False)
    return Player.objects.filter(pk__in=seats.values("player"))


@transaction.atomic
def correct(
    actor: User, group: Group, payer: Player, payee: Player, amount: int, reason: str
) -> Transfer:
    require_admin(actor)
    reason = reason.strip()
    known = players_in(group).filter(pk__in=[payer.pk, payee.pk])
    stranger = "They have not played in this group."
    checks = [
        ("payer", payer not in known, stranger),
        ("payee", payee not in known, stranger),
        ("payee", payee == payer, "Choose two different players."),
        ("amount", not 1 <= amount <= MOST_POINTS, f"Give from 1 to {MOST_POINTS:,} points."),
        ("reason", not reason, "Give a reason."),
    ]
    if faults := {field: fault for field, failed, fault in checks if failed}:
        raise ValidationError(faults)
    transfer = group.transfers.create(
        payer=payer, payee=payee, amount=amount, key=f"correction:{uuid4()}"
    )
    staff.audit(actor, corrections.CORRECTED, transfer, reason, **corrections.details_of(transfer))
    facts = {"points": [(payee.pk, amount), (payer.pk, -amount)], "reason": reason}
    Notice.objects.create(kind=NoticeKind.POINTS_CORRECTED, group=group, facts=facts)
    return transfer


def entry_of(transfer: Transfer) -> AuditEntry | None:
    """Who made a correction, and why."""
    entries = AuditEntry.objects.filter(action=corrections.CORRECTED)
    return entries.filter(subject_type="transfer", subject_id=str(transfer.pk)).first()
