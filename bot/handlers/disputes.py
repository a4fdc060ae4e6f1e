"""Disputes and proof, in chat. A dispute spends one message, which each tap edits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext

from bot.handlers.ask import Ask
from bot.models import Post
from bot.screens import dispute_steps
from bot.screens.disputes import case_of_receipt, no_case_text, note_taken, receipt
from bot.screens.proof import proof_screen
from bot.screens.refusals import Objection
from bot.screens.screen import Screen
from core.models import Case, Complaint, Match, Status
from core.services import disputes, linking
from core.services.disputes import NoCase
from core.services.refusals import Refused, Why

MATCHES_OFFERED = 12
_MATCH_NUMBER = re.compile("#?[0-9]+")


@contextmanager
def _worded() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if isinstance(refusal.why, NoCase):
            raise Objection(no_case_text(refusal)) from None
        raise


@_worded()
def command(ask: Ask) -> None:
    """/dispute: the match named or replied to, else the player's live one, else their last.

    Any other words are the reason, and open the case at once.
    """
    reason = ask.text.strip()
    if _MATCH_NUMBER.fullmatch(ask.word(0)):
        reason = "".join(reason.split(maxsplit=1)[1:])
    else:
        ask.words = []
    match = _named(ask)
    if match is None:
        own = _disputable(ask)
        if not own:
            raise Refused(NoCase.NOTHING_TO_DISPUTE, days=disputes.WINDOW.days)
        match = min(own, key=lambda match: (match.topic != ask.topic, not match.is_open))
        if _open_case(ask, match) and len(own) > 1 and not reason:
            ask.reply(dispute_steps.pick_match(own, ask.player))
            return
    ask.reply(_take_reason(ask, match, reason) if reason else _first_step(ask, match))


def _open_case(ask: Ask, match: Match) -> Case | None:
    return match.cases.filter(player=ask.player, status=Case.Status.OPEN).first()


def _take_reason(ask: Ask, match: Match, reason: str) -> Screen:
    if case := _open_case(ask, match):
        return note_taken(disputes.add_note(case.pk, ask.player, reason))
    disputes.check_may_dispute(match, ask.player)
    moment = dispute_steps.moment_in(match, reason)
    case = disputes.open_case(match.pk, ask.player, moment, Complaint.OTHER, ask.group, ask.topic)
    return receipt(disputes.add_note(case.pk, ask.player, reason))


@_worded()
def tap(ask: Ask) -> None:
    """The result's button is `dispute:MATCH`, and the rest `dispute:MATCH:PLAYER:STEP...`."""
    from_result = len(ask.words) == 1
    if not from_result and ask.number(1) != ask.player.pk:
        raise Objection(gettext("These buttons are someone else's. Send /dispute for your own."))
    match = _in_reach(ask).filter(pk=ask.number(0)).first()
    if match is None:
        raise Refused(Why.OLD_BUTTON)
    with ask.chat_language():
        if from_result:
            ask.reply(_first_step(ask, match))
        else:
            ask.show(_next_step(ask, match))


def _first_step(ask: Ask, match: Match, upto: int | None = None) -> Screen:
    disputes.check_may_dispute(match, ask.player)
    others = disputes.disputable(ask.player, ask.group).exclude(pk=match.pk)
    return dispute_steps.pick_moment(match, ask.player, upto, others.exists())


def _next_step(ask: Ask, match: Match) -> Screen:
    step = ask.word(2)
    if step == "page":
        return _first_step(ask, match, ask.number(3) if ask.word(3) else None)
    if step == "why" and ask.word(4) in Complaint.values:
        moment, complaint = ask.number(3) or None, Complaint(ask.word(4))
        case = disputes.open_case(match.pk, ask.player, moment, complaint, ask.group, ask.topic)
        return receipt(case)
    if step == "at":
        disputes.check_may_dispute(match, ask.player)
        return dispute_steps.pick_complaint(match, ask.player, ask.number(3))
    if step == "matches" and (own := _disputable(ask)):
        return dispute_steps.pick_match(own, ask.player)
    if step == "stop":
        # A late tap must not wipe out the receipt of a case that was opened.
        if ask.word(3) != "list":
            disputes.refuse_if_open(match, ask.player)
        return dispute_steps.dropped()
    raise Refused(Why.OLD_BUTTON)


@_worded()
def take_note(ask: Ask) -> bool:
    """True if this reply to the bot was a note. Others may talk under a receipt unanswered."""
    case_id = case_of_receipt((ask.replied and ask.replied.text) or "")
    own = Case.objects.filter(player__telegram_id=ask.user.id)
    if case_id is None or not own.filter(pk=case_id).exists():
        return False
    if not ask.text.strip():
        raise Objection(gettext("A note has to be plain text. Please write it in words."))
    ask.reply(note_taken(disputes.add_note(case_id, ask.player, ask.text)))
    return True


def proof(ask: Ask) -> None:
    """/proof: the match named or replied to, else the last to finish."""
    finished = _in_reach(ask).filter(status=Status.FINISHED).order_by("-ended_at")
    match = _named(ask) or finished.filter(topic=ask.topic).first() or finished.first()
    if match is None or match.status != Status.FINISHED:
        raise Objection(gettext("A record reveals the secret, so only a finished match has one."))
    ask.reply(proof_screen(match))


def link_account(ask: Ask, code: str) -> None:
    """`/start staff_<code>` in a private chat."""
    member = linking.link(code, ask.player)
    if member is None:
        raise Objection(gettext("That code is wrong, used or too old. Get a new one on the site."))
    linked = gettext("You are linked as %(member)s. I will tell you here of new cases.")
    ask.tell(linked % {"member": member})


def _disputable(ask: Ask) -> list[Match]:
    return list(disputes.disputable(ask.player, ask.group)[:MATCHES_OFFERED])


def _in_reach(ask: Ask) -> QuerySet[Match]:
    """A group's own matches or, in private, the player's. Numbers and buttons can be forged."""
    if ask.private:
        return Match.objects.filter(seats__player=ask.player)
    return Match.objects.filter(group__chat_id=ask.chat_id)


def _named(ask: Ask) -> Match | None:
    """The match whose number follows the command, or whose message it replies to."""
    if not ask.words:
        return _in_reach(ask).filter(pk=_quoted(ask)).first()
    ask.words = [ask.words[0].removeprefix("#")]
    try:
        return _in_reach(ask).get(pk=ask.number(0))
    except (Refused, Match.DoesNotExist):
        hint = gettext("I know no match of that number here. Send /%(command)s alone for the last.")
        raise Objection(hint % {"command": ask.verb}) from None


def _quoted(ask: Ask) -> int:
    if ask.replied is None:
        return 0
    # A result is no longer among the posts, but its Dispute button names the match.
    for row in ask.replied.reply_markup.inline_keyboard if ask.replied.reply_markup else ():
        for each in row:
            verb, _, number = str(each.callback_data).partition(":")
            if verb == "dispute" and number.isdecimal() and len(number) < 18:
                return int(number)
    posts = Post.objects.filter(chat_id=ask.chat_id, message_id=ask.replied.message_id)
    return posts.values_list("match", flat=True).first() or 0
