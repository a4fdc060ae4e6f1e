"""Picking groups by typing their names."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin import widgets
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse

from admin_site.parts.numbers import number_in
from core.models import Group, Match

GROUPS_OFFERED = 30
ANY_GROUP = "admin:core_group_offered"


def label_of(group: Group) -> str:
    """With its chat id, since two groups may share a title."""
    return f"{group} ({group.chat_id})" if group.chat_id else str(group)


def offer(request: HttpRequest, groups: QuerySet[Group]) -> HttpResponse:
    """Private chats, one for each player, would bury the groups: only a number finds one."""
    words = request.GET.get("term", "").strip().replace("\0", "")
    found = Q(private=False, title__icontains=words)
    if words.casefold() in str(Group(chatless=True)).casefold():
        found |= Q(chatless=True)
    if (number := number_in(words)) is not None:
        found |= Q(chat_id=number) | Q(pk=number)
    offered = groups.filter(found).order_by("title", "pk")[:GROUPS_OFFERED]
    return JsonResponse({"results": [{"id": each.pk, "text": label_of(each)} for each in offered]})


class Picker(widgets.AutocompleteSelect):
    """`source` names the page that answers with `offer`."""

    def __init__(self, source: str = ANY_GROUP) -> None:
        super().__init__(Match._meta.get_field("group"), admin.site, {"style": "width: 100%"})
        self.source = source

    def get_url(self) -> str:
        return reverse(self.source)


class ManyPicker(Picker, widgets.AutocompleteSelectMultiple):
    pass


class GroupField(forms.ModelChoiceField):  # type: ignore[type-arg]
    widget = Picker

    def label_from_instance(self, obj: Any) -> str:
        return label_of(obj)


class GroupsField(forms.ModelMultipleChoiceField):  # type: ignore[type-arg]
    widget = ManyPicker

    def label_from_instance(self, obj: Any) -> str:
        return label_of(obj)
