"""The games' policies, by the names that the database uses, and a match read through its game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from core.games.chance import Chance
from core.games.chinchirorin import policy as chinchirorin
from core.games.dragon import policy as dragon
from core.games.policy import Policy
from core.games.presentation import Presentation
from core.games.protocol import LEAVE, RESIGN, Game, Json
from core.models import Match, Move, Player

POLICIES: Mapping[str, Policy] = {
    policy.name: policy for policy in (chinchirorin.POLICY, dragon.POLICY)
}


def policy_of(game: str) -> Policy:
    return POLICIES[game]


def presentation_of(game: str) -> Presentation:
    return POLICIES[game].presentation


def engine_of(match: Match) -> Game[Any, Any]:
    return POLICIES[match.game].engine


def has_aids(match: Match) -> bool:
    return match.friendly and POLICIES[match.game].has_aids and match.has_computer


def chance_of(match: Match) -> Chance:
    return Chance(bytes.fromhex(match.secret), match.salt)


def position_of(match: Match) -> Any:
    """The whole state, hidden cards included. What is shown to anyone comes from `view_of`."""
    return _parsed(match).position


def set_position(match: Match, position: Any) -> None:
    match.state = engine_of(match).dump(position)
    vars(match)["_parsed"] = _Parsed(match.state, position)


def moves_of(match: Match) -> list[str]:
    """What the seat on turn may do."""
    parsed = _parsed(match)
    if parsed.moves is None:
        parsed.moves = engine_of(match).moves(parsed.position)
    return list(parsed.moves)


@dataclass(slots=True)
class _Parsed:
    saved: Json | None
    position: Any
    moves: list[str] | None = None


def _parsed(match: Match) -> _Parsed:
    """Once for each `state` that the match is given. A state is replaced, and never edited."""
    parsed: _Parsed | None = vars(match).get("_parsed")
    if parsed is None or parsed.saved is not match.state:
        position = POLICIES[match.game].position(match)
        parsed = vars(match)["_parsed"] = _Parsed(match.state, position)
    return parsed


def view_of(match: Match, seat: int | None = None) -> Any:
    return engine_of(match).view(position_of(match), seat)


def remover_of(move: Move) -> Player | None:
    """The group admin whose act this was, if it is no move of the player's own."""
    return move.match.seated[move.seat].removed_by if move.move in (LEAVE, RESIGN) else None
