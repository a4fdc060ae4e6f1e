"""What is kept about a player."""

from django.utils.translation import gettext

from bot.features.help.screens import worthless_line
from bot.ui.screen import Screen, button
from bot.ui.text import fill, joined, name_of, paragraphs
from core.accounts import cooling_off, membership, sightings
from core.models import Notice, Player
from core.privacy.erasure import Waits

# Of matches, and of cases.
MOST_LISTED = 10


def privacy_screen() -> Screen:
    kept = gettext(
        "<b>What I keep</b>\n"
        "Your Telegram id, name and language; your matches, moves, lucky words, points and "
        "rating; your disputes and their notes; and any warning or ban. The staff of this bot can "
        "see them. Anyone with a match's replay link sees its players' names.\n\n"
        "<b>What I do not keep</b>\n"
        "Ordinary chat. A command or tap is stored only until I have dealt with it.\n\n"
        "/forgetme removes your name and Telegram id. Matches, lucky words and points stay, "
        "under no name, so that everyone else's still add up. If you are banned, a keyed hash of "
        "your id stays, so that the ban holds."
    )
    losses = gettext(
        "If your points are below zero in any group when I forget you, I keep a keyed hash of your "
        "id, and nothing with it, for %(days)d days. For those days you can play only for fun."
    )
    besides = gettext(
        "For disputes, I note when a tap of yours in your match was refused, and why. If you are "
        "thrown out of a group, a keyed hash of your id keeps you from its tables "
        "for %(days)d days."
    )
    in_groups = gettext(
        "So that you can be challenged by name, I keep your id and a keyed hash of your username "
        "for %(days)d days after I last saw you in a group, even if you never play. I also keep "
        "the groups in which you asked for /notify. /forgetme removes both. If a group's admins "
        "bar you, a keyed hash of your id stays until they lift the bar."
    )
    boards = gettext(
        "If you use the live board, I note when you last had each of your matches open there. "
        "Anyone with a match's board link can watch it, and sees its players' names."
    )
    finding = gettext(
        "I keep your searches and invitations as I do lobbies, and the players whom you /avoid. "
        "An opponent outside groups sees only your first name and rating. /forgetme calls your "
        "searches and invitations off, and deletes whom you avoid and who avoids you."
    )
    tournaments = gettext(
        "I keep the tournaments that you enter. Anyone with a tournament's link sees its "
        "players' first names."
    )
    named = gettext("If you are challenged or barred before you play, your username is your name.")
    return Screen(
        paragraphs(
            fill(kept),
            fill(finding),
            fill(losses, days=cooling_off.LENGTH.days),
            fill(besides, days=membership.REMEMBERED_FOR.days),
            joined([fill(in_groups, days=sightings.REMEMBERED_FOR.days), named], " "),
            fill(boards),
            fill(tournaments),
            worthless_line(),
        )
    )


def _cooling_off(behind: bool) -> str:
    if behind:
        warning = gettext(
            "⚠️ Your points are below zero in a group, so for %(days)d days afterwards "
            "you can play only for fun."
        )
    else:
        warning = gettext(
            "If your points are below zero in any group by then, for %(days)d days afterwards "
            "you can play only for fun."
        )
    return fill(warning, days=cooling_off.LENGTH.days)


def forget_question(player: Player, behind: bool = False) -> Screen:
    question = gettext(
        "Forget you for good? Your points and rating will no longer be yours, in any group. "
        "This cannot be undone."
    )
    return Screen(
        paragraphs(fill(question), _cooling_off(behind)),
        [
            [button(gettext("Yes, forget me"), "forget", player.pk, "yes")],
            [button(gettext("No, keep everything"), "forget", player.pk, "no")],
        ],
    )


def waiting_screen(player: Player, waits: Waits) -> Screen:
    match_line, case_line = gettext("• %(match)s to end"), gettext("• case %(case)d to be decided")
    lines = [
        *(match_line % {"match": match} for match in waits.matches[:MOST_LISTED]),
        *(case_line % {"case": case.pk} for case in waits.cases[:MOST_LISTED]),
        "• …" * (max(len(waits.matches), len(waits.cases)) > MOST_LISTED),
    ]
    promise = gettext("I will forget you as soon as I can, and say so here.")
    reasons = joined([gettext("I am waiting for:"), *lines]) if any(waits) else ""
    meanwhile = gettext("Until then you cannot sit down at another table.")
    return Screen(
        paragraphs(promise, reasons, meanwhile),
        [[button(gettext("Withdraw my request"), "forget", player.pk, "no")]],
    )


def forgotten_line() -> str:
    return gettext("Done: your name and Telegram id are gone from my records.")


def forgotten_notice(notice: Notice) -> Screen:
    return Screen(joined([name_of(notice.facts.get("name", "")), forgotten_line()], " · "))
