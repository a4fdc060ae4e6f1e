"""The editor, for a new card or a new version, and its preview."""

from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from admin_site.parts.access import ReadOnlyAdmin, member
from admin_site.parts.wording import list_url, moment, page_url
from admin_site.rates import forms
from admin_site.rates.figures import changes, effect
from core.models import RateCard, RateVersion
from core.models.rates import FIGURES
from core.rates import cards
from core.rates.history import History, figures_of

TEMPLATE = "staff/rates/editor.html"
SAME_FIGURES = "It has the figures that come before it, and will undo any change made until then."


def new_card(pages: ReadOnlyAdmin, request: HttpRequest) -> HttpResponse:
    default = RateCard.objects.get(is_default=True)
    history = cards.history_of(default)
    form = forms.NewCardForm(request.POST or None, initial=figures_of(standing(history)))
    if form.is_valid():
        name, reason = form.cleaned_data["name"], form.cleaned_data["reason"]
        try:
            card = cards.create_card(member(request), name, form.figures(), reason)
        except ValidationError as refusal:
            form.show(refusal)
        else:
            messages.success(request, "The card is saved. No group uses it yet.")
            return redirect(page_url(card))
    return pages.page(
        request,
        TEMPLATE,
        "New rate card",
        form=form,
        back=list_url(RateCard),
        preview_url=reverse("admin:core_ratecard_preview", args=[default.pk]),
        **_preview(form.data, default, history, standing(history)),
    )


def edit(pages: ReadOnlyAdmin, request: HttpRequest, pk: int, number: int = 0) -> HttpResponse:
    """With a number, the form starts from that version, to restore it."""
    card = pages.find(request, pk)
    history = cards.history_of(card)
    source = history.versions.get(number) if number else standing(history)
    if not source:
        raise Http404
    reason = {"reason": f"Restores version {number}."} if number else {}
    initial = {**figures_of(source), **forms.seen_now(history), **reason}
    form = forms.VersionForm(request.POST or None, initial=initial)
    if form.is_valid():
        try:
            version = cards.save_version(member(request), card, form.draft())
        except ValidationError as refusal:
            form.show(refusal)
        except cards.Overtaken as overtaken:
            form.show_rival(overtaken)
            history = overtaken.history
        else:
            start = f"from {moment(version.starts_at)}" if form.draft().starts_at else "from now"
            saved = f"Version {version.number} is saved. Tables opened {start} on use it."
            after = cards.history_of(card)
            for each in history.changes_after(timezone.now()):
                if after.replacement(each):
                    saved += f" Version {each.number} is called off."
            messages.success(request, saved)
            return redirect(page_url(card))
    return pages.page(
        request,
        TEMPLATE,
        f"Restore version {number}" if number else "Change rates",
        form=form,
        parent=card,
        back=page_url(card),
        reach=reach(card),
        scheduled=scheduled(history),
        preview_url=page_url(card, "preview"),
        **_preview(form.data, card, history, source),
    )


def preview(pages: ReadOnlyAdmin, request: HttpRequest, pk: int) -> HttpResponse:
    card = pages.find(request, pk)
    history = cards.history_of(card)
    context = _preview(request.POST, card, history, standing(history))
    return render(request, "staff/rates/preview.html", context)


def standing(history: History) -> RateVersion:
    """The version in force, or for a card that has yet to start, its first."""
    return history.at(timezone.now()) or history.timeline[0]


def scheduled(history: History) -> list[dict[str, Any]]:
    return [
        {
            "number": version.number,
            "start": moment(version.starts_at),
            "changes": changes(history.before(version), version) or [SAME_FIGURES],
        }
        for version in history.changes_after(timezone.now())
    ]


def coming(card: RateCard) -> str:
    """The card's scheduled changes, as paragraphs to add to a question."""
    return "".join(
        f"\n\n“{card}” has version {each['number']} scheduled for {each['start']}. "
        + "; ".join(each["changes"])
        for each in scheduled(cards.history_of(card))
    )


def reach(card: RateCard) -> str:
    if card.is_default:
        return "This is the default card: every group without a card of its own uses it."
    groups = card.groups.count()
    users = {0: "No group uses", 1: "One group uses"}.get(groups, f"{groups:,} groups use")
    return f"{users} this card."


def _preview(
    sent: Mapping[str, Any], card: RateCard, history: History, new: RateVersion
) -> dict[str, Any]:
    old, start = standing(history), None
    if sent:
        typed = forms.TimedFiguresForm(sent)
        if faults := [typed[name] for name in FIGURES if name in typed.errors]:
            return {"faults": faults}
        new = RateVersion(**typed.figures())
        if (start := typed.cleaned_data.get("starts_at")) and start > timezone.now():
            old = history.at(start) or old
        else:
            start = None
    return {
        "old": f"{card}, version {old.number}",
        "changes": changes(old, new),
        "effect": effect(old, new),
        "start": start,
        "start_text": moment(start),
    }
