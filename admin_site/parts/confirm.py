"""The small page on which a member confirms an action and says why."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect

from admin_site.parts import stale
from admin_site.parts.access import ReadOnlyAdmin
from admin_site.parts.wording import page_url


class StaffForm(forms.Form):
    use_required_attribute = False

    def full_clean(self) -> None:
        if isinstance(self.data, QueryDict):
            # Browsers count a line break as one character, then send it as two.
            self.data = self.data.copy()
            for name, values in self.data.lists():
                self.data.setlist(name, [value.replace("\r\n", "\n") for value in values])
        super().full_clean()

    def show(self, refusal: ValidationError) -> None:
        """Puts a service's refusal beside the field that it names."""
        for name, errors in refusal.update_error_dict({}).items():
            self.add_error(name if name in self.fields else NON_FIELD_ERRORS, errors)


def reason_field() -> forms.CharField:
    return forms.CharField(
        max_length=200,
        help_text="Other staff will read this later. Players will not.",
        error_messages={"required": "Say why, in a few words."},
    )


class ReasonForm(StaffForm):
    reason = reason_field()


class Question(NamedTuple):
    title: str
    consequence: str
    button: str
    # What to say afterwards, unless the action answers with a page of its own.
    done: str = ""
    # What the action also rests on, where that is too long to show.
    details: str = ""
    # Why it does not apply to this row, which is then said in place of the form.
    obstacle: str = ""


def ask(
    pages: ReadOnlyAdmin,
    request: HttpRequest,
    subject: Model | None,
    question: Question,
    action: Callable[..., HttpResponse | None],
    form_class: type[StaffForm] = ReasonForm,
    **initial: Any,
) -> HttpResponse:
    """Calls `action` with the form's values, then returns to the subject's page.

    Pass what is stored now as `initial`: if that or the question's consequence changes while the
    page is open, the form is refused. An action that shows a secret answers with `shown_once`.
    """
    back = page_url(subject) if subject else "../"
    if question.obstacle:
        messages.warning(request, question.obstacle)
        return redirect(back)
    form = form_class(request.POST if request.method == "POST" else None, initial=initial)
    stale.never_refill(form)
    terms = question.consequence + question.details
    stale.refuse_if_stale(form, terms)
    if form.is_valid():
        try:
            answer = action(**form.cleaned_data)
        except ValidationError as refusal:
            form.show(refusal)
        else:
            if answer:
                return answer
            messages.success(request, question.done)
            return redirect(back)
    context = {"question": question, "form": form, "back": back, "parent": subject}
    seen = stale.snapshot(form, terms)
    return pages.page(request, "staff/ask.html", question.title, seen=seen, **context)
