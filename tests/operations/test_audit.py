from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import transaction
from django.db.models import F

from core.models import Group, Match, Move, Seat, Transfer
from core.moderation import reversals


def audit():
    out = StringIO()
    try:
        call_command("audit", stdout=out)
    except CommandError:
        return False, out.getvalue()
    return True, out.getvalue()


def damages(dice, duel):
    """What the audit must say, and the damage that must make it say so."""
    finished, live = (Match.objects.filter(pk=match.pk) for match in (dice, duel))
    first_paid = dice.transfers.earliest("pk")
    paid, back = (Transfer.objects.filter(**{key: first_paid.pk}) for key in ("pk", "reverses"))
    last = Transfer.objects.filter(pk=dice.transfers.filter(reverses=None).latest("pk").pk)
    throw, step = (Move.objects.filter(match=match, number=1) for match in (dice, duel))
    extra = {"group": dice.group, "match": dice, "round": 9, "amount": 5, "key": "gift"}
    extra |= {"payer": first_paid.payer, "payee": first_paid.payee}
    return [
        ("does not match the commitment", lambda: live.update(secret="ab" * 32)),
        ("salt is not made", lambda: Seat.objects.filter(match=duel).update(luck="mine")),
        ("saved state is not", lambda: live.update(state=duel.state | {"extra": 1})),
        ("saved turn is not", lambda: live.update(turn_seat=1 - duel.turn_seat)),
        ("no clock will ever", lambda: live.update(due_at=None)),
        ("cannot be replayed", lambda: live.update(rules={"rate": None})),
        ("never began", lambda: live.update(status="lobby")),
        ("are not numbered", step.delete),
        ("move 1 is illegal", lambda: step.update(move="a1xa9")),
        ("other throws", lambda: throw.update(throws=[])),
        ("other events", lambda: throw.update(events=[])),
        ("result is not", lambda: finished.update(reason="cancelled")),
        ("seats' points", lambda: Seat.objects.filter(match=dice).update(points=F("points") + 1)),
        ("is not in the ledger", lambda: (back.delete(), paid.delete())),
        ("is no payment", lambda: last.update(amount=F("amount") + 1)),
        ("row gift is no payment", lambda: Transfer.objects.create(**extra)),
        ("does not undo", lambda: back.update(amount=F("amount") + 1)),
        ("some of its payments stand", back.delete),
        ("balances are not", lambda: back.update(group=Group.objects.create(chat_id=-5))),
    ]


@pytest.mark.postgresql
def test_the_audit_passes_honest_play_and_catches_each_kind_of_damage(chat, fox, crane):
    while not Transfer.objects.exists():
        chat.start_dice(fox, crane)
        chat.finish_dice()
    dice = chat.match
    with transaction.atomic():
        reversals.void(dice)
    chat.start_dragon(fox, crane)
    chat.play_turn()
    duel = chat.match
    assert audit()[0]

    for words, damage in damages(dice, duel):
        with transaction.atomic():
            damage()
            clean, said = audit()
            transaction.set_rollback(True)
        assert not clean and words in said, (words, said)
        assert duel.secret not in said
