"""What the games' policies have taken over."""

from core.games.protocol import By
from core.matches.moves import quit_match
from core.models import GameName, Match, Seat
from core.policies import chinchirorin, dragon
from core.policies.registry import POLICIES

COMPUTER_THROW_PAUSE = chinchirorin.POLICY.computer_pause
DICE_COMPUTER = chinchirorin.POLICY.lobby_computer
FIRST_TURN_EXTRA = dragon.POLICY.first_turn_extra
SHORTEST_CLOCK = {game: POLICIES[game].shortest_clock for game in GameName}


def leave_table(match: Match, seat: Seat, by: By) -> None:
    quit_match(match, seat, by)
