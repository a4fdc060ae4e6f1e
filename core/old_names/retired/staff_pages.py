"""What the games' wording, reviews and demo plans have taken over."""

from core.health.activity import Groups, recent_matches
from core.policies import chinchirorin, dragon
from core.policies.registry import POLICIES
from core.review.chinchirorin.tally import DiceTally, tally_dice
from core.wording import numbers

_DICE, _DUEL = chinchirorin.POLICY, dragon.POLICY
ENDINGS = {
    reason: each.label
    for policy in POLICIES.values()
    for reason, each in policy.wording.endings().items()
}
DUEL_DAYS = _DUEL.demo.days
TIME_OUT_SHARE = _DICE.demo.time_out_share


def signed(points: int) -> str:
    return numbers.signed(points, grouped=True)


def duration(seconds: int) -> str:
    return numbers.duration(seconds, spelled=True)


def dice_tally(groups: Groups) -> DiceTally:
    return tally_dice(recent_matches(groups, _DICE.name))
