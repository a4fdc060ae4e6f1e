"""Links that a player sends to any chat. No match exists until someone follows one."""

from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from core.finding import offers, signed_tokens
from core.finding.signed_tokens import Purpose, Signed
from core.games.policy import Terms
from core.matches import admission, deadlines, direct_duels, opening
from core.matches.admission import Way
from core.models import Match, Offer, Player
from core.refusals import Refused, Why

BY_THE_DAY = 24 * 3600
INVITATION_WORKS_FOR = deadlines.LONGEST_WAIT
CHALLENGE_WORKS_FOR = timedelta(days=30)
# By one player to another, and not taken up. A stranger cannot be avoided before a duel.
CHALLENGES_A_DAY = 3


def terms_for(by_the_day: bool) -> Terms:
    return Terms(direct_duels.games()[0], quick=True, clock=BY_THE_DAY if by_the_day else None)


def draft(player: Player, by_the_day: bool) -> Match:
    """The lobby that their invitation would be, not saved."""
    group, terms = direct_duels.chatless_group(), terms_for(by_the_day)
    rules, clock = direct_duels.rules_for(terms), opening.clock_for(group, terms)
    return Match(direct=True, group=group, game=terms.game, opener=player, rules=rules, clock=clock)


def invitations(player: Player, luck: int) -> list[tuple[Match, str]]:
    """A draft and a token for each that they may send. Refused if there is none."""
    offers.require_room(player)
    allowed, refused = [], None
    for purpose in (Purpose.INVITATION_NOW, Purpose.INVITATION_BY_THE_DAY):
        lobby = draft(player, purpose is Purpose.INVITATION_BY_THE_DAY)
        if not (refused := admission.refusal(lobby, player, Way.OPENING)):
            allowed.append((lobby, signed_tokens.sign(player.pk, purpose, luck)))
    if refused and not allowed:
        raise refused
    return allowed


@transaction.atomic
def open_invitation(token: str, friend: Player) -> None:
    """The first to follow such a link makes its lobby, which then takes the token as any other."""
    signed = signed_tokens.read(token)
    if not signed or signed.purpose is Purpose.CHALLENGE:
        return
    group = offers.lock()
    if Offer.objects.filter(token=token).exists():
        return
    sender = _sender(signed, INVITATION_WORKS_FOR, friend)
    terms = terms_for(signed.purpose is Purpose.INVITATION_BY_THE_DAY)
    try:
        match = offers.put_out(Offer.Kind.INVITATION, group, sender, str(signed.luck), terms)
    except Refused:
        raise Refused(Why.OPPONENT_UNAVAILABLE) from None
    # Someone who could not accept leaves no lobby behind.
    if refused := admission.refusal(match, friend, Way.JOINING):
        raise refused
    # The sender was last there when they sent it.
    Offer.objects.filter(match=match).update(token=token, ready_at=signed.at)


def challenge_token(player: Player) -> str:
    """Anyone who has it may ask them for a duel."""
    if refused := admission.refusal(draft(player, True), player, Way.JOINING):
        raise refused
    return signed_tokens.sign(player.pk, Purpose.CHALLENGE)


def challenged_by(token: str, challenger: Player) -> Player:
    signed = signed_tokens.read(token)
    if not signed or signed.purpose is not Purpose.CHALLENGE:
        raise Refused(Why.OFFER_GONE)
    return _sender(signed, CHALLENGE_WORKS_FOR, challenger)


@transaction.atomic
def challenge(token: str, challenger: Player, luck: str, by_the_day: bool) -> Match:
    group, rival = offers.lock(), challenged_by(token, challenger)
    theirs = {"offer__kind": Offer.Kind.CHALLENGE, "challenged": rival}
    if waiting := offers.standing().filter(opener=challenger, **theirs).first():
        return waiting
    lately = Match.objects.filter(
        opener__in=challenger.selves, opened_at__gt=timezone.now() - timedelta(days=1), **theirs
    )
    if lately.filter(started_at=None).count() >= CHALLENGES_A_DAY:
        raise Refused(Why.OPPONENT_UNAVAILABLE)
    terms = replace(terms_for(by_the_day), challenged=rival)
    return offers.put_out(Offer.Kind.CHALLENGE, group, challenger, luck, terms)


def _sender(signed: Signed, works_for: timedelta, reader: Player) -> Player:
    """Someone who was forgotten comes back as a new player, so their old links stay dead."""
    sender = Player.objects.filter(pk=signed.player_id).exclude(telegram_id=None).first()
    if sender is None or timezone.now() - signed.at > works_for:
        raise Refused(Why.OFFER_GONE)
    if sender == reader:
        raise Refused(Why.OWN_INVITATION)
    offers.require_willing(reader, sender)
    return sender
