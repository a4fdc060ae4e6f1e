"""HTTP for python-telegram-bot, over aiohttp.

The library's own client takes three times the processor for a call. And in its pool each call's
work grows with the calls that wait, so a burst never ends.
"""

import secrets
from functools import cache
from ssl import SSLContext
from urllib.parse import quote, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx
import orjson
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot import metrics

# Enough for 30 sends a second and their taps' answers, while some chats hang.
CONNECTIONS = 128
CONNECT_SECONDS = 5
# The server may sit out a flood wait of 8 s, and only then do the work.
READ_SECONDS = 20
# On top of the wait for the answer.
UPLOAD_SECONDS = 20
# Shorter than a server's patience, or a call could meet a connection just being closed.
IDLE_SECONDS = 4


class Connections(BaseRequest):
    __slots__ = ("_proxy", "_session", "_uses_tls")

    def __init__(self, api_url: str) -> None:
        self._proxy = _proxy_for(api_url)
        self._uses_tls = bool(self._proxy) or urlsplit(api_url).scheme == "https"
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return READ_SECONDS

    async def initialize(self) -> None:
        """The first call opens the session, so a start that fails leaves nothing to close."""

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        wait = read_timeout if isinstance(read_timeout, int | float) else READ_SECONDS
        timeout = aiohttp.ClientTimeout(
            wait + UPLOAD_SECONDS, sock_connect=CONNECT_SECONDS, sock_read=wait
        )
        self._session = self._session or self._open()
        # The errors are not chained, since aiohttp's may quote the URL, which holds the token.
        try:
            async with self._session.request(
                method, url, data=_body(request_data), timeout=timeout, allow_redirects=False
            ) as response:
                body = await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            reason = error.strerror if isinstance(error, OSError) else None
            raise NetworkError(reason or type(error).__name__) from None
        metrics.RESPONSES.labels(response.status).inc()
        return response.status, body

    def _open(self) -> aiohttp.ClientSession:
        # Reading the authorities is slow, and the practice chat needs none.
        tls = _tls() if self._uses_tls else True
        pool = aiohttp.TCPConnector(limit=CONNECTIONS, keepalive_timeout=IDLE_SECONDS, ssl=tls)
        return aiohttp.ClientSession(
            connector=pool,
            proxy=self._proxy,
            headers={"User-Agent": self.USER_AGENT},
            cookie_jar=aiohttp.DummyCookieJar(),
        )


def _body(asked: RequestData | None) -> aiohttp.BytesPayload | None:
    if asked is None:
        return None
    if not asked.contains_files:
        body = orjson.dumps(asked.parameters)
        return aiohttp.BytesPayload(body, content_type="application/json")
    # In one piece, since aiohttp would make three writes to the socket for each field.
    boundary, parts = secrets.token_hex(16), []
    start = f"--{boundary}\r\nContent-Disposition: form-data; name="
    for name, value in asked.json_parameters.items():
        parts.append(f'{start}"{name}"\r\n\r\n{value}\r\n'.encode())
    for name, (file_name, content, kind) in asked.multipart_data.items():
        assert isinstance(content, bytes), "no file is sent from a handle"
        head = f'{start}"{name}"; filename="{quote(file_name)}"\r\nContent-Type: {kind}\r\n\r\n'
        parts += head.encode(), content, b"\r\n"
    body = b"".join([*parts, f"--{boundary}--\r\n".encode()])
    return aiohttp.BytesPayload(body, content_type=f"multipart/form-data; boundary={boundary}")


def _proxy_for(url: str) -> str | None:
    """From HTTPS_PROXY and its kin. aiohttp would look them up again for every call."""
    server, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(server.scheme) or proxies.get("all")
    if not proxy or proxy_bypass(server.netloc):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _tls() -> SSLContext:
    """With certifi's authorities, since some builds of Python know none."""
    return httpx.create_ssl_context()
