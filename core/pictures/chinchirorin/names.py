"""The hands' names, for pictures."""

from core.wording.chinchirorin import hand_name

__all__ = ["hand_name"]
