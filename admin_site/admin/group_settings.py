"""The form for a group's own settings: those that /settings offers to its Telegram admins."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.conf import settings

from admin_site.parts.confirm import ReasonForm
from admin_site.parts.games import short_title
from core.games.registry import POLICIES
from core.models import Group
from core.moderation.group_settings import rate_choices, zone_called
from core.numbers import duration
from core.rates import current


class ZoneField(forms.CharField):
    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        if not typed:
            return ""
        if zone := zone_called(typed):
            return zone
        raise forms.ValidationError("No time zone has this name. Example: Asia/Jakarta")


def fields_for(group: Group) -> dict[str, forms.Field]:
    """By the group's own field names. What is stored is always among the choices."""
    card = current.in_force(group)
    rates = rate_choices(card.lowest_rate, card.highest_rate)

    def numbers(name: str, offered: Iterable[int]) -> list[int]:
        return sorted({*offered, getattr(group, name)} - {None})

    def rate(name: str, label: str, usual: int) -> forms.Field:
        choices = [(each, f"{each:,}") for each in numbers(name, rates)]
        return _number(label, choices, f"Usual ({usual:,})")

    fields: dict[str, forms.Field] = {
        "language": forms.ChoiceField(choices=settings.LANGUAGES),
        "default_rate": rate("default_rate", "Rate", card.default_rate),
        "highest_rate": rate("highest_rate", "Highest rate", card.highest_rate),
    }
    for policy in POLICIES.values():
        if name := policy.switch_field:
            fields[name] = forms.BooleanField(
                label=f"Plays {policy.presentation.title}", required=False
            )
        if name := policy.clock_field:
            clocks = [(s, duration(s, spelled=True)) for s in numbers(name, policy.clock_choices)]
            fields[name] = _number(f"{short_title(policy)} clock", clocks)
    zone_help = (
        f"A city or a zone, such as Asia/Jakarta. Empty is the site’s: {settings.TIME_ZONE}."
    )
    topics = [(each, f"Topic {each} only") for each in numbers("topic", ())]
    return fields | {
        "time_zone": ZoneField(required=False, max_length=64, help_text=zone_help),
        "topic": _number("Topic", topics, "Any topic", "To choose one, send /settings in it."),
        "only_admins_open": forms.BooleanField(label="Only its admins open tables", required=False),
        "daily_puzzle": forms.BooleanField(label="Gets the daily puzzle", required=False),
    }


def form_of(fields: dict[str, forms.Field]) -> type[ReasonForm]:
    return type("SettingsForm", (ReasonForm,), {**fields, "field_order": list(fields)})


def _number(
    label: str, choices: list[tuple[int, str]], unset: str = "", help_text: str = ""
) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("", unset), *choices] if unset else choices,
        coerce=int,
        required=not unset,
        empty_value=None,
        help_text=help_text,
    )
