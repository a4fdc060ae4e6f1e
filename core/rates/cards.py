"""Changing rate cards. A refusal is a `ValidationError` that names its field."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from core.models import AuditEntry, Group, RateCard, RateVersion
from core.models.locks import lock_group
from core.people import staff
from core.people.staff import require_admin
from core.rates.history import CALLS_OFF, Figures, History, differences, figures_of


@dataclass(frozen=True)
class Draft:
    figures: Figures
    reason: str
    # What the author had before them: the last version saved, and the one in force.
    seen_last: int
    seen_in_force: int
    # None for now.
    starts_at: datetime | None = None
    # Whether changes scheduled for after the start still happen. Needed only if there are some.
    keep_later: bool | None = None


class Overtaken(Exception):
    """Another version was saved, or came into force, while the draft was being written."""

    def __init__(self, history: History, rival: RateVersion) -> None:
        super().__init__(f"overtaken by version {rival.number}")
        self.history = history
        self.rival = rival


def history_of(card: RateCard) -> History:
    return History(card.versions.select_related("author"))


def callings_off(card: RateCard) -> dict[int, AuditEntry]:
    """Who called each version off, and why, by its number."""
    entries = AuditEntry.objects.filter(subject_type="ratecard", subject_id=str(card.pk))
    found = {}
    for entry in entries.select_related("actor"):
        if entry.action == "rates_called_off":
            found[entry.details["version"]] = entry
        found |= dict.fromkeys(entry.details.get("called_off", []), entry)
    return found


def check_range(figures: Figures) -> None:
    lowest, highest = figures["lowest_rate"], figures["highest_rate"]
    if lowest > highest:
        above = f"The lowest rate cannot be above the highest, {highest:,}."
        raise ValidationError({"lowest_rate": above})
    if not lowest <= figures["default_rate"] <= highest:
        outside = f"The default rate must be from {lowest:,} (lowest) to {highest:,} (highest)."
        raise ValidationError({"default_rate": outside})


@transaction.atomic
def create_card(actor: User, name: str, figures: Figures, reason: str) -> RateCard:
    """Its first version starts at once, so the card is ready for any group."""
    require_admin(actor)
    _lock_all()
    card = RateCard(name=name)
    _save_name(card)
    _append(actor, card, figures, reason, timezone.now())
    staff.audit(actor, "rate_card_created", card, reason, name=name, figures=figures)
    return card


@transaction.atomic
def rename_card(actor: User, card: RateCard, name: str) -> None:
    require_admin(actor)
    card = _lock_all()[card.pk]
    old_name, card.name = card.name, name
    _save_name(card)
    staff.audit(actor, "rate_card_renamed", card, changes={"name": [old_name, name]})


@transaction.atomic
def save_version(actor: User, card: RateCard, draft: Draft) -> RateVersion:
    require_admin(actor)
    history, now = _locked_history(card), timezone.now()
    current = history.at(now)
    if history.last_number != draft.seen_last:
        raise Overtaken(history, history.versions[history.last_number])
    if current and current.number != draft.seen_in_force:
        raise Overtaken(history, current)

    start = draft.starts_at or now
    if start < now:
        raise ValidationError({"starts_at": "That time has passed. Pick a later one, or “Now”."})
    later = history.changes_from(start) if draft.starts_at else history.changes_after(start)
    if later and draft.keep_later is None:
        raise ValidationError({"keep_later": "Choose what becomes of the scheduled change."})
    if later and draft.keep_later and later[0].starts_at == start:
        taken = f"Version {later[0].number} starts at that very time, so it could not be kept."
        raise ValidationError({"starts_at": f"{taken} Pick another time, or call it off."})
    old = history.at(start)
    # A figure that the draft leaves out stays as it is.
    figures = (figures_of(old) if old else {}) | draft.figures
    if old and figures_of(old) == figures:
        raise ValidationError(f"Nothing to save: version {old.number} has these very figures.")

    version = _append(actor, card, figures, draft.reason, start)
    staff.audit(
        actor,
        "rates_changed",
        card,
        draft.reason,
        version=version.number,
        starts_at=start.isoformat(timespec="seconds"),
        changes=differences(old, version) if old else {},
        called_off=[] if draft.keep_later else [each.number for each in later],
    )
    _carry_forward(actor, card, history, start, later if draft.keep_later else [])
    return version


def why_not_call_off(history: History, number: int, now: datetime) -> str:
    version = history.versions.get(number)
    if version and version in history.changes_after(now) and history.before(version):
        return ""
    return f"Version {number} is not waiting to start."


@transaction.atomic
def call_off(actor: User, card: RateCard, number: int, reason: str) -> None:
    """Stops a scheduled version from ever coming into force."""
    require_admin(actor)
    history, now = _locked_history(card), timezone.now()
    if obstacle := why_not_call_off(history, number, now):
        raise ValidationError(obstacle)
    scheduled = [each for each in history.changes_after(now) if each.number != number]
    _carry_forward(actor, card, history, now, scheduled)
    staff.audit(actor, "rates_called_off", card, reason, version=number)


def why_not_default(card: RateCard) -> str:
    if card.is_default:
        return "This is the default card already."
    if not history_of(card).at(timezone.now()):
        return "This card has no version in force yet, so it cannot be the default."
    return ""


@transaction.atomic
def make_default(actor: User, card: RateCard, reason: str) -> None:
    require_admin(actor)
    cards = _lock_all()
    if cards[card.pk].is_default:
        return
    if obstacle := why_not_default(cards[card.pk]):
        raise ValidationError(obstacle)
    old_name = next((each.name for each in cards.values() if each.is_default), None)
    RateCard.objects.filter(is_default=True).update(is_default=False)
    RateCard.objects.filter(pk=card.pk).update(is_default=True)
    staff.audit(
        actor, "default_card_changed", card, reason, changes={"card": [old_name, card.name]}
    )


@transaction.atomic
def give_card(actor: User, group: Group, card: RateCard | None, reason: str) -> None:
    """With None, the group follows the default card again."""
    require_admin(actor)
    group = lock_group(group.pk)
    if group.rate_card == card:
        return
    names = [each.name if each else "the default" for each in (group.rate_card, card)]
    group.rate_card = card
    group.save(update_fields=["rate_card"])
    staff.audit(actor, "group_card_changed", group, reason, changes={"card": names})


def _lock_all() -> dict[int, RateCard]:
    cards = RateCard.objects.select_for_update(no_key=True).order_by("pk")
    return {card.pk: card for card in cards}


def _locked_history(card: RateCard) -> History:
    return history_of(RateCard.objects.select_for_update(no_key=True).get(pk=card.pk))


def _save_name(card: RateCard) -> None:
    card.clean_fields()
    if RateCard.objects.filter(name__iexact=card.name).exclude(pk=card.pk).exists():
        raise ValidationError({"name": "Another card has this name."})
    card.save()


def _append(
    actor: User, card: RateCard, figures: Figures, reason: str, start: datetime
) -> RateVersion:
    # The model's own check would quietly round a fraction down.
    if broken := [name for name, value in figures.items() if type(value) is not int]:
        raise ValidationError(dict.fromkeys(broken, "Use a whole number."))
    last = card.versions.order_by("-number").values_list("number", flat=True).first() or 0
    version = RateVersion(
        card=card, number=last + 1, author=actor, reason=reason, starts_at=start, **figures
    )
    version.clean_fields()
    check_range(figures)
    version.save()
    return version


def _carry_forward(
    actor: User, card: RateCard, old: History, since: datetime, kept: Collection[RateVersion]
) -> None:
    """Makes each later version that is not kept repeat the figures before it."""
    standing = history_of(card).at(since)
    for version in old.timeline:
        if version.starts_at <= since:
            continue
        if version in kept or not standing:
            standing = version
        elif differences(standing, version) or not old.only_calls_off(version):
            reason = CALLS_OFF.format(version.number, standing.number)
            _append(actor, card, figures_of(standing), reason, version.starts_at)
