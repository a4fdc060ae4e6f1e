"""The command menus and descriptions, which the bot registers itself."""

import logging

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
)
from telegram.error import TelegramError

from bot.games.registry import FRONTENDS

log = logging.getLogger(__name__)


def menus() -> list[tuple[BotCommandScope, dict[str, str]]]:
    anywhere = {
        "board": gettext("Bring the match back down"),
        "games": gettext("Your matches, your turn first"),
        "rules": gettext("How to play"),
        "stats": gettext("Your record"),
        "proof": gettext("Get a match's record"),
        "help": gettext("All that I can do"),
        "privacy": gettext("What I keep about you"),
    }
    group = (
        _games(private=False)
        | anywhere
        | {
            "notify": gettext("Hear when a table opens"),
            "points": gettext("The group's standings"),
            "top": gettext("Leaders by points and rating"),
            "season": gettext("The season, and its rules"),
            "tournament": gettext("A knockout or a league"),
            "champions": gettext("Those who have been crowned"),
            "rates": gettext("What each hand pays"),
            "dispute": gettext("Ask a moderator to look at a match"),
        }
    )
    admins = group | {
        "settings": gettext("Language, clocks, rate and more"),
        "cancel": gettext("Cancel a lobby or match"),
        "remove": gettext("Remove a player from a match"),
        "bar": gettext("Keep a member out of the games"),
        "unbar": gettext("Let a barred member play again"),
    }
    private = (
        _games(private=True)
        | {"find": gettext("Find an opponent for a duel")}
        | anywhere
        | {
            "avoid": gettext("Players you will not meet again"),
            "forgetme": gettext("Remove your name and id"),
        }
    )
    return [
        (BotCommandScopeDefault(), group),
        (BotCommandScopeAllChatAdministrators(), admins),
        (BotCommandScopeAllPrivateChats(), private),
    ]


def _games(private: bool) -> dict[str, str]:
    return {
        name: text
        for frontend in FRONTENDS.values()
        for name, text in frontend.menu(private).items()
    }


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


def _listed(commands: dict[str, str], ephemeral: set[str]) -> list[BotCommand]:
    """An ephemeral command is seen only by its sender, and allows a reply that only they see."""
    return [
        BotCommand(name, text, api_kwargs={"is_ephemeral": True} if name in ephemeral else None)
        for name, text in commands.items()
    ]


async def register(bot: Bot, personal: set[str]) -> None:
    for language, _ in settings.LANGUAGES:
        with translation.override(language):
            scoped, (long, short) = menus(), descriptions()
        # With no code, it serves every language that has nothing of its own.
        code = None if language == settings.LANGUAGE_CODE else language
        try:
            for scope, commands in scoped:
                ephemeral = set() if scope.type == scope.ALL_PRIVATE_CHATS else personal
                await bot.set_my_commands(_listed(commands, ephemeral), scope, code)
            await bot.set_my_description(long, code)
            await bot.set_my_short_description(short, code)
        except TelegramError as error:
            log.warning("The command menu is not up to date until the next start: %s", error)
            return
