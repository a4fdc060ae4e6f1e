"""Meeting a player: finding their row, and keeping their name and choices current."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from core.db.prepared import prepared
from core.models import Avoidance, PanelPlace, Player
from core.people.bans import fingerprint


def meet_player(telegram_id: int, name: str, language: str, username: str | None = None) -> Player:
    player = find_or_add(telegram_id, name, language, username)
    keep_current(player, name, language, username)
    return player


def find_or_add(telegram_id: int, name: str, language: str, username: str | None) -> Player:
    """`username` is empty if they have none, and None if that is not known."""
    for player in with_id(telegram_id):
        return player
    hashed = "" if username is None else hash_username(username)
    details = {"name": name, "language": language, "username_hash": hashed}
    with transaction.atomic():
        player, added = Player.objects.get_or_create(telegram_id=telegram_id, defaults=details)
        if added:
            _recognise(player, telegram_id)
    return player


@prepared
def with_id(telegram_id: int) -> QuerySet[Player]:
    return Player.objects.filter(telegram_id=telegram_id)


def _recognise(player: Player, telegram_id: int) -> None:
    """Someone who was lately forgotten starts afresh, but for their limits and avoidances."""
    former = Player.objects.filter(fingerprint=fingerprint(telegram_id))
    if not former.update(successor=player):
        return
    now_is = dict.fromkeys(former.values_list("pk", flat=True), player.pk)
    theirs = Avoidance.objects.filter(Q(player__in=now_is) | Q(avoided__in=now_is)).order_by("pk")
    pairs = list(theirs.values_list("player", "avoided"))
    theirs.delete()
    Avoidance.objects.bulk_create(
        (Avoidance(player_id=now_is.get(a, a), avoided_id=now_is.get(b, b)) for a, b in pairs),
        ignore_conflicts=True,
    )


def keep_current(player: Player, name: str, language: str, username: str | None = None) -> None:
    hashed = player.username_hash if username is None else hash_username(username)
    if (player.name, player.language, player.username_hash) == (name, language, hashed):
        return
    with transaction.atomic():
        # Someone who was forgotten a moment ago must not get their name back.
        known = Player.objects.filter(pk=player.pk).exclude(telegram_id=None)
        renamed = player.name != name or player.username_hash not in ("", hashed)
        if known.update(name=name, language=language, username_hash=hashed) and renamed:
            player.former_names.create(name=player.name, username_hash=player.username_hash)
    player.name, player.language, player.username_hash = name, language, hashed


def hash_username(username: str) -> str:
    return salted_hmac("dragonbowl.username", username.lower(), algorithm="sha256").hexdigest()


def choose_panel_place(player: Player, place: PanelPlace) -> None:
    player.panel_place = place
    player.save(update_fields=["panel_place"])
