"""Starting a direct duel."""

from django.db import transaction

from core.games.policy import Terms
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
    secret, commitment = opening.new_secret()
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
        secret=secret,
        commitment=commitment,
    )
    add_seat(match, opener, luck)
    return match


def begin(match: Match, second: Player, luck: str, way: Way = Way.JOINING) -> Match:
    """The lobby is locked. A stranger does not learn why its opener cannot play."""
    admission.require(match, second, way)
    if admission.refusal(match, match.opener, way):
        raise Refused(Why.OPPONENT_UNAVAILABLE)
    add_seat(match, second, luck)
    ask_for_messages(match)
    lobby.start(match)
    return match


def ask_for_messages(match: Match) -> None:
    Notice.objects.create(kind=NoticeKind.DIRECT, group_id=match.group_id, match=match)
