"""The editor's forms. Figures are typed as text, so a refused one comes back as it was typed."""

import re
import unicodedata
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone

from admin_site.parts.confirm import ReasonForm, StaffForm, reason_field
from admin_site.parts.group_picker import GroupField
from admin_site.parts.wording import moment
from admin_site.rates.figures import DEALT, LABELS, SPILL, spill_percent, worded
from core.games.registry import POLICIES
from core.models import Group, RateVersion
from core.models.dragon_figures import DEALT_RULE, MAX_GROWTH_CAP, MAX_ROUNDS, check_dealt
from core.models.rates import FIGURES, MAX_MULTIPLE, MAX_RATE, MULTIPLES, RATES
from core.rates import cards
from core.rates.history import Figures, History, differences

# A comma only between thousands: "1,5" must not pass for 15.
NUMBER = re.compile(r"[+-]?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d+)?", re.ASCII)
LEVELS = re.compile(r"[1-9](?:[ ,.、;/-]*[1-9]){0,8}")
FURTHEST_START = timedelta(days=3653)


class FigureField(forms.Field):
    """A number that may carry its unit."""

    unit = ""
    keypad = "numeric"
    example = "10"

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": self.keypad, "autocomplete": "off"}

    def number(self, typed: object) -> Decimal:
        text = unicodedata.normalize("NFKC", str(typed or "")).replace("−", "-")
        text = text.strip().strip(self.unit).strip()
        if not NUMBER.fullmatch(text):
            raise ValidationError(f"Type a number, such as {self.example}.")
        number = Decimal(text.replace(",", ""))
        if number < 0:
            raise ValidationError("It cannot be negative.")
        return number


class RateField(FigureField):
    highest = MAX_RATE

    def to_python(self, value: object) -> int:
        number = self.number(value)
        if number > self.highest:
            raise ValidationError(f"It cannot be over {self.highest:,}.")
        # In much of the world "1.000" is a thousand, so a point is never guessed at.
        if number.as_tuple().exponent:
            raise ValidationError("Use a whole number, without a decimal point.")
        if not number:
            raise ValidationError("It cannot be zero. The least is 1.")
        return int(number)


class MultipleField(RateField):
    unit = "×"
    example = "2"
    highest = MAX_MULTIPLE


class RoundsField(RateField):
    highest = MAX_ROUNDS


class GrowthCapField(RateField):
    example = "5"
    highest = MAX_GROWTH_CAP


class DealtField(FigureField):
    """Levels, typed with or without anything between them."""

    def prepare_value(self, value: object) -> object:
        return worded(DEALT, value) if isinstance(value, int) else value

    def to_python(self, value: object) -> int:
        text = unicodedata.normalize("NFKC", str(value or "")).strip(" []")
        if not LEVELS.fullmatch(text):
            raise ValidationError(DEALT_RULE)
        dealt = int(re.sub(r"\D", "", text))
        check_dealt(dealt)
        return dealt


class SpillField(FigureField):
    """Typed as a percentage, kept per 10,000."""

    unit = "%"
    keypad = "decimal"
    example = "1 or 0.5"

    def prepare_value(self, value: object) -> object:
        return spill_percent(value) if isinstance(value, int) else value

    def to_python(self, value: object) -> int:
        # Many phones' decimal keypads offer a comma only.
        percent = self.number(str(value or "").replace(",", "."))
        if percent > 100:
            raise ValidationError("It cannot be over 100%.")
        if percent != round(percent, 2):
            raise ValidationError("Use two decimals at most, such as 0.25.")
        return int(percent * 100)


def _kind(name: str) -> type[FigureField]:
    if name in RATES:
        return RateField
    if name in MULTIPLES:
        return MultipleField
    if name.endswith("_rounds"):
        return RoundsField
    return {SPILL: SpillField, DEALT: DealtField}.get(name, GrowthCapField)


