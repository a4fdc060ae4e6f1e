"""Removing a player's name and Telegram id. Seats and transfers stay, so all still adds up."""

import re
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import CharField, F, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from core.accounts import cooling_off
from core.matches import lobby
from core.models import (
    AuditEntry,
    Avoidance,
    Case,
    Group,
    Match,
    Notice,
    NoticeKind,
    Player,
    Sanction,
    Season,
    Sighting,
    StaffProfile,
    Tournament,
    Transfer,
)
from core.models.matches import OPEN

# A shorter name would be found inside other people's sentences.
SHORTEST_NAME = 3


_NOT_ASKED = {"forget_requested_at": None, "forget_asked_in": None, "forget_topic": None}


class Waits(NamedTuple):
    matches: list[Match]
    cases: list[Case]


def request(player: Player, asked_in: Group | None = None, topic: int | None = None) -> bool:
    """True if it could be done at once. If not, it is told when it is, where it was asked."""
    # Before the player's row is locked, since a match's lock comes first.
    lobby.unseat(player, None)
    Player.objects.filter(pk=player.pk).exclude(telegram_id=None).update(
        forget_requested_at=timezone.now(), forget_asked_in=asked_in, forget_topic=topic
    )
    return _forget_if_free(player.pk, tell=False)


def withdraw(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(**_NOT_ASKED)


def waits_for(player: Player) -> Waits:
    matches = Match.objects.filter(seats__player=player, status__in=OPEN)
    cases = _cases_of(player).filter(status=Case.Status.OPEN)
    return Waits(list(matches.order_by("pk")), list(cases.order_by("pk")))


def _cases_of(player: Player) -> QuerySet[Case]:
    """Those about their matches, and those that they raised as a group's admin."""
    return Case.objects.filter(Q(match__in=player.seats.values("match")) | Q(player=player))


def forget_those_free() -> None:
    for player in Player.objects.exclude(forget_requested_at=None):
        lobby.unseat(player, None)
        _forget_if_free(player.pk, tell=True)
    cooling_off.prune()


@transaction.atomic
def _forget_if_free(player_id: int, tell: bool) -> bool:
    """Sitting down takes the same lock, so a seat is either seen here or refused."""
    asking = Player.objects.select_for_update(no_key=True).exclude(forget_requested_at=None)
    player = asking.filter(pk=player_id).first()
    if player is None or any(waits_for(player)):
        return False

    _blot_out(player, _cases_of(player))
    player.cases.update(note="")
    in_force = Q(kind=Sanction.Kind.BAN, lifted_at=None) & ~Q(until__lte=timezone.now())
    player.sanctions.exclude(in_force).update(fingerprint="")
    if cooling_off.is_behind(player):
        cooling_off.begin(player)
    Avoidance.objects.filter(Q(player=player) | Q(avoided=player)).delete()
    StaffProfile.objects.filter(player=player).update(player=None)
    Notice.objects.filter(player=player, group=None).delete()
    Sighting.objects.filter(telegram_id=player.telegram_id or 0).delete()
    player.subscriptions.all().delete()
    if tell:
        _tell(player)
    # A private chat's id is its player's.
    Group.objects.filter(chat_id=player.telegram_id).update(chat_id=None)
    Player.objects.filter(pk=player.pk).update(telegram_id=None, name="", **_NOT_ASKED)
    # Afterwards, since a tournament's lock comes before a player's.
    transaction.on_commit(lambda: _redraw_tournaments(player))
    return True


def _redraw_tournaments(player: Player) -> None:
    theirs = Tournament.objects.filter(pk__in=player.entries.values("tournament"), ended_at=None)
    theirs.update(version=F("version") + 1)


def _tell(player: Player) -> None:
    """The notice holds the name or id until it is sent, and goes then."""
    notice = Notice(kind=NoticeKind.FORGOTTEN, player=player)
    if player.forget_asked_in and not player.forget_asked_in.private:
        notice.group, notice.topic = player.forget_asked_in, player.forget_topic
        notice.facts = {"name": player.name}
    else:
        notice.facts = {"chat_id": player.telegram_id}
    notice.save()


def _about(rows: QuerySet[Any]) -> Q:
    """Finds the audit log's entries on these rows."""
    ids = rows.values_list(Cast("pk", CharField()))
    return Q(subject_type=rows.model._meta.model_name, subject_id__in=ids)


def _blot_out(player: Player, cases: QuerySet[Case]) -> None:
    """Others may have written the name or the id in notes and reasons."""
    names = [str(player.telegram_id), *[player.name] * (len(player.name) >= SHORTEST_NAME)]
    either = "|".join(map(re.escape, names))
    mention = re.compile(f"(?<![a-z0-9])(?:{either})(?![a-z0-9])", re.IGNORECASE)
    sanctions = player.sanctions.all()
    about = _about(cases) | _about(sanctions)
    # A set of matches shares its reason, so it is blotted out of all of them.
    on_matches = AuditEntry.objects.filter(_about(Match.objects.filter(seats__player=player)))
    about |= Q(subject_type="match", reason__in=on_matches.values("reason"))
    about |= _about(Transfer.objects.filter(Q(payer=player) | Q(payee=player), match=None))
    about |= _about(Tournament.objects.filter(pk__in=player.entries.values("tournament")))
    groups = Group.objects.filter(pk__in=player.seats.values("match__group"))
    about |= _about(groups) | _about(Season.objects.filter(group__in=groups))
    writings: list[tuple[QuerySet[Any], str]] = [
        (cases, "note"),
        (cases, "reason"),
        (sanctions, "reason"),
        (sanctions, "lift_reason"),
        (AuditEntry.objects.filter(about), "reason"),
    ]
    for rows, field in writings:
        for pk, text in rows.values_list("pk", field):
            if mention.search(text):
                rows.model.objects.filter(pk=pk).update(**{field: mention.sub("…", text)})
