"""What is kept about a player."""

from django.utils.translation import gettext

from bot.ui.screen import Screen, button
from bot.ui.text import fill, joined, paragraphs, worthless_line
from core.models import Notice, Player
from core.people import cooling_off, members
from core.privacy import retention
from core.privacy.erasure import Waits

# Of matches, and of cases.
MOST_LISTED = 10


def privacy_screen() -> Screen:
    kept = gettext(
        "<b>What I keep</b>\n"
        "Your Telegram id, your language, the names that you have played under and a keyed hash "
        "of each username. Your matches, moves, refused taps, lucky words, points and rating; "
        "your searches, invitations, tournaments and disputes; whom you /avoid and where you "
        "asked for /notify; when you last had a live board open; and any warning, ban or bar. "
        "This bot's staff can see them. I keep no ordinary chat, and a command or tap only "
        "until I have dealt with it."
    )
    aids = gettext("Against the computer, I also keep whether you used hints or take-backs.")
    puzzles = gettext(
        "I also keep the puzzles that you have tried, and how you did, until /forgetme deletes "
        "them. A group sees only how many of its members solved the daily one."
    )
    in_groups = gettext(
        "Even if you never play, I keep your id and that hash for %(seen)d days after I last saw "
        "you in a group. If you are challenged or barred before you play, your username is your "
        "name. If you are thrown out, a keyed hash of your id keeps you from that group's tables "
        "for %(thrown_out)d days."
    )
    reviews = gettext("A match's review is kept with it, and for a day who asked for it.")
    seen_by = gettext(
        "<b>What others see</b>\n"
        "Anyone with the link to a match, season or tournament sees its players' names. "
        "An opponent outside groups sees only your first name and rating."
    )
    removed = gettext(
        "<b>What /forgetme does</b>\n"
        "It removes your names, username and id, also from notes and reasons about you. "
        "Matches, lucky words and points stay, under no name, so that everyone else's still add "
        "up. Messages already sent and the operator's backups are beyond its reach."
    )
    stays = gettext(
        "Being forgotten resets no limit. A keyed hash of your id stays with your old record "
        "for %(days)d days. If you come back by then, daily limits, pauses and Avoid go on, and a "
        "dispute can still ban you. The hash stays longer while a ban, a bar or an open case "
        "needs it, and up to %(avoided)d days if someone avoids you."
    )
    return Screen(
        paragraphs(
            joined([fill(kept), aids, fill(reviews)], " "),
            fill(puzzles),
            fill(
                in_groups,
                seen=members.SEEN_KEPT.days,
                thrown_out=members.EXPULSION_KEPT.days,
            ),
            fill(seen_by),
            joined([fill(removed), _old_lucks()], " "),
            fill(stays, days=retention.RECOGNISED_FOR.days, avoided=retention.AVOIDED_FOR.days),
            _cooling_off(behind=False),
            worthless_line(),
        )
    )


def _cooling_off(behind: bool) -> str:
    if behind:
        warning = gettext(
            "⚠️ Your points are below zero in a group or its season, so for %(days)d days "
            "afterwards you can play only for fun."
        )
    else:
        warning = gettext(
            "If your points are below zero in a group or its season when I forget you, "
            "for %(days)d days afterwards you can play only for fun."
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


def forgotten_screen(player: Player) -> Screen:
    done = gettext("Done: your name and Telegram id are gone from my records.")
    in_lucks = player.seats.filter(luck_holds_id=True).exists()
    return Screen(paragraphs(done, _old_lucks() * in_lucks))


def _old_lucks() -> str:
    return gettext(
        "One exception: the luck of a match from before version 0.3.0 may hold your id, and cannot "
        "be changed. Once I have forgotten you, I send that record to no one."
    )


def forgotten_notice(notice: Notice) -> Screen:
    if notice.group_id:
        return Screen(fill(gettext("Done: I have forgotten the player who asked me to.")))
    assert notice.player, "it names who was forgotten"
    return forgotten_screen(notice.player)
