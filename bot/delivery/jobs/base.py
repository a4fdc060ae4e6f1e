"""What the sender needs of anything that it sends."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from bot.delivery.announcer import Announcer
from bot.delivery.errors import ErrorKind
from bot.delivery.message import OutgoingMessage, Receipt
from bot.delivery.snapshots import Snapshots
from bot.delivery.uploads import Uploads
from bot.messages import capabilities


@dataclass
class SendContext:
    """What jobs are packed with."""

    bot_name: str
    uploads: Uploads
    # Whether a link can open the live board, which takes a step in BotFather.
    main_app: bool = False
    # So does inline mode.
    inline: bool = False
    announcer: Announcer = field(default_factory=Announcer)
    snapshots: Snapshots = field(default_factory=Snapshots)
    # Until when each capability is taken to be missing. Only the sender finds that out.
    missing: dict[str, datetime] = field(default_factory=dict)

    def read_missing(self) -> None:
        self.missing = capabilities.missing()


class SendJob(Protocol):
    """Its methods run on a database thread."""

    def pack(self) -> OutgoingMessage | None:
        """None if there turns out to be nothing to send, which settles the job."""

    def delivered(self, outgoing: OutgoingMessage, receipt: Receipt) -> None: ...

    def failed(self, outgoing: OutgoingMessage, error_kind: ErrorKind) -> None:
        """For errors that simply trying again would not cure."""

    def unanswered(self) -> None:
        """The message may or may not have arrived. Most are packed again."""

    def give_up(self) -> None:
        """Makes way for the chat's other messages, since this one cannot be made."""
