"""The list of cards, and one card with its history."""

from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from django.utils import timezone

from admin_site.parts.access import AdminOnlyAdmin, member
from admin_site.parts.confirm import Question, ask
from admin_site.parts.wording import Button, list_url, moment, page_url, tag
from admin_site.rates import editor
from admin_site.rates.figures import LABELS, changes, effect, worded
from admin_site.rates.forms import GroupForm, NameForm
from core.models import Group, RateCard, RateVersion
from core.rates import cards
from core.rates.history import History, figures_of


@admin.register(RateCard)
class RateCardAdmin(AdminOnlyAdmin):
    def get_urls(self) -> list[URLPattern]:
        edit = partial(editor.edit, self)
        return [
            self.route("", self.cards, "changelist"),
            self.route("add/", partial(editor.new_card, self), "add"),
            self.route("<int:pk>/change/", self.card, "change"),
            self.route("<int:pk>/edit/", edit, "edit"),
            self.route("<int:pk>/preview/", partial(editor.preview, self), "preview"),
            self.route("<int:pk>/rename/", self.rename, "rename"),
            self.route("<int:pk>/give/", self.give, "give"),
            self.route("<int:pk>/make-default/", self.make_default, "make_default"),
            self.route("<int:pk>/versions/<int:number>/restore/", edit, "restore"),
            self.route("<int:pk>/versions/<int:number>/call-off/", self.call_off, "call_off"),
        ]

    def cards(self, request: HttpRequest) -> HttpResponse:
        counted: QuerySet[Any] = RateCard.objects.annotate(own_groups=Count("groups"))
        rows = []
        for card in counted.prefetch_related("versions").order_by("-is_default", "name"):
            history = History(card.versions.all())
            version = editor.standing(history)
            rows.append((card, version, _figures(version), editor.scheduled(history)))
        return self.page(request, "staff/rates/cards.html", "Rate cards", cards=rows, top=True)

    def card(self, request: HttpRequest, pk: int) -> HttpResponse:
        card = self.find(request, pk)
        history = cards.history_of(card)
        version = editor.standing(history)
        callings_off = cards.callings_off(card)
        buttons = [
            Button("Change rates", page_url(card, "edit"), primary=True),
            *([] if card.is_default else [Button("Make default", page_url(card, "make_default"))]),
            Button("Give to a group", page_url(card, "give")),
            Button("Rename", page_url(card, "rename")),
        ]
        return self.page(
            request,
            "staff/rates/card.html",
            card.name,
            buttons=buttons,
            reach=editor.reach(card),
            groups_url=card.groups.exists() and list_url(Group, rate_card__id__exact=card.pk),
            version=version,
            figures=_figures(version),
            effect=effect(version),
            history=[
                _entry(card, history, each) | {"called_off": callings_off.get(each.number)}
                for each in reversed(history.versions.values())
            ],
        )

    def rename(self, request: HttpRequest, pk: int) -> HttpResponse:
        card = self.find(request, pk)
        question = Question("Rename", "The figures stay as they are.", "Rename", "Renamed.")
        action = partial(cards.rename_card, member(request), card)
        return ask(self, request, card, question, action, NameForm, name=card.name)

    def give(self, request: HttpRequest, pk: int) -> HttpResponse:
        card = self.find(request, pk)
        question = Question(
            "Give to a group",
            f"The group’s next table uses “{card}”. Matches under way keep their rates."
            + editor.coming(card),
            "Give it this card",
            "The group has this card now.",
        )
        action = partial(cards.give_card, member(request), card=card)
        return ask(self, request, card, question, action, GroupForm)

    def make_default(self, request: HttpRequest, pk: int) -> HttpResponse:
        card = self.find(request, pk)
        default = RateCard.objects.get(is_default=True)
        old, new = (editor.standing(cards.history_of(each)) for each in (default, card))
        left = editor.coming(default)
        question = Question(
            "Make default",
            f"Every group without a card of its own moves from “{default}” to “{card}” at its "
            "next table. Matches under way keep their rates.\n\n"
            + ("\n".join(changes(old, new)) or "The figures are the same.")
            + editor.coming(card)
            + (f"{left}\nThose groups will no longer get that." if left else ""),
            "Make it the default",
            "This is now the default card.",
            obstacle=cards.why_not_default(card),
        )
        action = partial(cards.make_default, member(request), card)
        return ask(self, request, card, question, action)

    def call_off(self, request: HttpRequest, pk: int, number: int) -> HttpResponse:
        card = self.find(request, pk)
        history = cards.history_of(card)
        question = Question(
            f"Call off version {number}",
            "It will never start, and the figures before it carry on. It stays in the history. "
            "Other scheduled changes still start.",
            "Call it off",
            f"Version {number} is called off.",
            obstacle=cards.why_not_call_off(history, number, timezone.now()),
        )
        action = partial(cards.call_off, member(request), card, number)
        return ask(self, request, card, question, action)


def _figures(version: RateVersion) -> list[tuple[str, str]]:
    figures = figures_of(version)
    return [(label, worded(name, figures[name])) for name, label in LABELS.items()]


def _entry(card: RateCard, history: History, version: RateVersion) -> dict[str, Any]:
    now = timezone.now()
    current, before = history.at(now), history.before(version)
    waiting = version in history.changes_after(now)
    if history.replacement(version):
        state = tag("Changes nothing" if history.only_calls_off(version) else "Called off")
    elif version == current:
        state = tag("In force", "good")
    elif waiting:
        state = tag("Scheduled", "warn")
    else:
        state = tag("Changes nothing" if version.starts_at > now else "Past")

    button = None
    if waiting:
        button = Button("Call off", page_url(card, "call_off", version.number))
    elif current and changes(current, version):
        button = Button("Restore", page_url(card, "restore", version.number))
    return {
        "version": version,
        "state": state,
        "start": moment(version.starts_at),
        "saved": moment(version.created_at),
        "changes": changes(before, version),
        "button": button,
    }
