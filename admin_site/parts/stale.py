"""A form remembers what it showed, and is refused if that has changed by the time it is sent."""

from typing import Any

from django import forms
from django.core import signing
from django.db.models import Model
from django.http import QueryDict

SEEN = "seen"
NOT_SAVED = "This changed while the page was open, so nothing was saved. Check it, and try again."


def snapshot(form: forms.Form, consequence: str) -> str:
    """For the hidden field `SEEN`."""
    shown = {name: _shown(form.fields[name], form.initial[name]) for name in _watched(form)}
    return signing.dumps({"consequence": consequence, "fields": shown}, salt=SEEN, compress=True)


def never_refill(form: forms.Form) -> None:
    """After Back, a browser would put old values, untouched ones too, under a new snapshot."""
    for name in _watched(form):
        form.fields[name].widget.attrs["autocomplete"] = "off"


def refuse_if_stale(form: forms.Form, consequence: str) -> None:
    """Marks each change, and takes it over where the member left the field alone."""
    if not (isinstance(form.data, QueryDict) and SEEN in form.data):
        return
    try:
        seen = signing.loads(form.data[SEEN], salt=SEEN)  # type: ignore[arg-type]
    except signing.BadSignature:
        seen = {"consequence": None, "fields": {}}
    faults: list[tuple[str | None, str]] = []
    if seen["consequence"] != consequence:
        faults.append((None, "What it would do is no longer the same: read it again below."))
    # Checked now, on the values as they were sent.
    form.is_valid()
    form.data = data = form.data.copy()
    for name in _watched(form):
        new, new_words = _shown(form.fields[name], form.initial[name])
        old, old_words = seen["fields"].get(name, (new, new_words))
        if old == new:
            continue
        untouched = _values(form[name].data) == old
        if untouched:
            data.setlist(form.add_prefix(name), new)
        outcome = "That is filled in" if untouched else "Yours is kept"
        faults.append((name, f"Changed meanwhile from {old_words} to {new_words}. {outcome}."))
    if faults:
        form.add_error(None, NOT_SAVED)
    for field, fault in faults:
        form.add_error(field, fault)


def _watched(form: forms.Form) -> list[str]:
    return [name for name in form.initial if name in form.fields]


def _values(value: Any) -> list[str]:
    """The same for a stored value as for what a browser sends when it is left alone."""
    many = value if isinstance(value, list | tuple | set) else [value]
    given = (each for each in many if each is not None and each is not False and each != "")
    return sorted(str(each.pk if isinstance(each, Model) else each) for each in given)


def _shown(field: forms.Field, value: Any) -> tuple[list[str], str]:
    values = _values(field.prepare_value(value))
    if isinstance(field, forms.BooleanField):
        return values, "ticked" if values else "not ticked"
    words = values
    if isinstance(field, forms.ModelChoiceField):
        rows = field.queryset.filter(pk__in=values) if field.queryset is not None else []
        named = [field.label_from_instance(row) for row in rows]
        words = named if values or not field.empty_label else [str(field.empty_label)]
    elif isinstance(field, forms.ChoiceField):
        words = [str(label) for key, label in field.widget.choices if str(key) in values]
    return values, ", ".join(f"“{each}”" for each in words) or "none"
