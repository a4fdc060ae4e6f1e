"""The page on which staff open a case of their own."""

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from admin_site.cases import wording
from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.confirm import Question, StaffForm, ask
from admin_site.parts.wording import page_url
from core.models import Complaint, Match
from core.moderation import decisions, disputes
from core.moderation.denials import Denial
from core.refusals import Refused

CONCERNS = [Complaint.CONDUCT, Complaint.POINTS, Complaint.CLOCK, Complaint.CHANCE, Complaint.OTHER]


class OpeningForm(StaffForm):
    complaint = forms.TypedChoiceField(
        label="About", coerce=Complaint, choices=[(each.value, each.label) for each in CONCERNS]
    )
    note = forms.CharField(
        label="What you noticed",
        max_length=disputes.NOTE_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="Other staff will read this. Players will not.",
        error_messages={"required": "Say why, in a few words."},
    )


def opening_page(pages: ReadOnlyAdmin, request: HttpRequest, match: Match) -> HttpResponse:
    question = Question(
        "Open a case",
        "The case is claimed for you, and the match is left as it is. The players are told only "
        "if the decision reverses, voids, warns or bans.",
        "Open the case",
        obstacle="" if match.started_at else wording.DENIALS[Denial.NEVER_BEGAN],
    )

    def open_case(complaint: Complaint, note: str) -> HttpResponse:
        try:
            case = decisions.open_own(member(request), match.pk, complaint, note)
        except Refused as refused:
            raise ValidationError(wording.denial(refused)) from None
        messages.success(request, f"{case} is open.")
        return redirect(page_url(case))

    return ask(pages, request, match, question, open_case, OpeningForm)
