"""The games' policies, by the names that the database uses."""

from collections.abc import Mapping

from core.games.chinchirorin import policy as chinchirorin
from core.games.dragon import policy as dragon
from core.games.policy import Policy

POLICIES: Mapping[str, Policy] = {
    policy.name: policy for policy in (chinchirorin.POLICY, dragon.POLICY)
}


def policy_of(game: str) -> Policy:
    return POLICIES[game]
