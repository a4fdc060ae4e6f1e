"""The games' policies, by the names that the database uses."""

from collections.abc import Mapping

from core.policies import chinchirorin, dragon
from core.policies.base import Policy

POLICIES: Mapping[str, Policy] = {
    policy.name: policy for policy in (chinchirorin.POLICY, dragon.POLICY)
}


def policy_of(game: str) -> Policy:
    return POLICIES[game]