class FiguresForm(StaffForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in FIGURES:
            self.fields[name] = _kind(name)(label=LABELS[name])

    def clean(self) -> None:
        if all(name in self.cleaned_data for name in RATES):
            cards.check_range(self.cleaned_data)

    def figures(self) -> Figures:
        return {name: self.cleaned_data[name] for name in FIGURES}

    def sections(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        sections = [
            ("Rates", "The points at stake. A table may pick any rate in this range.", RATES),
            *(
                (str(policy.presentation.title), view.figures_note, view.figures)
                for policy in POLICIES.values()
                if (view := policy.presentation.staff_view).figures
            ),
        ]
        return [(title, note, [self[name] for name in names]) for title, note, names in sections]


class NameForm(StaffForm):
    name = forms.CharField(max_length=80, error_messages={"required": "Give the card a name."})


class GroupForm(ReasonForm):
    group = GroupField(
        Group.objects.all(), error_messages={"required": "Pick a group from the list."}
    )
    field_order = ["group"]


class NewCardForm(FiguresForm, NameForm):
    reason = reason_field()


class TimedFiguresForm(FiguresForm):
    """All that the preview needs."""

    when = forms.ChoiceField(
        label="Start",
        choices=[("now", "Now"), ("later", "Later")],
        initial="now",
        widget=forms.RadioSelect,
    )
    starts_at = forms.DateTimeField(
        required=False, widget=forms.DateTimeInput({"type": "datetime-local"})
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        start = self.fields["starts_at"]
        start.label = f"Date and time in {timezone.get_current_timezone_name()}"
        start.help_text = f"There it is now {timezone.localtime():%H:%M %Z on %d %b}."

    def clean_starts_at(self) -> datetime | None:
        start: datetime | None = self.cleaned_data["starts_at"]
        if self.cleaned_data.get("when") != "later":
            return None
        if not start:
            raise ValidationError("Pick a date and a time, or choose “Now”.")
        if start > timezone.now() + FURTHEST_START:
            raise ValidationError("Pick a time within the next ten years.")
        return start


class VersionForm(TimedFiguresForm):
    reason = reason_field()
    keep_later = forms.TypedChoiceField(
        label="If scheduled changes start with or after this one",
        choices=[
            ("keep", "Keep them. When one starts, all its figures replace these."),
            ("call_off", "Call them all off. These figures stay."),
        ],
        coerce=lambda choice: choice == "keep",
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )
    seen_last = forms.IntegerField(widget=forms.HiddenInput)
    seen_in_force = forms.IntegerField(widget=forms.HiddenInput)

    def draft(self) -> cards.Draft:
        terms = ("reason", "seen_last", "seen_in_force", "starts_at", "keep_later")
        return cards.Draft(self.figures(), **{name: self.cleaned_data[name] for name in terms})

    def show_rival(self, overtaken: cards.Overtaken) -> None:
        """Says what changed meanwhile, and takes it over where the author changed nothing."""
        history, rival = overtaken.history, overtaken.rival
        current = history.at(timezone.now())
        seen = history.versions.get(self.cleaned_data["seen_in_force"])
        theirs = self._untouched_changes(history, seen) if seen else {}
        saved = rival.number > self.cleaned_data["seen_last"]
        who = str(rival.author or "Someone") if saved else f"Version {rival.number}"
        did = f"saved version {rival.number}" if saved else "came into force"
        self.add_error(
            None,
            f"{who} {did} while you were editing, so yours is not saved. "
            "Check the figures, then save again.",
        )
        # The newest version may be a scheduled one, saved after another that is already in force.
        moved = {
            name: (version, pair)
            for version in (rival, current)
            if seen and version
            for name, pair in differences(seen, version).items()
        }
        for name, (version, (old, new)) in moved.items():
            author = version.author or f"Version {version.number}"
            self.fields[name].widget.attrs["data-rival"] = True
            change = f"{author} changed this from {worded(name, old)} to {worded(name, new)}"
            if version != current:
                change += f", starting {moment(version.starts_at)}"
            outcome = "Theirs is filled in" if name in theirs else "Yours is kept"
            self.add_error(name, f"{change}. {outcome}.")
        filled = {name: str(self.fields[name].prepare_value(theirs[name])) for name in theirs}
        self.data = dict(self.data.items()) | filled | seen_now(history)

    def _untouched_changes(self, history: History, seen: RateVersion) -> Figures:
        """The unseen changes that this version would undo, in figures that its author left."""
        spans = [(seen, history.at(timezone.now()))]
        if start := self.cleaned_data["starts_at"]:
            last = self.cleaned_data["seen_last"]
            known = History(each for each in history.versions.values() if each.number <= last)
            spans.append((known.at(start) or seen, history.at(start)))
        return {
            name: new
            for before, after in spans
            for name, (_, new) in differences(before, after or before).items()
            if self.cleaned_data[name] == getattr(seen, name)
        }


def seen_now(history: History) -> dict[str, int]:
    current = history.at(timezone.now())
    return {"seen_last": history.last_number, "seen_in_force": current.number if current else 0}
