"""A search, an invitation or a request for a rematch, open or closed."""

from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import urlencode

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.ui.scene import Scene, commitment_line, heading
from bot.ui.screen import Button, Holds, Screen, button, rows, start_link
from bot.ui.table_buttons import with_terms
from bot.ui.text import fill, joined, name_of, paragraphs
from core.finding import search
from core.games.policy import Terms
from core.matches import deadlines
from core.matches.finish import DECLINED, EMPTIED, EXPIRED
from core.models import Match, Offer, Player, Status
from core.numbers import duration
from core.people import namesakes

# What the payloads of /start links begin with.
FIND_LINK, INVITE_LINK = "find", "invite"
SLOW_CLOCK = 12 * 3600
AVOIDED_LISTED = 20


def offer_screen(scene: Scene) -> Screen:
    """`scene.seat` is 1 for the player who is asked to a rematch."""
    match = scene.match
    if match.status == Status.CLOSED:
        screen = _closed(match)
    elif match.offer.kind == Offer.Kind.SEARCH:
        screen = _searching(match)
    elif match.offer.kind == Offer.Kind.INVITATION:
        screen = _inviting(match, scene.bot_name)
    else:
        screen = _asked_again(match) if scene.seat else _asking_again(match)
    text = paragraphs(heading(match), screen.text)
    return Screen(text, screen.buttons, FRONTENDS[match.game].cover())


def _searching(match: Match) -> Screen:
    terms = search.terms_of(match)
    looking = gettext(
        "🔎 Looking for an opponent on these terms, for up to %(time)s: near your rating of "
        "%(rating)d first, then wider. They will see only your first name."
    )
    secret = gettext("🔒 Commitment, if your opponent asks after you: <code>%(hash)s</code>")
    text = paragraphs(
        fill(looking, time=_lifetime(match), rating=match.opener.rating),
        fill(secret, hash=match.commitment),
    )
    meanwhile = with_terms(gettext("🤖 Play the computer meanwhile"), "open", terms)
    return Screen(text, [_other_terms(terms), [meanwhile], [_call_off(match)]])


def _other_terms(terms: Terms) -> list[Button]:
    length = gettext("Try a full game") if terms.quick else gettext("Try a quick game")
    slow = terms.clock != SLOW_CLOCK
    clock = gettext("Try a slow clock") if slow else gettext("Try a fast clock")
    return [
        with_terms(length, "find", replace(terms, quick=not terms.quick)),
        with_terms(clock, "find", replace(terms, clock=SLOW_CLOCK if slow else None)),
    ]


def _inviting(match: Match, bot_name: str) -> Screen:
    link = start_link(bot_name, f"{INVITE_LINK}_{match.offer.token}")
    how = gettext("Send this link to a friend. It works once, within %(time)s.")
    share = Button(gettext("📨 Send it"), url=f"https://t.me/share/url?{urlencode({'url': link})}")
    text = paragraphs(joined([fill(how, time=_lifetime(match)), link]), commitment_line(match))
    return Screen(text, [[share], [_call_off(match)]])


def invited_screen(match: Match) -> Screen:
    """For the friend who follows the link."""
    asks = gettext(
        "%(name)s (rating %(rating)d) invites you. You will see each other's first names."
    )
    invites = fill(asks, name=name_of(match.opener.first_name), rating=match.opener.rating)
    text = paragraphs(heading(match), invites, commitment_line(match))
    return Screen(text, [[_accept(match)]], holds=Holds(match.pk, last_turn=0))


def _asking_again(match: Match) -> Screen:
    assert match.challenged, "a rematch is with someone"
    asked = gettext("%(name)s has %(time)s to accept a rematch.")
    text = fill(asked, name=name_of(match.challenged.first_name), time=_lifetime(match))
    return Screen(paragraphs(text, commitment_line(match)), [[_call_off(match)]])


def _asked_again(match: Match) -> Screen:
    text = fill(gettext("%(name)s asks for a rematch."), name=name_of(match.opener.first_name))
    decline = button(gettext("✖️ Decline"), "leave", match.pk)
    return Screen(paragraphs(text, commitment_line(match)), [[_accept(match), decline]])


def _closed(match: Match) -> Screen:
    if match.reason == search.PAIRED:
        return Screen(gettext("✅ Opponent found."))
    searched = match.offer.kind == Offer.Kind.SEARCH
    reasons = {
        EXPIRED: gettext("⌛ No opponent was found in time.")
        if searched
        else gettext("⌛ This was not accepted in time."),
        DECLINED: gettext("🚪 The rematch was declined."),
        EMPTIED: gettext("🚪 This was called off."),
    }
    if match.reason not in reasons:
        return Screen(gettext("⌛ This no longer applies."))
    verb = "invite" if match.offer.kind == Offer.Kind.INVITATION else "find"
    label = gettext("🔗 Invite a friend") if verb == "invite" else gettext("🔎 Find an opponent")
    return Screen(reasons[match.reason], [[with_terms(label, verb, search.terms_of(match))]])


def _lifetime(match: Match) -> str:
    return duration(int(deadlines.lobby_lifetime(match).total_seconds()))


def _accept(match: Match) -> Button:
    # Only in the private chat of someone who may accept.
    return button(gettext("⚔️ Accept"), "accept", match.offer.token)


def _call_off(match: Match) -> Button:
    return button(gettext("✖️ Call off"), "leave", match.pk)


def elsewhere_screen(bot_name: str) -> Screen:
    text = fill(gettext("Opponents from anywhere are found in private chat with me."))
    link = Button(gettext("🔎 Find an opponent"), url=start_link(bot_name, FIND_LINK))
    return Screen(text, [[link]])


def choice_screen(game: str) -> Screen:
    choices = {
        gettext("Full game"): Terms(game),
        gettext("Quick game"): Terms(game, quick=True),
        gettext("Slow game, %(time)s a turn") % {"time": duration(SLOW_CLOCK)}: Terms(
            game, clock=SLOW_CLOCK
        ),
    }
    text = fill(gettext("Which duel shall I find an opponent for? It is rated, for no points."))
    return Screen(text, [[with_terms(label, "find", terms)] for label, terms in choices.items()])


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
