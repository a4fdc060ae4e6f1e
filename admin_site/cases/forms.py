"""What a moderator fills in. The services check it all again under their locks."""

from datetime import timedelta
from typing import Any, cast

from django import forms
from django.contrib.auth.models import User
from django.db.models import Count, Q, Sum

from admin_site.parts.confirm import StaffForm
from core.games.registry import policy_of
from core.models import Case, Decision, Group, Match, Player, Sanction, SeenMember
from core.moderation import reversals, sanctions
from core.people import staff

# With its heading and the points, a reason has to fit one Telegram message.
REASON_LENGTH = 500
ALL_GROUPS = "all"
FOR_GOOD = "0"
HOURS = [
    ("1", "1 hour"),
    ("24", "1 day"),
    ("168", "1 week"),
    ("720", "30 days"),
    ("2160", "90 days"),
    (FOR_GOOD, "For good"),
]


class ReasonForm(StaffForm):
    use_required_attribute = True

    reason = forms.CharField(
        max_length=REASON_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        error_messages={"required": "Give a reason."},
    )

    def __init__(self, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial=initial, label_suffix="")

    def offer(self, field: str, choices: list[tuple[Any, str]]) -> None:
        cast(forms.ChoiceField, self.fields[field]).choices = choices


class PublicReasonForm(ReasonForm):
    def __init__(self, data: Any = None, initial: Any = None) -> None:
        super().__init__(data, initial)
        self.fields["reason"].help_text = "The players read this in their chat."


class PenaltyForm(ReasonForm):
    where = forms.ChoiceField(error_messages={"required": "Choose where."})
    hours = forms.ChoiceField(label="For how long", choices=HOURS, initial="168")

    def __init__(self, data: Any, moderator: User, groups: list[Group]) -> None:
        """Presets the widest choice, and none where there is no widest."""
        super().__init__(data)
        self.groups = {str(group.pk): group for group in groups}
        places = [(key, f"Only in {each}") for key, each in self.groups.items()]
        if sanctions.may_sanction(moderator, None):
            places.insert(0, (ALL_GROUPS, "Everywhere"))
        elif len(places) > 1:
            places.insert(0, ("", "Choose a group"))
        self.offer("where", places)

    def penalty(self, kind: str, player: Player) -> sanctions.Penalty:
        return sanctions.Penalty(
            Sanction.Kind(kind),
            player,
            self.groups.get(self.cleaned_data["where"]),
            timedelta(hours=int(self.cleaned_data["hours"])) or None,
        )


def ban_form(data: Any, moderator: User, player: Player) -> PenaltyForm:
    """Offers the groups where the player is known, or a moderator's own chosen ones."""
    chosen = staff.moderated_groups(moderator)
    sat_in = Q(pk__in=player.seats.values("match__group"))
    opened_in = Q(pk__in=Match.objects.filter(opener=player).values("group"))
    seen_in = Q(
        pk__in=SeenMember.objects.filter(telegram_id=player.telegram_id or 0).values("group")
    )
    known_in = (sat_in | opened_in | seen_in) & Q(private=False)
    groups = Group.objects.filter(known_in if chosen is None else Q(pk__in=chosen))
    return PenaltyForm(data, moderator, list(groups.order_by("title")))


class DecisionForm(PenaltyForm):
    decision = forms.ChoiceField(
        widget=forms.RadioSelect, error_messages={"required": "Choose a decision."}
    )
    round = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    sanction = forms.ChoiceField(
        label="Also warn or ban",
        choices=[("", "No one"), (Sanction.Kind.WARNING, "Warn"), (Sanction.Kind.BAN, "Ban")],
        required=False,
    )
    player = forms.ChoiceField(label="Whom", required=False)

    def __init__(self, data: Any, moderator: User, case: Case) -> None:
        super().__init__(data, moderator, [case.group])
        match = case.match
        self.rounds = _reversible_rounds(match)
        self.players = {
            str(seat.player.pk): seat.player
            for seat in match.seated
            if seat.player and seat.player.is_recognised
        }
        self.offer("round", [("", "Choose a round"), *self.rounds])
        self.offer(
            "player", [("", "Choose a player"), *((k, str(p)) for k, p in self.players.items())]
        )
        self.offer(
            "decision",
            [
                (Decision.DISMISS, "Dismiss the case"),
                *[(Decision.REVERSE, "Reverse one round")] * bool(self.rounds),
                (Decision.VOID, "Void the match"),
            ],
        )
        self.initial = {"round": case.moment}
        if match.venue.in_group_chat:
            self.initial["where"] = case.group_id
        self.fields["where"].required = self.fields["hours"].required = False

    def clean(self) -> None:
        needed = {}
        if self.cleaned_data.get("decision") == Decision.REVERSE:
            needed["round"] = "Choose the round to reverse."
        if self.cleaned_data.get("sanction"):
            needed |= {
                "player": "Choose the player.",
                "where": "Choose where.",
                "hours": "Choose for how long.",
            }
        for field, request in needed.items():
            if field not in self.errors and not self.cleaned_data[field]:
                self.add_error(field, request)

    def chosen_penalty(self) -> sanctions.Penalty | None:
        kind = self.cleaned_data["sanction"]
        return self.penalty(kind, self.players[self.cleaned_data["player"]]) if kind else None


def _reversible_rounds(match: Match) -> list[tuple[int, str]]:
    if not policy_of(match.game).pays_by_round:
        return []
    paid = match.transfers.filter(reverses=None).exclude(round=reversals.round_in_play(match) or 0)
    rounds = paid.values_list("round").annotate(Sum("amount"), Count("reversal")).order_by("round")
    return [
        (number, f"Round {number}: {'already taken back' if back else f'{points:,} points'}")
        for number, points, back in rounds
    ]
