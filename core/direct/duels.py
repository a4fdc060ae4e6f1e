"""Starting a direct duel."""

import secrets

from django.db import transaction

from core.games.chance import SECRET_BYTES, commitment
from core.matches import lobby, opening
from core.models import Group, Match, Notice, NoticeKind, Player
from core.moderation.bans import refuse_if_banned
from core.policies.registry import POLICIES
from core.policies.terms import Terms
from core.rates import current
from core.refusals import Refused, Why


def games() -> list[str]:
    """Those that can be played this way."""
    return [name for name, each in POLICIES.items() if each.rated and each.engine.max_seats == 2]


def chatless_group() -> Group:
    return Group.objects.get_or_create(chatless=True)[0]


@transaction.atomic
def start_duel(
    first: Player,
    second: Player,
    terms: Terms,
    group: Group | None = None,
    lucks: tuple[str, str] = ("", ""),
    bars: bool = True,
) -> Match:
    """Starts at once, from any process. `group` moderates it, and its chat is sent nothing.

    The caller answers for their having agreed to it, and for how many duels they play at a time.
    Without `bars`, the group's admins cannot keep either from it.
    """
    if first == second:
        raise Refused(Why.CHALLENGE_TO_SELF)
    group = group or chatless_group()
    require_able(group, first, second, bars=bars)
    match = create_lobby(group, first, lucks[0], terms)
    return begin(match, second, lucks[1])


def require_able(group: Group, *players: Player, bars: bool = True) -> None:
    """Forgetting and banning take the same locks, so each sees the seat or has come first."""
    locked = Player.objects.select_for_update(no_key=True).order_by("pk")
    for player in locked.filter(pk__in=[each.pk for each in players]):
        if player.telegram_id is None:
            raise Refused(Why.JUST_FORGOTTEN, player=player)
        if player.forget_requested_at:
            raise Refused(Why.BEING_FORGOTTEN, player=player)
        try:
            refuse_if_banned(player.telegram_id, group, bars)
        except Refused as ban:
            raise Refused(ban.why, player=player, **ban.facts) from None


def create_lobby(group: Group, opener: Player, luck: str, terms: Terms) -> Match:
    if terms.game not in games():
        raise Refused(Why.OLD_BUTTON)
    version = current.in_force(group)
    secret = secrets.token_bytes(SECRET_BYTES)
    match = Match.objects.create(
        direct=True,
        group=group,
        game=terms.game,
        opener=opener,
        challenged=terms.challenged,
        previous=terms.previous,
        rate_version=version,
        rules=POLICIES[terms.game].settings(version, current.default_rate(group, version), terms),
        clock=opening.clock_for(group, terms),
        secret=secret.hex(),
        commitment=commitment(secret),
    )
    lobby.add_seat(match, opener, luck)
    return match


def begin(match: Match, second: Player, luck: str) -> Match:
    """The lobby is locked, and both have passed `require_able`."""
    lobby.add_seat(match, second, luck)
    ask_for_messages(match)
    return lobby.go(match.pk, match.opener.telegram_id or 0)


def ask_for_messages(match: Match) -> None:
    Notice.objects.create(kind=NoticeKind.DIRECT, group_id=match.group_id, match=match)
