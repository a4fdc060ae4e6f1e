"""The command menus, menu button and descriptions, which the bot registers itself."""

import logging
from itertools import islice

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext
from telegram import (
    Bot,
    BotCommand,
    BotCommandScope,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeDefault,
    MenuButton,
    MenuButtonDefault,
    MenuButtonWebApp,
    WebAppInfo,
)
from telegram.error import TelegramError

from bot.features.help import commands
from bot.ui.board_links import app_url

log = logging.getLogger(__name__)

ENTRIES = 8


def menus() -> list[tuple[BotCommandScope, dict[str, str]]]:
    """Short, since the first entry leads to all the rest."""

    def first(count: int, private: bool) -> dict[str, str]:
        listed = {"help": gettext("Menu")} | commands.to_play(private)
        return dict(islice(listed.items(), count))

    for_admins = {"settings": commands.for_admins()["settings"]}
    return [
        (BotCommandScopeDefault(), first(ENTRIES, private=False)),
        (BotCommandScopeAllChatAdministrators(), first(ENTRIES - 1, private=False) | for_admins),
        (BotCommandScopeAllPrivateChats(), first(ENTRIES, private=True)),
    ]


def _menu_button() -> MenuButton:
    """Its label is the same in every language. The default undoes an earlier start's."""
    url = app_url()
    return MenuButtonWebApp("Dragonbowl", WebAppInfo(url)) if url else MenuButtonDefault()


def descriptions() -> tuple[str, str]:
    """The long one, and the short."""
    return (
        gettext(
            "Two games for your group, played by buttons: Chinchirorin, the Japanese three-dice "
            "game, and Five Elements Dragon, a Vietnamese duel of cards and dragons. Every match "
            "can be checked for fairness. Points have no cash value."
        ),
        gettext("Chinchirorin and Five Elements Dragon, for points with no cash value."),
    )


def _listed(entries: dict[str, str], ephemeral: set[str]) -> list[BotCommand]:
    """An ephemeral command is seen only by its sender, and allows a reply that only they see."""
    return [
        BotCommand(name, text, api_kwargs={"is_ephemeral": True} if name in ephemeral else None)
        for name, text in entries.items()
    ]


async def register(bot: Bot, personal: set[str]) -> None:
    try:
        await bot.set_chat_menu_button(menu_button=_menu_button())
    except TelegramError as error:
        log.warning("The menu button is not up to date until the next start: %s", error)
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            scoped, (long, short) = menus(), descriptions()
        # With no code, it serves every language that has nothing of its own.
        code = None if language == settings.LANGUAGE_CODE else language
        try:
            for scope, entries in scoped:
                ephemeral = set() if scope.type == scope.ALL_PRIVATE_CHATS else personal
                await bot.set_my_commands(_listed(entries, ephemeral), scope, code)
            await bot.set_my_description(long, code)
            await bot.set_my_short_description(short, code)
        except TelegramError as error:
            log.warning("The command menu is not up to date until the next start: %s", error)
            return
