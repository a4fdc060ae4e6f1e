"""Writing an announcement and choosing its groups."""

from typing import Any

from django import forms
from django.conf import settings

from admin_site.parts.confirm import StaffForm
from admin_site.parts.group_picker import GroupsField, ManyPicker
from bot.ui.text import TEXT_LIMIT, length
from core.models import Announcement, Group
from core.moderation import announcements

# Django takes a thousand values in one form.
MOST_PICKED = 500


def _fits_a_message(text: str) -> None:
    if length(text) > TEXT_LIMIT:
        raise forms.ValidationError(
            f"Telegram takes {TEXT_LIMIT:,} characters, and this has {length(text):,}. "
            "Most emoji count as two."
        )


class AnnouncementForm(StaffForm):
    fallback = forms.ChoiceField(
        label="Where a group’s language has no text, send",
        choices=settings.LANGUAGES,
        initial=settings.LANGUAGE_CODE,
    )
    all_groups = forms.BooleanField(
        label="All groups", required=False, help_text="Those known now. Never private chats."
    )
    groups = GroupsField(
        Group.objects.none(),
        label="Only these groups",
        required=False,
        help_text="Type a group’s name, then pick it from the list.",
        error_messages={"invalid_choice": "One of these is not a group that may use the bot."},
        widget=ManyPicker("admin:core_announcement_groups"),
    )

    class Media:
        css = {"all": ["announcements/announcements.css"]}
        js = ["admin/js/jquery.init.js", "staff/unpicked.js"]

    def __init__(self, *args: Any, **more: Any) -> None:
        super().__init__(*args, **more)
        for code, name in settings.LANGUAGES:
            self.fields[code] = forms.CharField(
                label=f"Text in {name}",
                required=False,
                validators=[_fits_a_message],
                widget=forms.Textarea({"rows": 4, "lang": code}),
            )
        self.order_fields([code for code, _ in settings.LANGUAGES])
        self.fields["groups"].queryset = announcements.reachable_groups()  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        sent = self.cleaned_data
        groups = sent.get("groups", ())
        if sent["all_groups"]:
            groups = announcements.reachable_groups()
        elif typed := self.data.get("unpicked", "").strip():
            self.add_error("groups", f"“{typed[:60]}” was typed but not picked from the list.")
        elif len(groups) > MOST_PICKED:
            self.add_error("groups", f"Pick at most {MOST_PICKED} groups, or tick All groups.")
        if sent["all_groups"] and not groups.exists():
            self.add_error("all_groups", "No group uses the bot yet.")
        texts = {code: sent.get(code, "") for code, _ in settings.LANGUAGES}
        return {"texts": texts, "fallback": sent.get("fallback"), "groups": groups}


def filled_from(draft: Announcement) -> dict[str, Any]:
    chosen = sorted(set(draft.recipients.values_list("group", flat=True)))
    everyone = len(chosen) > MOST_PICKED
    texts = {code: draft.texts.get(code, "") for code, _ in settings.LANGUAGES}
    groups = [] if everyone else chosen
    return texts | {"fallback": draft.fallback, "all_groups": everyone, "groups": groups}
