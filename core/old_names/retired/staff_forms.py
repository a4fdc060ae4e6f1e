"""What the staff's forms now do in `clean`."""

from django.forms import Form

from core.accounts import staff
from core.models import Group


def clean_groups(self: Form) -> list[Group]:
    limited = self.cleaned_data.get("role") == staff.MODERATOR
    return list(self.cleaned_data["groups"]) if limited else []
