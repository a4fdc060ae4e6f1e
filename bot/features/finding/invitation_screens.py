"""An invitation, as its sender and the friend see it at each step."""

from dataclasses import replace
from datetime import timedelta

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS
from bot.ui.invitations import how_long, invitation_link, invitation_text, pitch
from bot.ui.scene import Scene, commitment_line
from bot.ui.screen import Button, Holds, Screen, button, start_link
from bot.ui.share_links import share_link
from bot.ui.table_buttons import length_button, length_of, with_terms
from bot.ui.text import escaped, fill, joined, name_of, paragraphs, tagged
from core.finding import readiness, search, signed_tokens
from core.finding.links import BY_THE_DAY
from core.games.policy import Terms
from core.matches import deadlines, direct_duels, lobby, opening
from core.matches.finish import DECLINED, EMPTIED, EXPIRED
from core.models import Match, Player, Status
from core.numbers import duration

# Longer than any invitation stands, so that a friend who is late finds it and is led on.
SHOWN_FOR = timedelta(hours=36)


def when_screen(terms: Terms) -> Screen:
    now = opening.clock_for(direct_duels.chatless_group(), terms)
    length = gettext("Quick game") if terms.quick else gettext("Full game")
    takes = how_long(terms.game, direct_duels.rules_for(terms), now)
    text = joined([joined([tagged("b", length), takes], " · "), gettext("When will you play?")])
    clocks = {gettext("⚡ Now"): now, gettext("📅 By the day"): BY_THE_DAY}
    when = [with_terms(label, "invite", replace(terms, clock=at)) for label, at in clocks.items()]
    return Screen(text, [when], holds=Holds(at_most=SHOWN_FOR))


def invited_screen(match: Match, bot_name: str) -> Screen:
    """For the friend who follows the link."""
    frontend, token = FRONTENDS[match.game], match.offer.token
    names = gettext("You will see each other's first names.")
    text = paragraphs(joined([invitation_text(match), names]), commitment_line(match))
    others = [button(gettext("✖️ Decline"), "decline", token)]
    if "learn" in frontend.start_links:
        lesson = start_link(bot_name, f"learn_{token}")
        others.insert(0, Button(gettext("🎓 Learn first"), url=lesson))
    buttons = [[accept_button(match)], others]
    return Screen(text, buttons, frontend.cover(), holds=Holds(at_most=SHOWN_FOR))


def onward_screen(text: str, bot_name: str) -> Screen:
    game = direct_duels.games()[0]
    play = with_terms(gettext("▶️ Play"), "open", Terms(game, quick=True))
    return Screen(escaped(text), [[*FRONTENDS[game].lesson_buttons(bot_name), play]])


def invitation_screen(scene: Scene) -> Screen:
    """`scene.seat` is 1 for a friend who has accepted."""
    match = scene.match
    if match.status == Status.CLOSED:
        return _closed(scene)
    if not (awaited := readiness.awaited(match)):
        return _inviting(match, scene.bot_name)
    leave = button(gettext("🚪 Leave"), "leave", match.pk) if scene.seat else call_off_button(match)
    if awaited == (match.challenged if scene.seat else match.opener):
        return _question(match, awaited, leave)
    return Screen(escaped(waiting_words(awaited)), [[leave]])


def waiting_words(awaited: Player) -> str:
    return gettext(
        "⏳ I have asked %(name)s if they are ready, and will call you. "
        "No clock runs, and leaving costs nothing."
    ) % {"name": name_of(awaited.first_name)}


def declined_notice() -> Screen:
    """The lobby says the same, but an edit makes no sound."""
    return Screen(fill(gettext("🚪 Your invitation was declined.")))


def _question(match: Match, asked: Player, leave: Button) -> Screen:
    other = match.challenged if asked == match.opener else match.opener
    assert other, "no one is asked before a friend has accepted"
    text = fill(
        gettext("⚔️ %(name)s is here to play. Are you ready?"), name=name_of(other.first_name)
    )
    return Screen(text, [[button(gettext("✅ I am ready"), "ready", match.pk)], [leave]])


def _inviting(match: Match, bot_name: str) -> Screen:
    switch = [[length_button(match)]] if lobby.has_length_to_choose(match) else []
    others = [*switch, [call_off_button(match)]]
    if signed_tokens.read(match.offer.token):
        opened = gettext("Someone has opened your invitation. They have %(time)s to accept.")
        text = paragraphs(fill(opened, time=lifetime(match)), commitment_line(match))
        return Screen(text, others)
    link = invitation_link(match, bot_name)
    how = gettext("Send this link to a friend. It works once, within %(time)s.")
    share = share_link(link, " ".join(pitch(match.game, match.rules, match.clock)))
    text = paragraphs(joined([fill(how, time=lifetime(match)), link]), commitment_line(match))
    return Screen(text, [[Button(gettext("📨 Send it"), url=share)], *others])


def _closed(scene: Scene) -> Screen:
    match, friend = scene.match, scene.match.challenged
    if friend:
        left = gettext("🚪 %(name)s stopped waiting.") % {"name": name_of(friend.first_name)}
        late = gettext("⌛ You were not both ready in time. It counts against no one.")
        reasons = {EXPIRED: late, DECLINED: gettext("You left.") if scene.seat else left}
    else:
        late = gettext("⌛ This was not accepted in time.")
        reasons = {EXPIRED: late, DECLINED: gettext("🚪 Your invitation was declined.")}
    reasons[EMPTIED] = gettext("🚪 This was called off.")
    why = reasons.get(match.reason, gettext("⌛ This no longer applies."))
    if scene.seat:
        return onward_screen(why, scene.bot_name)
    again = with_terms(gettext("🔗 Invite a friend"), "invite", search.terms_of(match))
    return Screen(escaped(why), [[again]])


def lifetime(match: Match) -> str:
    return duration(int(deadlines.lobby_lifetime(match).total_seconds()))


def accept_button(match: Match) -> Button:
    # Only in the private chat of someone who may accept. An inviter can switch the length.
    length = length_of(search.terms_of(match).quick)
    return button(gettext("⚔️ Accept"), "accept", match.offer.token, length)


def call_off_button(match: Match) -> Button:
    return button(gettext("✖️ Call off"), "leave", match.pk)
