"""uvicorn's WebSocket, with a way past ASGI's queue and tasks, which cost more than a move does."""

from collections.abc import Callable
from typing import Self

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State


class DirectSocket(WebSocketsSansIOProtocol):
    # Called with each message that no earlier one is queued before.
    on_message: Callable[[bytes], None] | None = None
    on_writable: Callable[[], None] | None = None

    @classmethod
    def of(cls, scope: Scope) -> Self:
        socket: Self = scope["state"][cls.__name__]
        return socket

    @property
    def can_write(self) -> bool:
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        return is_open and self.writable.is_set()

    def write(self, texts: list[bytes]) -> None:
        for text in texts:
            self.conn.send_text(text)
        self.transport.write(b"".join(self.conn.data_to_send()))

    def handle_connect(self, event: Request) -> None:
        self.app_state = self.app_state | {type(self).__name__: self}
        super().handle_connect(event)

    def send_receive_event_to_app(self) -> None:
        if self.on_message and not self.read_paused:
            frames, self.frames = self.frames, []
            self.on_message(b"".join(frames))
        else:
            super().send_receive_event_to_app()

    def resume_writing(self) -> None:
        super().resume_writing()
        if self.on_writable:
            self.on_writable()
