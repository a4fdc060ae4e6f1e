"""Taking a player out of notes, reasons and the audit log."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast

from core.models import (
    Announcement,
    AuditEntry,
    Case,
    Group,
    Match,
    Player,
    Recipient,
    Sanction,
    Season,
    Seat,
    Tournament,
    Transfer,
)
from core.privacy.mentions import Mentions
from core.privacy.retention import REDACTED

# An announcement's texts, and of a notice's facts the one that is not the bot's own words.
_WRITTEN = (*dict(settings.LANGUAGES), "reason")


def cases_of(player: Player) -> QuerySet[Case]:
    """Those about their matches, and those that they raised as a group's admin."""
    return Case.objects.filter(Q(match__in=player.seats.values("match")) | Q(player=player))


def groups_of(player: Player) -> QuerySet[Group]:
    return Group.objects.filter(
        Q(pk__in=player.seats.values("match__group"))
        | Q(pk__in=player.entries.values("tournament__group"))
        | Q(pk__in=player.bars.values("group"))
    )


def met_by(player: Player) -> QuerySet[Player]:
    """They themselves, and all who have shared a match with them."""
    seats = Seat.objects.filter(match__in=player.seats.values("match"))
    return Player.objects.filter(Q(pk=player.pk) | Q(pk__in=seats.values("player")))


def redact(player: Player, mentions: Mentions) -> None:
    concerning = _concerning(player)
    for column, dated_by in REDACTED.items():
        label, _, field = column.rpartition(".")
        rows = apps.get_model(label)._default_manager.all()
        theirs = rows.filter(concerning[label])
        for pk, value, at in theirs.values_list("pk", field, dated_by):
            without_names = partial(mentions.without_names, written_at=at)
            _rewrite(rows.filter(pk=pk), field, value, without_names)
        # The database narrows the rest, since anyone can ask to be forgotten at any time.
        handles = Q.create(
            [(f"{field}__icontains", sign) for sign in ("@", "t.me/", str(player.telegram_id))],
            Q.OR,
        )
        for pk, value in rows.filter(handles).values_list("pk", field):
            _rewrite(rows.filter(pk=pk), field, value, mentions.without_handles)
    player.cases.update(note="")


def _concerning(player: Player) -> dict[str, Q]:
    """For each model, the rows in which their name is taken to mean them."""
    cases, groups = cases_of(player), groups_of(player)
    sanctions = Sanction.objects.filter(player__in=met_by(player))
    told = Recipient.objects.filter(group__in=groups)
    announcements = Announcement.objects.filter(pk__in=told.values("announcement"))
    # A set of matches shares its reason, so it is taken out of all of them.
    on_matches = AuditEntry.objects.filter(_about(Match.objects.filter(seats__player=player)))
    entries = Q(subject_type="match", reason__in=on_matches.values("reason"))
    subjects: list[QuerySet[Any]] = [
        announcements,
        cases,
        sanctions,
        groups,
        Transfer.objects.filter(Q(payer=player) | Q(payee=player), match=None),
        Tournament.objects.filter(pk__in=player.entries.values("tournament")),
        Season.objects.filter(group__in=groups),
    ]
    for rows in subjects:
        entries |= _about(rows)
    return {
        "admin_site.Receipt": Q(),
        "core.Announcement": Q(pk__in=announcements),
        "core.AuditEntry": entries & ~Q(reason=""),
        "core.Case": Q(pk__in=cases),
        "core.Notice": Q(group__in=groups) | Q(player__in=met_by(player)),
        "core.RateVersion": Q(pk__in=[]),
        "core.Sanction": Q(pk__in=sanctions),
        "core.Season": Q(group__in=groups),
    }


def _about(rows: QuerySet[Any]) -> Q:
    """Finds the audit log's entries on these rows."""
    ids = rows.values_list(Cast("pk", CharField()))
    return Q(subject_type=rows.model._meta.model_name, subject_id__in=ids)


def _rewrite(row: QuerySet[Any], field: str, value: Any, change: Callable[[str], str]) -> None:
    if (changed := _changed(value, change)) != value:
        row.update(**{field: changed})


def _changed(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, list):
        return [_changed(each, change) for each in value]
    if isinstance(value, dict):
        return value | {key: change(value[key]) for key in _WRITTEN if key in value}
    return change(value) if isinstance(value, str) else value
