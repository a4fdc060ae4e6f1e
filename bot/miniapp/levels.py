"""The computer's levels that a player has beaten, by the same count as `/stats`."""

from django.utils.translation import gettext

from bot.games.live_board import LiveBoard
from core.games.protocol import Json
from core.games.registry import POLICIES, has_aids, policy_of
from core.ledger import stats
from core.models import Match, Player


def on_home(player: Player) -> Json:
    games = {name: policy for name, policy in POLICIES.items() if policy.levels}
    return {name: stats.progress(player, policy)._asdict() for name, policy in games.items()}


def on_result(match: Match, winner: int | None, board: LiveBoard) -> Json | None:
    """None unless this match beat a level."""
    if winner is None or not has_aids(match) or match.hinted or match.take_backs:
        return None
    if not (player := match.seated[winner].player):
        return None
    labels = {word: label for each in board.options() for word, label in each.choices.items()}
    level = labels[match.seated[1 - winner].computer]
    text = gettext("🏅 Level beaten: %(level)s") % {"level": level}
    if not (above := stats.progress(player, policy_of(match.game)).next):
        return {"text": text, "next": None}
    label = gettext("Next: %(title)s") % {"title": labels[above]}
    return {"text": text, "next": {"level": above, "label": label}}
