"""Refusing to meet someone again. It holds both ways, and the other is not told."""

from django.db import transaction
from django.db.models import Q

from core.models import Avoidance, Match, Player
from core.models.venue import without_board
from core.refusals import Refused, Why


def opponent_in(match: Match, player: Player) -> Player:
    people = [seat.player for seat in match.seated if seat.player]
    if not (match.venue.among_strangers and match.started_at and player in people):
        raise Refused(Why.NOT_SEATED)
    return next(each for each in people if each != player)


@transaction.atomic
def avoid(match: Match, player: Player) -> None:
    """Also someone who has since been forgotten, while they would be recognised."""
    # Their coming back takes the same lock, so it either sees this or has come first.
    locked = Player.objects.select_for_update(no_key=True)
    opponent = locked.get(pk=opponent_in(match, player).pk)
    if not opponent.is_recognised:
        raise Refused(Why.OPPONENT_GONE)
    Avoidance.objects.get_or_create(player=player, avoided=opponent.successor or opponent)


def take_back(player: Player, avoided_id: int) -> None:
    player.avoidances.filter(avoided=avoided_id).delete()


def avoided_by(player: Player) -> list[Player]:
    """Newest first. Someone who came back after being forgotten stays nameless."""
    avoided = [each.avoided for each in player.avoidances.select_related("avoided").order_by("-pk")]
    duels = player.seats.filter(without_board("match__"), match__seats__player__in=avoided)
    met = set(duels.values_list("match__seats__player", flat=True))
    return [each if each.pk in met else Player(pk=each.pk) for each in avoided]


def kept_from(player: Player) -> set[int]:
    """The ids of all whom they must not meet, whoever asked for it."""
    either = Avoidance.objects.filter(Q(player=player) | Q(avoided=player))
    return {pk for pair in either.values_list("player", "avoided") for pk in pair} - {player.pk}
