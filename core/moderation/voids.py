"""Voiding a set of matches at once, without a case: all of them, or none."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from core.ledger import rating_history
from core.ledger.points import net_points
from core.models import AuditEntry, Match, Notice, NoticeKind, Transfer
from core.moderation import reversals
from core.moderation.denials import Denial, required
from core.people import staff
from core.refusals import Refused

MOST_AT_ONCE = 200
# The action in the audit log, once for each match.
VOIDED = "match_voided"


class Plan(NamedTuple):
    matches: list[Match]
    # Already void, or never begun.
    skipped: list[Match]
    # The payments that would go back.
    payments: list[Transfer]

    @property
    def terms(self) -> str:
        """What a preview promised. A live match's points may move on until it is stopped."""
        live = {match.pk for match in self.matches if match.is_open}
        settled = [paid for paid in self.payments if paid.match_id not in live]
        return f"{[match.pk for match in self.matches]} {sorted(live)} {len(settled)}"

    def points(self) -> dict[int, list[tuple[int, int]]]:
        """By group id, what each player would get back, the greatest gain first."""
        by_group = defaultdict(list)
        for paid in self.payments:
            by_group[paid.group_id].append(paid)
        return {
            group: [(player, -won) for player, won in reversed(net_points(payments))]
            for group, payments in by_group.items()
        }

    def ratings(self) -> dict[int, int]:
        """By player id, for all whose rating would be worked out again."""
        skills, _ = rating_history.without([match.pk for match in self.matches])
        return {player: skill.rating for player, skill in skills.items()}


def plan(moderator: User, match_ids: Collection[int]) -> Plan:
    """Changes nothing."""
    return _plan(moderator, match_ids, Match.objects.defer("secret", "state", "salt"))


@transaction.atomic
def void_matches(
    moderator: User, match_ids: Collection[int], reason: str, terms: str | None = None
) -> list[Match]:
    """Returns those that it voided. It is refused if a preview's `terms` no longer hold."""
    reason = required(reason)
    locked = _plan(moderator, match_ids, Match.objects.select_for_update(of=["self"], no_key=True))
    if terms not in (None, locked.terms):
        raise Refused(Denial.CHANGED_MEANWHILE)
    if not locked.matches:
        raise Refused(Denial.NOTHING_TO_VOID)
    refunds = reversals.void_all(locked.matches)
    for match in locked.matches:
        own = [refund.pk for refund in refunds if refund.match_id == match.pk]
        staff.audit(moderator, VOIDED, match, reason, transfers=own)
    _tell(locked.matches, refunds, reason)
    return locked.matches


def entry_of(match: Match) -> AuditEntry | None:
    """Who voided it and why, if that was done without a case."""
    entries = AuditEntry.objects.filter(action=VOIDED, subject_type="match")
    return entries.filter(subject_id=str(match.pk)).first() if match.voided_at else None


def _plan(moderator: User, match_ids: Collection[int], matches: QuerySet[Match]) -> Plan:
    if len(set(match_ids)) > MOST_AT_ONCE:
        raise Refused(Denial.TOO_MANY_MATCHES, most=MOST_AT_ONCE)
    if (groups := staff.moderated_groups(moderator)) is not None:
        matches = matches.filter(group__in=groups)
    # In one order, so that two sets that overlap cannot each wait for the other.
    found = list(matches.filter(pk__in=match_ids).select_related("group").order_by("pk"))
    if missing := sorted(set(match_ids) - {match.pk for match in found}):
        raise Refused(Denial.NO_SUCH_MATCH, matches=", ".join(map(str, missing)))
    voidable = [match for match in found if match.started_at and not match.voided_at]
    payments = Transfer.objects.filter(match__in=voidable, reverses=None, reversal=None)
    return Plan(voidable, [match for match in found if match not in voidable], list(payments))


def _tell(matches: list[Match], refunds: list[Transfer], reason: str) -> None:
    """One message for each chat or topic, which names only what was played there."""
    # By group, topic and player.
    chats: dict[tuple[int | None, int | None, int | None], list[int]] = defaultdict(list)
    for match in matches:
        chats[match.group_id, match.topic, None].append(match.pk)
        for seat in () if match.venue.has_board else match.seated:
            chats[None, None, seat.player_id].append(match.pk)
    Notice.objects.bulk_create(
        Notice(
            kind=NoticeKind.MATCHES_VOIDED,
            group_id=group,
            topic=topic,
            player_id=player,
            facts={
                "matches": ids,
                "points": net_points([each for each in refunds if each.match_id in ids]),
                "reason": reason,
            },
        )
        for (group, topic, player), ids in chats.items()
    )
