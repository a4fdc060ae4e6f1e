"""Disputes and proof, in chat. A dispute spends one message, which each tap edits."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import QuerySet
from django.utils.translation import gettext

from bot.features.disputes import steps
from bot.features.disputes.screens import case_of_receipt, no_case_text, note_taken, receipt
from bot.models import TrackedMessage
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from bot.ui.scene import replay_buttons
from bot.ui.screen import Document, Screen
from bot.ui.text import fill, paragraphs
from core.games.records import dumps
from core.matches import records
from core.models import Case, Complaint, Match, Status
from core.models.matches import finished
from core.moderation import disputes
from core.moderation.disputes import NoCase
from core.people import staff_links
from core.refusals import Refused, Why

MATCHES_OFFERED = 12
_MATCH_NUMBER = re.compile("#?[0-9]+")


@contextmanager
def _worded() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        if isinstance(refusal.why, NoCase):
            raise UserError(no_case_text(refusal)) from None
        raise


@_worded()
def command(interaction: Interaction) -> None:
    """/dispute: the match named or replied to, else the player's live one, else their last.

    Any other words are the reason, and open the case at once.
    """
    reason = interaction.text.strip()
    if _MATCH_NUMBER.fullmatch(interaction.word(0)):
        reason = "".join(reason.split(maxsplit=1)[1:])
    else:
        interaction.words = []
    match = _named(interaction)
    if match is None:
        own = _disputable(interaction)
        if not own:
            raise Refused(NoCase.NOTHING_TO_DISPUTE, days=disputes.WINDOW.days)
        match, *rivals = _likeliest(interaction, own)
        if rivals and reason:
            unclear = gettext("Which match? Send that as a reply to it, or send /dispute alone.")
            raise UserError(unclear)
        if rivals or (_open_case(interaction, match) and len(own) > 1 and not reason):
            interaction.reply(steps.pick_match(own, interaction.player))
            return
    interaction.reply(
        _take_reason(interaction, match, reason) if reason else _first_step(interaction, match)
    )


def _likeliest(interaction: Interaction, matches: list[Match]) -> list[Match]:
    """Several if none stands out: live ones of the same game, or an admin's choice of others'."""
    own = list(disputes.disputable(interaction.player, interaction.group)[:MATCHES_OFFERED])
    if not own:
        return matches
    best = min(own, key=lambda match: (match.topic != interaction.topic, not match.is_open))
    alike = (best.game, best.group_id, best.topic)
    live = [m for m in own if m.is_open and (m.game, m.group_id, m.topic) == alike]
    return live or [best]


def _open_case(interaction: Interaction, match: Match) -> Case | None:
    return match.cases.filter(player=interaction.player, status=Case.Status.OPEN).first()


def _take_reason(interaction: Interaction, match: Match, reason: str) -> Screen:
    if case := _open_case(interaction, match):
        return note_taken(disputes.add_note(case.pk, interaction.player, reason))
    disputes.check_may_dispute(match, interaction.player, interaction.admin)
    moment = steps.moment_in(match, reason)
    case = disputes.open_case(
        match.pk,
        interaction.player,
        moment,
        Complaint.OTHER,
        interaction.group,
        interaction.topic,
        interaction.admin,
    )
    return receipt(disputes.add_note(case.pk, interaction.player, reason))


@_worded()
def tap(interaction: Interaction) -> None:
    """The result's button is `dispute:MATCH`, and the rest `dispute:MATCH:PLAYER:STEP...`."""
    from_result = len(interaction.words) == 1
    if not from_result and interaction.number(1) != interaction.player.pk:
        raise UserError(gettext("These buttons are someone else's. Send /dispute for your own."))
    match = _in_reach(interaction).filter(pk=interaction.number(0)).first()
    if match is None:
        raise Refused(Why.OLD_BUTTON)
    with interaction.chat_language():
        if from_result:
            interaction.reply(_first_step(interaction, match))
        else:
            interaction.show(_next_step(interaction, match))


def _first_step(interaction: Interaction, match: Match, upto: int | None = None) -> Screen:
    disputes.check_may_dispute(match, interaction.player, interaction.admin)
    others = disputes.disputable(interaction.player, interaction.group, interaction.admin).exclude(
        pk=match.pk
    )
    return steps.pick_moment(match, interaction.player, upto, others.exists())


