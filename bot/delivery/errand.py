"""What the sender needs of anything that it sends."""

from dataclasses import dataclass
from typing import Protocol

from bot.delivery.parcel import Parcel, Receipt
from bot.delivery.troubles import Trouble
from bot.delivery.uploads import Uploads


@dataclass(frozen=True)
class Desk:
    """What errands are packed with."""

    bot_name: str
    uploads: Uploads


class Errand(Protocol):
    """Its methods run on a database thread."""

    def pack(self) -> Parcel | None:
        """None if there turns out to be nothing to send, which settles the errand."""

    def delivered(self, parcel: Parcel, receipt: Receipt) -> None: ...

    def failed(self, parcel: Parcel, trouble: Trouble) -> None:
        """For troubles that simply trying again would not cure."""

    def unanswered(self) -> None:
        """The parcel may or may not have arrived. It will be packed again."""

    def give_up(self) -> None:
        """Makes way for the chat's other messages, since this one cannot be made."""
