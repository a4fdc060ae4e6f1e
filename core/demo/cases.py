"""The demo's disputes: some waiting, and one of each decision."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import F
from django.utils import timezone

from core.demo.play import plans
from core.games.protocol import By
from core.games.registry import POLICIES
from core.matches.moves import note_refusal
from core.models import Case, Complaint, Decision, Match, Move, Outage, Sanction, Status
from core.moderation import decisions, disputes
from core.moderation.sanctions import Penalty
from core.people import staff, staff_accounts
from core.refusals import Why

MODERATOR = "demo-moderator"
OUTAGE = timedelta(seconds=40)


def raise_and_decide() -> None:
    recent = Match.objects.filter(ended_at__gt=timezone.now() - disputes.WINDOW * 0.9)
    by_round = [game for game in plans() if POLICIES[game].pays_by_round]
    rated = [game for game in plans() if POLICIES[game].rated]
    dice = recent.filter(game__in=by_round, transfers__isnull=False).distinct()
    dismissed, reversed_, voided, *_, shared = dice.order_by("opened_at")
    _decided(dismissed, reversed_, voided)

    duel = recent.filter(game__in=rated).latest("opened_at")
    _raise(duel, 0, 9, Complaint.CHANCE, "I never drew the third card that I needed.")
    _raise(shared, 0, 1, Complaint.POINTS, "I think that round paid the wrong amount.")
    _raise(shared, 1, None, Complaint.OTHER, "Please check the whole match.")
    undisputed = Move.objects.filter(match__in=dice.filter(cases=None)).order_by("made_at")
    _lost_tap(undisputed.filter(by=By.CLOCK).last() or undisputed.latest("made_at"))
    live = Match.objects.filter(status=Status.LIVE, game__in=rated, friendly=False).earliest("pk")
    _raise(live, 1, live.turn - 2, Complaint.CONDUCT, "Someone in the chat is coaching them.")


def _raise(match: Match, seat: int, moment: int | None, complaint: Complaint, note: str) -> Case:
    player = match.seated[seat].player
    assert player, "computers raise no cases"
    case = disputes.open_case(match.pk, player, moment, complaint, match.group)
    disputes.add_note(case.pk, player, note)
    match.cases.filter(pk=case.pk).update(opened_at=match.changed_at + timedelta(minutes=2 + seat))
    return case


def _lost_tap(move: Move) -> None:
    """An outage within the move's turn, and a tap just after the move."""
    match, second = move.match, timedelta(seconds=1)
    _make_room_before(move, 5 * second + OUTAGE)
    before = match.moves.filter(number=move.number - 1).first()
    began = before.made_at if before else Match.objects.get(pk=match.pk).started_at
    assert began, "a match with a move has started"
    down = began + 5 * second
    Outage.objects.create(started_at=down, ended_at=down + OUTAGE)

    case = _raise(match, move.seat, move.round, Complaint.TAP, "I tapped Throw and nothing moved.")
    assert case.player, "a player raised it"
    note_refusal(match.pk, case.player.telegram_id or 0, Why.OLD_BUTTON)
    match.refused_taps.update(tapped_at=move.made_at + second, after_move=move.number)


def _make_room_before(move: Move, length: timedelta) -> None:
    """A short clock starts afresh after an outage, so all that came before happens earlier."""
    match = move.match
    match.moves.filter(number__lt=move.number).update(
        made_at=F("made_at") - length, deadline=F("deadline") - length
    )
    match.transfers.filter(created_at__lt=move.made_at).update(created_at=F("created_at") - length)
    Match.objects.filter(pk=match.pk).update(
        opened_at=F("opened_at") - length, started_at=F("started_at") - length
    )


def _decided(dismissed: Match, reversed_: Match, voided: Match) -> None:
    moderator, _ = staff_accounts.add_account(None, MODERATOR, staff.MODERATOR, all_groups=True)

    case = _raise(dismissed, 0, None, Complaint.CHANCE, "No one is that unlucky.")
    decisions.decide(moderator, case.pk, Decision.DISMISS, "The dice check out. Bad luck!")

    paid = reversed_.transfers.earliest("pk").round
    case = _raise(reversed_, 1, paid, Complaint.CLOCK, "My train went into a tunnel.")
    decisions.decide(moderator, case.pk, Decision.REVERSE, "The whole table agreed to it.", paid)

    case = _raise(voided, 0, None, Complaint.CONDUCT, "They insulted the table all match.")
    culprit = voided.seated[1].player
    assert culprit, "the demo's dice have no computers"
    warning = Penalty(Sanction.Kind.WARNING, culprit, voided.group, timedelta(days=30))
    decisions.decide(moderator, case.pk, Decision.VOID, "Keep it friendly.", penalty=warning)

    # It exists only to have signed these decisions.
    User.objects.filter(pk=moderator.pk).update(is_active=False)
