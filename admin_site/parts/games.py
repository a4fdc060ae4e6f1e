"""How a page finds a game's own part of it."""

from core.games.policy import Policy


def template(policy: Policy, part: str) -> list[str]:
    """For `{% include %}`: the game's own template, or else the one for a game with none."""
    return [f"{policy.name}/{part}.html", f"games/{part}.html"]


def short_title(policy: Policy) -> str:
    return policy.presentation.staff_view.short_title or str(policy.presentation.title)
