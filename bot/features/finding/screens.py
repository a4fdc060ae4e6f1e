"""A search, a challenge or a request for a rematch, open or closed."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext

from bot.features.finding.invitation_screens import (
    accept_button,
    call_off_button,
    invitation_screen,
    lifetime,
)
from bot.games.registry import FRONTENDS
from bot.ui.scene import Scene, commitment_line, heading
from bot.ui.screen import Button, Screen, button, rows, start_link
from bot.ui.table_buttons import with_terms
from bot.ui.text import fill, name_of, paragraphs
from core.finding import search
from core.games.policy import Terms
from core.matches.finish import DECLINED, EMPTIED, EXPIRED
from core.models import Match, Offer, Player, Status
from core.numbers import duration
from core.people import namesakes

# What the payload of its /start link begins with.
FIND_LINK = "find"
SLOW_CLOCK = 12 * 3600
AVOIDED_LISTED = 20


def offer_screen(scene: Scene) -> Screen:
    """`scene.seat` is 1 for the player who is asked to a rematch."""
    match = scene.match
    if match.offer.kind == Offer.Kind.INVITATION:
        screen = invitation_screen(scene)
    elif match.status == Status.CLOSED:
        screen = _closed(match)
    elif match.offer.kind == Offer.Kind.SEARCH:
        screen = _searching(match)
    else:
        screen = _asked_again(match) if scene.seat else _asking_again(match)
    text = paragraphs(heading(match), screen.text)
    return Screen(text, screen.buttons, FRONTENDS[match.game].cover())


def _searching(match: Match) -> Screen:
    terms, waiting = search.terms_of(match), search.waiting_terms(match.opener)
    looking = gettext(
        "🔎 Looking for an opponent on these terms, for up to %(time)s: near your rating of "
        "%(rating)d first, then wider. They will see only your first name."
    )
    holds = gettext("It holds only if your opponent starts looking after you did.")
    text = paragraphs(
        fill(looking, time=lifetime(match), rating=match.opener.rating),
        _others_wait(waiting),
        commitment_line(match, holds),
    )
    meanwhile = with_terms(gettext("🤖 Play the computer meanwhile"), "open", terms)
    others = _waiting_buttons(waiting) or [_other_terms(terms)]
    return Screen(text, [*others, [meanwhile], [call_off_button(match)]])


def _others_wait(waiting: Sequence[Terms]) -> str:
    return gettext("⚔️ Someone is waiting. Tap their terms to play.") if waiting else ""


def _waiting_buttons(waiting: Sequence[Terms]) -> list[list[Button]]:
    """Each only asks for the same terms, so it names no one and cannot go stale."""

    def label(terms: Terms) -> str:
        length = gettext("Quick game") if terms.quick else gettext("Full game")
        classic = gettext("classic") if terms.classic else ""
        return " · ".join(filter(None, [f"⚔️ {length}", classic, f"⏱ {duration(terms.clock or 0)}"]))

    return [[with_terms(label(terms), "find", terms)] for terms in waiting]


def _other_terms(terms: Terms) -> list[Button]:
    length = gettext("Try a full game") if terms.quick else gettext("Try a quick game")
    slow = terms.clock != SLOW_CLOCK
    clock = gettext("Try a slow clock") if slow else gettext("Try a fast clock")
    return [
        with_terms(length, "find", replace(terms, quick=not terms.quick)),
        with_terms(clock, "find", replace(terms, clock=SLOW_CLOCK if slow else None)),
    ]


def _asking_again(match: Match) -> Screen:
    assert match.challenged, "a rematch is with someone"
    asked = gettext("%(name)s has %(time)s to accept a rematch.")
    if match.offer.kind == Offer.Kind.CHALLENGE:
        asked = gettext("%(name)s has %(time)s to accept your challenge.")
    text = fill(asked, name=name_of(match.challenged.first_name), time=lifetime(match))
    return Screen(paragraphs(text, commitment_line(match)), [[call_off_button(match)]])


def _asked_again(match: Match) -> Screen:
    asks = gettext("%(name)s asks for a rematch.")
    if match.offer.kind == Offer.Kind.CHALLENGE:
        asks = gettext("%(name)s saw your result, and challenges you.")
    text = fill(asks, name=name_of(match.opener.first_name))
    decline = button(gettext("✖️ Decline"), "leave", match.pk)
    return Screen(paragraphs(text, commitment_line(match)), [[accept_button(match), decline]])


def _closed(match: Match) -> Screen:
    if match.reason == search.PAIRED:
        return Screen(gettext("✅ Opponent found."))
    searched = match.offer.kind == Offer.Kind.SEARCH
    reasons = {
        EXPIRED: gettext("⌛ No opponent was found in time.")
        if searched
        else gettext("⌛ This was not accepted in time."),
        DECLINED: gettext("🚪 The challenge was declined.")
        if match.offer.kind == Offer.Kind.CHALLENGE
        else gettext("🚪 The rematch was declined."),
        EMPTIED: gettext("🚪 This was called off."),
    }
    if match.reason not in reasons:
        return Screen(gettext("⌛ This no longer applies."))
    again = with_terms(gettext("🔎 Find an opponent"), "find", search.terms_of(match))
    return Screen(reasons[match.reason], [[again]])


def elsewhere_screen(bot_name: str) -> Screen:
    text = fill(gettext("Opponents from anywhere are found in private chat with me."))
    link = Button(gettext("🔎 Find an opponent"), url=start_link(bot_name, FIND_LINK))
    return Screen(text, [[link]])


def choice_screen(game: str, waiting: Sequence[Terms]) -> Screen:
    choices = {
        gettext("Quick game"): Terms(game, quick=True),
        gettext("Full game"): Terms(game),
        gettext("Slow game, %(time)s a turn") % {"time": duration(SLOW_CLOCK)}: Terms(
            game, quick=True, clock=SLOW_CLOCK
        ),
    }
    text = fill(gettext("Which duel shall I find an opponent for? It is rated, for no points."))
    usual = [[with_terms(label, "find", terms)] for label, terms in choices.items()]
    return Screen(paragraphs(text, _others_wait(waiting)), [*_waiting_buttons(waiting), *usual])


def avoided_screen(avoided: Sequence[Player]) -> Screen:
    if not avoided:
        how = gettext("You avoid no one. To avoid an opponent, tap Avoid under your duel's result.")
        return Screen(fill(how))
    listed = avoided[:AVOIDED_LISTED]
    marks = namesakes.marks(listed, lambda name: name.split()[0])
    names = [
        # A forgotten player's name has their number in it.
        button(f"↩️ {name_of(each.first_name, 16)}{mark if each.name else ''}", "unavoid", each.pk)
        for each, mark in zip(listed, marks, strict=True)
    ]
    text = gettext(
        "🚫 You will not meet these players by /find, invitation or rematch, and I do not tell "
        "them. Tap a name to take that back. /avoid shows this list."
    )
    return Screen(fill(text), rows(names, 2))
