"""Which match a command or a tap is about."""

from collections.abc import Sequence, Sized

from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from bot.models import Prompt, TrackedMessage
from bot.routing.interaction import Interaction
from bot.ui.refusals import UserError
from core.models import Match
from core.models.locks import unlocked_match
from core.models.matches import OPEN
from core.models.venue import with_board, without_board
from core.refusals import Refused, Why

# More would flood the chat.
MOST_AT_ONCE = 3


def tapped(interaction: Interaction) -> int:
    """The match that a button names. Enough for what only its seated players can do."""
    return interaction.touch(interaction.number(0))


def tapped_here(interaction: Interaction) -> Match:
    """The same, for what anyone in its chat can do: button data can be forged elsewhere."""
    match = unlocked_match(tapped(interaction))
    if match and match.group.chat_id == interaction.chat_id:
        return match
    raise Refused(Why.OLD_BUTTON)


def open_here(interaction: Interaction) -> QuerySet[Match]:
    """The chat's lobbies and live matches, newest first; only one if its message is replied to."""
    matches = Match.objects.filter(
        with_board(), group__chat_id=interaction.chat_id, status__in=OPEN
    ).order_by("-pk")
    return only_quoted(interaction, matches)


def own_direct(interaction: Interaction) -> QuerySet[Match]:
    """In private chat, the same for the player's direct duels, searches and invitations."""
    if not interaction.private:
        return Match.objects.none()
    player, direct = interaction.player, Match.objects.filter(without_board(), status__in=OPEN)
    theirs = direct.filter(Q(pk__in=player.seats.values("match")) | Q(challenged=player))
    return only_quoted(interaction, theirs.order_by("-pk"))


def only_quoted(interaction: Interaction, matches: QuerySet[Match]) -> QuerySet[Match]:
    """Narrows them to the one whose board, panel or call is replied to, if any is."""
    if interaction.replied:
        address = {"chat_id": interaction.chat_id, "message_id": interaction.replied.message_id}
        for kept in (TrackedMessage.objects.filter(**address), Prompt.objects.filter(**address)):
            if match_id := kept.values_list("match", flat=True).first():
                return matches.filter(pk=match_id)
    return matches


def own(interaction: Interaction, matches: QuerySet[Match]) -> QuerySet[Match]:
    return matches.filter(seats__player=interaction.player, seats__left=False)


def require_few(matches: Sized) -> None:
    """For a command that posts each of them."""
    if len(matches) > MOST_AT_ONCE:
        raise UserError(
            gettext("You have several matches. /games lists them, with a way into each.")
        )


def the_one(interaction: Interaction, *choices: Sequence[Match] | QuerySet[Match]) -> int:
    """The match of the first choice that has any. In a group, a tie goes to the same topic."""
    for choice in choices:
        nearest = [m for m in choice if m.topic == interaction.topic and not interaction.private]
        matches = nearest or list(choice)
        if len(matches) > 1:
            raise UserError(
                gettext("Which match? Use its buttons, or send /%(command)s as a reply to it.")
                % {"command": interaction.verb}
            )
        if matches:
            return interaction.touch(matches[0].pk)
    raise Refused(Why.NO_MATCH)