def _next_step(interaction: Interaction, match: Match) -> Screen:
    step = interaction.word(2)
    if step == "page":
        return _first_step(
            interaction, match, interaction.number(3) if interaction.word(3) else None
        )
    if step == "why" and interaction.word(4) in Complaint.values:
        moment, complaint = interaction.number(3) or None, Complaint(interaction.word(4))
        case = disputes.open_case(
            match.pk,
            interaction.player,
            moment,
            complaint,
            interaction.group,
            interaction.topic,
            interaction.admin,
        )
        return receipt(case)
    if step == "at":
        disputes.check_may_dispute(match, interaction.player, interaction.admin)
        return steps.pick_complaint(match, interaction.player, interaction.number(3))
    if step == "matches" and (own := _disputable(interaction)):
        return steps.pick_match(own, interaction.player)
    if step == "stop":
        # A late tap must not wipe out the receipt of a case that was opened.
        if interaction.word(3) != "list":
            disputes.refuse_if_open(match, interaction.player)
        return steps.dropped()
    raise Refused(Why.OLD_BUTTON)


@_worded()
def take_note(interaction: Interaction) -> bool:
    """True if this reply to the bot was a note. Others may talk under a receipt unanswered."""
    case_id = case_of_receipt((interaction.replied and interaction.replied.text) or "")
    own = Case.objects.filter(player__telegram_id=interaction.user.id)
    if case_id is None or not own.filter(pk=case_id).exists():
        return False
    if not interaction.text.strip():
        raise UserError(gettext("A note has to be plain text. Please write it in words."))
    interaction.reply(note_taken(disputes.add_note(case_id, interaction.player, interaction.text)))
    return True


def proof(interaction: Interaction) -> None:
    """/proof: the match named or replied to, else the last to finish."""
    over = _in_reach(interaction).filter(finished()).order_by("-ended_at")
    match = _named(interaction) or over.filter(topic=interaction.topic).first() or over.first()
    if match is None or match.status != Status.FINISHED:
        raise UserError(gettext("A record reveals the secret, so only a finished match has one."))
    interaction.reply(proof_screen(match, interaction.chat_id))


def link_account(interaction: Interaction, code: str) -> None:
    """`/start staff_<code>` in a private chat."""
    member = staff_links.link(code, interaction.player)
    if member is None:
        raise UserError(gettext("That code is wrong, used or too old. Get a new one on the site."))
    linked = gettext("You are linked as %(member)s. I will tell you here of new cases.")
    interaction.tell(linked % {"member": member})


def _disputable(interaction: Interaction) -> list[Match]:
    return list(
        disputes.disputable(interaction.player, interaction.group, interaction.admin)[
            :MATCHES_OFFERED
        ]
    )


def _in_reach(interaction: Interaction) -> QuerySet[Match]:
    """A group's own matches or, in private, the player's. Numbers and buttons can be forged."""
    if interaction.private:
        return Match.objects.filter(seats__player=interaction.player)
    return Match.objects.filter(group__chat_id=interaction.chat_id)


def _named(interaction: Interaction) -> Match | None:
    """The match whose number follows the command, or whose message it replies to."""
    if not interaction.words:
        return _in_reach(interaction).filter(pk=_quoted(interaction)).first()
    interaction.words = [interaction.words[0].removeprefix("#")]
    try:
        return _in_reach(interaction).get(pk=interaction.number(0))
    except (Refused, Match.DoesNotExist):
        hint = gettext("I know no match of that number here. Send /%(command)s alone for the last.")
        raise UserError(hint % {"command": interaction.verb}) from None


def _quoted(interaction: Interaction) -> int:
    if interaction.replied is None:
        return 0
    # A result is no longer among the tracked messages, but its Rematch button names the match.
    for row in (
        interaction.replied.reply_markup.inline_keyboard if interaction.replied.reply_markup else ()
    ):
        for each in row:
            verb, _, number = str(each.callback_data).partition(":")
            if verb in ("rematch", "again") and number.isdecimal() and len(number) < 18:
                return int(number)
    tracked_messages = TrackedMessage.objects.filter(
        chat_id=interaction.chat_id, message_id=interaction.replied.message_id
    )
    return tracked_messages.values_list("match", flat=True).first() or 0


def proof_screen(match: Match, chat_id: int) -> Screen:
    if not records.may_go_to(match, chat_id):
        why = gettext(
            "I cannot send the record of <b>%(match)s</b>. It is an older match, whose chance was "
            "drawn with a number that holds a player's Telegram id."
        )
        return Screen(fill(why, match=match), replay_buttons(match))
    name = records.file_name(match)
    about = gettext(
        "🧾 The record of <b>%(match)s</b>, with its secret and every move. "
        "Anyone can check it: <code>dragonbowl verify %(file)s</code>"
    )
    commitment = fill(gettext("🔒 Commitment: <code>%(hash)s</code>"), hash=match.commitment)
    return Screen(
        paragraphs(fill(about, match=match, file=name), commitment),
        replay_buttons(match),
        document=Document(name, dumps(records.record_of(match)).encode()),
    )
