"""The messages that a player can send to any chat. Anyone may read them, so they mention no one."""

import re
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import get_language, gettext

from bot.games.registry import FRONTENDS
from bot.ui.invitations import INVITE_LINK, how_long, invitation_text, pitch
from bot.ui.scene import Scene, heading
from bot.ui.screen import Button, Screen, start_link
from bot.ui.share_links import has_shareable_result
from bot.ui.text import joined, paragraphs, plain, tagged
from core.finding import links, offers
from core.games.registry import engine_of, policy_of
from core.ledger.points import as_booked
from core.matches.admission import SLOW_CLOCK
from core.models import Match, Offer, Player
from core.numbers import signed
from core.refusals import Refused, Why

# What the payloads of /start links begin with.
INLINE_LINK, CHALLENGE_LINK = "inline", "challenge"

_MATCH_QUERY = re.compile(r"#([1-9][0-9]{0,16})")


class Card(NamedTuple):
    sender_id: int
    language: str
    # What the list of results shows of it.
    title: str
    description: str
    # Its first button is a link that stands for the whole, where only text can be sent.
    screen: Screen
    in_words: str


def match_named(query: str) -> str:
    """The number that a Share button has typed, or nothing."""
    return found[1] if (found := _MATCH_QUERY.fullmatch(query.strip())) else ""


def for_query(player: Player, query: str, luck: int, bot_name: str) -> list[Card]:
    """Their match, if it names one that they may share. Or else their invitations."""
    match = Match.objects.filter(pk=match_named(query) or 0).first()
    if match and _may_share(match, player):
        return [for_match(match, player, bot_name)]
    cards = [_invitation(*each, bot_name) for each in links.invitations(player, luck)]
    # Also keeps the results a list: pictures alone are shown as a gallery, with no titles.
    bare = cards[0]._replace(
        description=gettext("Without the picture"), screen=replace(cards[0].screen, picture=None)
    )
    return [*cards, bare]


def for_match(match: Match, player: Player, bot_name: str) -> Card:
    if not _may_share(match, player):
        raise Refused(Why.OLD_BUTTON if match.seat_of(player.telegram_id or 0) else Why.NOT_SEATED)
    if match.started_at:
        return _result(match, player, bot_name)
    return _invitation(match, match.offer.token, bot_name)


def _may_share(match: Match, player: Player) -> bool:
    if has_shareable_result(match):
        return match.seat_of(player.telegram_id or 0) is not None
    open_to_all = offers.standing().filter(offer__kind=Offer.Kind.INVITATION, challenged=None)
    return open_to_all.filter(pk=match.pk, opener=player).exists()


def _invitation(lobby: Match, token: str, bot_name: str) -> Card:
    frontend = FRONTENDS[lobby.game]
    buttons = [Button(gettext("⚔️ Accept"), url=start_link(bot_name, f"{INVITE_LINK}_{token}"))]
    if "learn" in frontend.start_links:
        lesson = start_link(bot_name, f"learn_{token}")
        buttons.append(Button(gettext("🎓 Learn first"), url=lesson))
    slow = lobby.clock >= SLOW_CLOCK
    return Card(
        lobby.opener.telegram_id or 0,
        get_language() or "",
        gettext("📅 Invite to a duel by the day") if slow else gettext("⚡ Invite to a duel now"),
        how_long(lobby.game, lobby.rules, lobby.clock),
        Screen(invitation_text(lobby), [buttons], frontend.cover()),
        " ".join(pitch(lobby.game, lobby.rules, lobby.clock)),
    )


def _result(match: Match, player: Player, bot_name: str) -> Card:
    """Its picture is the public's, which shows no hand."""
    scene, link = Scene(match, bot_name), f"{CHALLENGE_LINK}_{links.challenge_token(player)}"
    players = _players(scene)
    ending = policy_of(match.game).verdict(match, scene.names)
    text = paragraphs(joined([tagged("b", players), ending]), heading(match))
    challenge = Button(gettext("⚔️ Challenge me"), url=start_link(bot_name, link))
    return Card(
        player.telegram_id or 0,
        get_language() or "",
        gettext("Share this result"),
        plain(players),
        Screen(text, [[challenge]], FRONTENDS[match.game].screen(scene).picture),
        plain(paragraphs(text, challenge.label)),
    )


def _players(scene: Scene) -> str:
    """With their points, at a table whose verdict names no winner."""
    match = scene.match
    if engine_of(match).max_seats == 2:
        return joined(scene.names, " · ")
    points, _ = as_booked(match, [seat.points for seat in match.seated])
    ranked = sorted(zip(scene.names, points, strict=True), key=lambda row: -row[1])
    return joined((f"{name} {signed(won)}" for name, won in ranked), " · ")
