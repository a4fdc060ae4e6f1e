"""Cases, as players and moderators see them in chat."""

import re

from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from bot.features.disputes.corrections import rerating_line
from bot.features.disputes.steps import moment_name
from bot.ui.screen import Button, Screen
from bot.ui.text import fill, joined, mention, name_of, paragraphs, tagged
from core.games.registry import policy_of
from core.models import Case, Decision, Notice, NoticeKind, Player, Sanction, Seat
from core.moderation.disputes import NoCase
from core.numbers import signed
from core.refusals import Refused

# A receipt begins so in every language, which is how a reply to it finds its case.
_RECEIPT = re.compile(r"📝 #([0-9]{1,17}) ")


def case_of_receipt(text: str) -> int | None:
    found = _RECEIPT.match(text)
    return int(found[1]) if found else None


def _marked(case: Case, text: str) -> str:
    return joined([f"📝 #{case.pk}", text], " · ")


def _about(case: Case) -> str:
    moment = moment_name(case.match, case.moment)
    return joined([case.match, moment, case.get_complaint_display()], " · ")


def receipt(case: Case) -> Screen:
    assert case.player, "only a player gets a receipt"
    title = tagged("b", gettext("Case %(case)d is open") % {"case": case.pk})
    next_step = gettext(
        "%(name)s, reply to this message to add a note. A moderator's decision will come here."
    )
    noted = gettext("Your words are added as a note.") if case.note else ""
    heading = joined([_marked(case, title), _about(case), noted])
    return Screen(
        paragraphs(heading, fill(next_step, name=mention(case.player, case.match.seated)))
    )


def note_taken(case: Case) -> Screen:
    return Screen(_marked(case, gettext("Your note is added.")))


def no_case_text(refusal: Refused) -> str:
    return {
        NoCase.ALREADY_OPEN: gettext("Your case %(case)d about this match is still open."),
        NoCase.CASE_CLOSED: gettext("Case %(case)d is decided, so it takes no more notes."),
        NoCase.NO_SUCH_MOMENT: gettext("This match has no such round or turn."),
        NoCase.NOT_A_PLAYER: gettext(
            "Only those who played in a match, and the group's admins, can dispute it."
        ),
        NoCase.NOT_YOUR_CASE: gettext("That case is someone else's."),
        NoCase.NOTE_TOO_LONG: gettext(
            "That was not added: a case holds %(length)d characters of notes in all."
        ),
        NoCase.NOTHING_TO_DISPUTE: gettext(
            "You have no match to dispute here. "
            "It must be under way, or have ended in the last %(days)d days."
        ),
        NoCase.TOO_LATE: gettext("A match can be disputed for %(days)d days after its end."),
        NoCase.TOO_MANY_CASES: gettext(
            "You have opened %(cases)d cases in a day, which is the limit. Try again tomorrow."
        ),
    }[NoCase(refusal.why)] % refusal.facts


def case_notice(notice: Notice) -> Screen:
    """Words a CASE_OPENED or CASE_DECIDED notice. The right language is active."""
    case = Case.objects.select_related("match", "group", "player").get(pk=notice.facts["case"])
    return _alert(case) if notice.kind == NoticeKind.CASE_OPENED else _decision(case, notice)


def _alert(case: Case) -> Screen:
    news = fill(
        gettext("⚖️ <b>New case %(case)d</b> from %(name)s in %(group)s"),
        case=case.pk,
        name=name_of(case.player or case.raised_by, among=case.match.seated),
        group=name_of(str(case.group)),
    )
    page = settings.PUBLIC_URL + reverse("admin:core_case_change", args=[case.pk])
    link = [[Button(gettext("Open the case"), url=page)]] if settings.PUBLIC_URL else []
    return Screen(joined([news, _about(case)]), link)


def _decision(case: Case, notice: Notice) -> Screen:
    title = fill(gettext("⚖️ <b>Case %(case)d is decided</b>"), case=case.pk)
    # The group does not learn who complained in private.
    seats = case.match.seated
    raised_here = notice.group_id == case.raised_in_id
    complainant = mention(case.player, seats) if case.player and raised_here else ""
    refunds = notice.facts["points"]
    players = Player.objects.in_bulk(pk for pk, _ in refunds)
    moved = ", ".join(
        f"{name_of(players[pk], among=seats)} {signed(points)}" for pk, points in refunds
    )
    effects = [
        _outcome(case),
        moved and gettext("Points put back: %(points)s") % {"points": moved},
        rerating_line([case.match_id]) if case.decision == Decision.VOID else "",
        *(_sanction(each, seats) for each in case.sanctions.select_related("player", "group")),
        tagged("blockquote", case.reason),
    ]
    heading = joined([title, joined([complainant, case.match], " · ")])
    return Screen(paragraphs(heading, joined(effects)))


def _outcome(case: Case) -> str:
    if case.decision == Decision.DISMISS:
        return gettext("The case is dismissed.")
    if case.decision == Decision.REVERSE:
        return gettext("Round %(number)d is reversed.") % {"number": case.reversed_round}
    if policy_of(case.match.game).rated:
        return gettext("The match is void: it counts for no points and no rating.")
    return gettext("The match is void: it counts for no points.")


def _sanction(sanction: Sanction, seats: list[Seat]) -> str:
    name = mention(sanction.player, seats)
    if sanction.kind == Sanction.Kind.WARNING:
        return fill(gettext("⚠️ %(name)s is warned."), name=name)
    template = {
        (True, True): gettext("🚫 %(name)s is banned from playing in %(group)s until %(until)s."),
        (True, False): gettext("🚫 %(name)s is banned from playing in %(group)s for good."),
        (False, True): gettext("🚫 %(name)s is banned from playing in any group until %(until)s."),
        (False, False): gettext("🚫 %(name)s is banned from playing in any group for good."),
    }[bool(sanction.group), bool(sanction.until)]
    return fill(
        template,
        name=name,
        group=name_of(str(sanction.group)),
        until=sanction.until and f"{timezone.localtime(sanction.until):%Y-%m-%d %H:%M %Z}",
    )
