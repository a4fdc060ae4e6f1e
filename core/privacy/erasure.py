"""Forgetting a player, as `core.privacy.retention` lists it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.apps import apps
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from core.games.protocol import CANCELLED
from core.matches import lobby
from core.matches.finish import finish
from core.models import Case, Group, Match, Notice, NoticeKind, Player, Tournament
from core.models.locks import locked_match
from core.models.matches import NO_CLOCK, OPEN
from core.people import cooling_off
from core.people.bans import fingerprint
from core.privacy import retention
from core.privacy.mentions import Mentions
from core.privacy.redaction import cases_of, redact

# The bot adds its own, for the messages that it has yet to send.
REDACTORS: list[Callable[[Player, Mentions], None]] = [redact]


class Waits(NamedTuple):
    matches: list[Match]
    cases: list[Case]


def request(player: Player, asked_in: Group | None = None, topic: int | None = None) -> bool:
    """True if it could be done at once. If not, it is told when it is, where it was asked."""
    # Before the player's row is locked, since a match's lock comes first.
    _give_up_seats(player)
    Player.objects.filter(pk=player.pk).exclude(telegram_id=None).update(
        forget_requested_at=timezone.now(), forget_asked_in=asked_in, forget_topic=topic
    )
    return _forget_if_free(player.pk, tell=False)


def withdraw(player: Player) -> None:
    Player.objects.filter(pk=player.pk).update(
        forget_requested_at=None, forget_asked_in=None, forget_topic=None
    )


def waits_for(player: Player) -> Waits:
    matches = _open_matches(player).exclude(clock=NO_CLOCK)
    cases = cases_of(player).filter(status=Case.Status.OPEN)
    return Waits(list(matches.order_by("pk")), list(cases.order_by("pk")))


def forget_those_free() -> None:
    for player in Player.objects.exclude(forget_requested_at=None):
        _give_up_seats(player)
        _forget_if_free(player.pk, tell=True)
    cooling_off.prune()


def _open_matches(player: Player) -> QuerySet[Match]:
    return Match.objects.filter(seats__player=player, status__in=OPEN)


def _give_up_seats(player: Player) -> None:
    """Duels with no clock end last, so that a request which is withdrawn has cost none."""
    lobby.unseat(player, None)
    untimed = _open_matches(player).filter(clock=NO_CLOCK).order_by("pk")
    if (ids := list(untimed.values_list("pk", flat=True))) and not any(waits_for(player)):
        for match_id in ids:
            with locked_match(match_id) as match:
                if match.is_open:
                    finish(match, CANCELLED)


@transaction.atomic
def _forget_if_free(player_id: int, tell: bool) -> bool:
    """Sitting down takes the same lock, so a seat is either seen here or refused."""
    asking = Player.objects.select_for_update(no_key=True).exclude(forget_requested_at=None)
    player = asking.filter(pk=player_id).first()
    if player is None or any(waits_for(player)) or _open_matches(player).exists():
        return False

    mentions = Mentions(player)
    for redactor in REDACTORS:
        redactor(player, mentions)
    if cooling_off.is_behind(player):
        cooling_off.begin(player)
    for column in retention.DELETED:
        _holding(player, column).delete()
    for column in retention.EMPTIED:
        _holding(player, column).update(**{_field(column).name: None})
    if tell:
        _tell(player)
    Player.objects.filter(successor=player).update(successor=None)
    Player.objects.filter(pk=player.pk).update(
        forgotten_at=timezone.now(),
        fingerprint=fingerprint(player.telegram_id or 0),
        **{field.name: field.get_default() for field in map(_field, retention.RESET)},
    )
    # Afterwards, since a tournament's lock comes before a player's.
    transaction.on_commit(lambda: _redraw_tournaments(player))
    return True


def _field(column: str) -> Any:
    label, _, name = column.rpartition(".")
    return apps.get_model(label)._meta.get_field(name)


def _holding(player: Player, column: str) -> QuerySet[Any]:
    field = _field(column)
    rows: QuerySet[Any] = field.model._default_manager.all()
    return rows.filter(**{field.name: player if field.is_relation else player.telegram_id})


def _redraw_tournaments(player: Player) -> None:
    theirs = Tournament.objects.filter(pk__in=player.entries.values("tournament"), ended_at=None)
    theirs.update(version=F("version") + 1)


def _tell(player: Player) -> None:
    """In a group it names no one. In private chat, their id is its address until it is sent."""
    notice = Notice(kind=NoticeKind.FORGOTTEN, player=player)
    if player.forget_asked_in and not player.forget_asked_in.private:
        notice.group, notice.topic = player.forget_asked_in, player.forget_topic
    else:
        notice.facts = {"chat_id": player.telegram_id}
    notice.save()
