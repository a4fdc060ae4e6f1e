"""Every command, with what it does."""

from collections.abc import Mapping

from django.utils.translation import gettext

from bot.games.registry import FRONTENDS


def to_play(private: bool) -> dict[str, str]:
    """The most wanted first, since Telegram's own menu shows only the first few."""
    games = _merged(*(frontend.menu(private) for frontend in FRONTENDS.values()))
    others = {
        "find": gettext("Find an opponent for a duel"),
        "games": gettext("Your matches, your turn first"),
        "puzzle": gettext("The daily puzzle, and more"),
        "rates": gettext("What each hand pays"),
        "rules": gettext("How to play"),
        "stats": gettext("Your record"),
        "top": gettext("Leaders by points and rating"),
    }
    order = (
        "puzzle find games stats rules rates" if private else "games rules stats top puzzle rates"
    )
    return games | {name: others[name] for name in order.split()}


def in_a_group() -> dict[str, str]:
    return {
        "tournament": gettext("A knockout or a league"),
        "season": gettext("The season, and its rules"),
        "points": gettext("The group's standings"),
        "champions": gettext("Those who have been crowned"),
        "notify": gettext("Hear when a table opens"),
    }


def in_a_match() -> dict[str, str]:
    return {
        "join": gettext("Take a seat"),
        "go": gettext("Start your table"),
        **_merged(*(frontend.match_commands() for frontend in FRONTENDS.values())),
        "leave": gettext("Leave a lobby or table"),
        "board": gettext("Bring the match back down"),
    }


def for_fair_play(private: bool) -> dict[str, str]:
    return {
        "dispute": gettext("Ask a moderator to look at a match"),
        "proof": gettext("Get a match's record"),
        **({"avoid": gettext("Players you will not meet again")} if private else {}),
        "privacy": gettext("What I keep about you"),
        "forgetme": gettext("Remove your name and id"),
    }


def for_admins() -> dict[str, str]:
    return {
        "settings": gettext("Language, clocks, rate and more"),
        "cancel": gettext("Cancel a lobby or match"),
        "remove": gettext("Remove a player from a match"),
        "bar": gettext("Keep a member out of the games"),
        "unbar": gettext("Let a barred member play again"),
    }


def _merged(*lists: Mapping[str, str]) -> dict[str, str]:
    return {name: does for commands in lists for name, does in commands.items()}
