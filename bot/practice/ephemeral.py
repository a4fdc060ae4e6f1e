"""What is not known about ephemeral messages, as switches."""

from dataclasses import dataclass
from typing import Literal


@dataclass
class Ephemeral:
    """How the server treats ephemeral messages."""

    # "ignored" is an older server: it posts the message in public and lacks the other methods.
    support: Literal["honoured", "ignored", "refused"] = "honoured"
    counts_toward_limit: bool = False
    tap_message: Literal["whole", "inaccessible", "absent"] = "whole"
    edit_takes_upload: bool = True
    answered_tap_serves: bool = False
