"""The page on which an admin moves points between two players of a group."""

from functools import partial
from typing import Any, cast

from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from admin_site.cases.forms import PublicReasonForm
from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.confirm import Question, ask
from core.ledger import points
from core.models import Group, Player
from core.moderation import balances
from core.numbers import signed


def _player_field(label: str) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        coerce=lambda pk: Player.objects.get(pk=pk),
        error_messages={"required": "Choose a player."},
    )


class CorrectionForm(PublicReasonForm):
    field_order = ["payer", "payee", "amount"]

    payer = _player_field("Take from")
    payee = _player_field("Give to")
    amount = forms.IntegerField(
        label="Points",
        min_value=1,
        max_value=balances.MOST_POINTS,
        # Or Back would fill in the correction that was just made, ready to be made again.
        widget=forms.NumberInput({"autocomplete": "off"}),
    )

    def __init__(self, data: Any, group: Group, initial: Any = None) -> None:
        super().__init__(data, initial)
        held = points.balances(group)
        # The number tells namesakes and former players apart.
        players = [
            (
                each.pk,
                f"{each.unnumbered_name} (player {each.pk}): "
                + signed(held.get(each.pk, 0), grouped=True),
            )
            for each in balances.players_in(group).order_by("name", "pk")
        ]
        for field in ("payer", "payee"):
            self.offer(field, [("", "Choose a player"), *players])


def correction_page(pages: ReadOnlyAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    group = pages.find(request, pk)
    if not group.is_group_chat:
        raise Http404
    # Play goes on while the page is open, but another admin's correction must not be doubled.
    earlier = group.transfers.filter(match=None).count()
    question = Question(
        "Correct a balance",
        "The points move as a new row in the ledger, and the group is told. They count in the "
        "all-time table only: in no game, week, month or season. To undo a match, void it instead."
        f"\nCorrections in this group so far: {earlier}.",
        "Move the points",
        "The points are moved, and the group is being told.",
    )

    def correct(**values: Any) -> None:
        balances.correct(member(request), group, **values)

    form = cast(type[CorrectionForm], partial(CorrectionForm, group=group))
    return ask(pages, request, group, question, correct, form)
