"""uvicorn's quick HTTP parser, made as careful as its slow one."""

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MOST_HEADER_BYTES = 64 * 1024


class Http(HttpToolsProtocol):
    # Received since the parser last passed anything on. It would hold any amount.
    _held = 0

    def data_received(self, data: bytes) -> None:
        if self.cycle is None and not self._held and b": h2c\r\n" in data:
            # It would drop the body of a request that offers HTTP/2, as Java's do.
            self.connections.discard(self)
            self._unset_keepalive_if_required()
            slow = H11Protocol(self.config, self.server_state, self.app_state)
            slow.connection_made(self.transport)
            self.transport.set_protocol(slow)
            slow.data_received(data)
            return
        self._held += len(data)
        super().data_received(data)
        if self._held > MOST_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too long.")

    def on_headers_complete(self) -> None:
        self._held = 0
        super().on_headers_complete()
        # Or a trailer would join the request's headers, unseen by any proxy.
        self.headers = list(self.headers)

    def on_body(self, body: bytes) -> None:
        self._held = 0
        super().on_body(body)
