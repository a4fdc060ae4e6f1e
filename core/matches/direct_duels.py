"""Starting a direct duel."""

from dataclasses import replace

from django.db import transaction

from core.games.policy import Terms
from core.games.protocol import Json
from core.games.registry import POLICIES
from core.matches import admission, lobby, opening
from core.matches.admission import Way
from core.matches.lobby import add_seat
from core.models import Group, Match, Notice, NoticeKind, Player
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
) -> Match:
    """Starts at once, from any process. `group` moderates it, and its chat is sent nothing.

    The caller answers for their having agreed to it, as by entering a tournament.
    """
    if first == second:
        raise Refused(Why.CHALLENGE_TO_SELF)
    match = create_lobby(group or chatless_group(), first, lucks[0], terms)
    return begin(match, second, lucks[1], Way.PAIRED)


def create_lobby(group: Group, opener: Player, luck: str, terms: Terms) -> Match:
    if terms.game not in games():
        raise Refused(Why.OLD_BUTTON)
    version = current.in_force(group)
    match = opening.create_match(group, opener, replace(terms, rate=None), version, direct=True)
    add_seat(match, opener, luck)
    return match


def rules_for(terms: Terms) -> Json:
    """What a search or an invitation on these terms would be played by."""
    group = chatless_group()
    version = current.in_force(group)
    return POLICIES[terms.game].settings(version, current.default_rate(group, version), terms)


def begin(
    match: Match, second: Player, luck: str, way: Way = Way.JOINING, asker: Player | None = None
) -> Match:
    """The lobby is locked."""
    require_both(match, second, way, asker)
    add_seat(match, second, luck)
    ask_for_messages(match)
    lobby.start(match)
    return match


def require_both(
    match: Match, second: Player, way: Way = Way.JOINING, asker: Player | None = None
) -> None:
    """The `asker`, as a rule the second, does not learn why the other cannot play."""
    admission.lock_players(match, second)
    own, other = (match.opener, second) if asker == match.opener else (second, match.opener)
    if refused := admission.refusal(match, own, way):
        raise refused
    if admission.refusal(match, other, way):
        raise Refused(Why.OPPONENT_UNAVAILABLE)


def ask_for_messages(match: Match) -> None:
    Notice.objects.create(kind=NoticeKind.DIRECT, group_id=match.group_id, match=match)
