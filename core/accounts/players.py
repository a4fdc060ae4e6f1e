"""Knowing players and groups again."""

from core.accounts import groups
from core.models import Group, PanelPlace, Player


def meet_player(telegram_id: int, name: str, language: str) -> Player:
    details = {"name": name, "language": language}
    player, _ = Player.objects.get_or_create(telegram_id=telegram_id, defaults=details)
    keep_current(player, name, language)
    return player


def keep_current(player: Player, name: str, language: str) -> None:
    if (player.name, player.language) != (name, language):
        player.name, player.language = name, language
        # Someone who was forgotten a moment ago must not get their name back.
        known = Player.objects.filter(pk=player.pk).exclude(telegram_id=None)
        known.update(name=name, language=language)


def meet_group(chat_id: int, title: str, private: bool, language: str) -> Group:
    """A group keeps its first language; a private chat follows its player's."""
    details = {"title": title, "private": private, "language": language}
    group, _ = groups.at(chat_id).get_or_create(defaults={"chat_id": chat_id, **details})
    language = language if private else group.language
    if (group.title, group.language) != (title, language):
        group.title, group.language = title, language
        group.save(update_fields=["title", "language"])
    return group


def choose_panel_place(player: Player, place: PanelPlace) -> None:
    player.panel_place = place
    player.save(update_fields=["panel_place"])
