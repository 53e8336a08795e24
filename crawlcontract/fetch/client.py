"""One HTTP exchange, bounded in time and size."""

import asyncio
import re
import ssl
import time
from contextlib import aclosing
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cached_property
from urllib.parse import quote
from urllib.request import getproxies, proxy_bypass

import httpx

from crawlcontract import __version__
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.fetch.body import read_body
from crawlcontract.fetch.decoding import BodyError
from crawlcontract.model import urls
from crawlcontract.model.errors import InputError
from crawlcontract.model.exchange import Header, Request, Response, media_type

_DRAINED_BYTES = 16_384
_CONNECTED = "connection.connect_tcp.complete"  # a step that httpcore reports
_ASCII = bytes(range(128))


class Client:
    """An exchange borrows one connection for itself: a shared pool costs several times the CPU."""

    def __init__(self, settings: CrawlSettings) -> None:
        self._timeout = settings.timeout_seconds
        agent = settings.user_agent or f"crawlcontract/{__version__}"
        if not (agent.isascii() and agent.isprintable()):
            raise InputError("--user-agent must be one line of ASCII.")
        self._headers = {
            "user-agent": agent.strip(),
            "accept": "text/html, */*;q=0.8",
            "accept-encoding": "gzip",
        }
        self._idle: dict[str, list[httpx.AsyncHTTPTransport]] = {}

    async def exchange(
        self, request: Request, headers: dict[str, str], address: str | None = None
    ) -> Response:
        """With an `address`, the connection goes there, and the URL's host is not looked up again."""
        origin = urls.split_origin(request.url)[0]
        idle = self._idle.setdefault(origin, [])
        connection = idle.pop() if idle else self._connection(origin)
        steps: set[str] = set()

        async def note_step(name: str, _: object) -> None:
            steps.add(name)

        started, response = time.monotonic(), None
        try:
            async with asyncio.timeout(self._timeout):
                sent = self._request(request, headers, address)
                if address:
                    sent.extensions["trace"] = note_step
                async with aclosing(await connection.handle_async_request(sent)) as received:
                    response = _head(request, received)
                    await _read_rest(request, response, received)
        except BaseException as error:
            await connection.aclose()  # a cancelled request stays in its pool for good
            if isinstance(error, httpx.HTTPError | httpx.InvalidURL | OSError | ValueError | BodyError):
                if response and request.is_body_optional:
                    return response
                failure, detail = self._failure(error)
                was_connected = _CONNECTED in steps or failure == "tls_error"
                return Response(request.url, failure=failure, error=detail, was_connected=was_connected)
            raise
        response.seconds = time.monotonic() - started
        if address:  # there may be thousands of such hosts, each with a socket left open
            await connection.aclose()
        else:
            idle.append(connection)
        return response

    def _request(self, request: Request, headers: dict[str, str], address: str | None) -> httpx.Request:
        # Left to itself, httpx decodes the host's name, and refuses some that browsers accept.
        host = {"host": urls.split_origin(request.url)[0].partition("://")[2]}
        sent = httpx.Request(
            request.method, request.url, headers=host | self._headers | headers, content=request.content
        )
        if address:
            sent.extensions["sni_hostname"] = sent.url.raw_host.decode()
            sent.url = sent.url.copy_with(host=address)
        return sent

    def _failure(self, error: BaseException) -> tuple[str, str]:
        if isinstance(error, TimeoutError):
            return "timeout", f"took over {self._timeout:g}s (see --timeout)"
        cause: BaseException | None = error
        while cause and not isinstance(cause, ssl.SSLError):
            cause = cause.__cause__ or cause.__context__
        if isinstance(cause, ssl.SSLCertVerificationError):
            return (
                "tls_error",
                f"has a certificate that is not trusted: {cause.verify_message} (see SSL_CERT_FILE)",
            )
        is_handshake = isinstance(error, httpx.ConnectError) and not isinstance(cause, ssl.SSLEOFError)
        if is_handshake and isinstance(cause, ssl.SSLError):
            return "tls_error", f"fails the TLS handshake: {cause.reason}"
        return "network_error", f"cannot be fetched: {str(error).rstrip('.') or 'the connection was closed'}"

    def _connection(self, origin: str) -> httpx.AsyncHTTPTransport:
        proxy = proxy_for(origin)
        verify = self._trusted if origin.startswith("https:") or proxy else self._unused
        try:
            return httpx.AsyncHTTPTransport(verify=verify, proxy=proxy)
        except ImportError, ValueError:
            raise InputError(
                f"The proxy {urls.without_credentials(proxy or '')} is not an HTTP proxy."
            ) from None

    @cached_property
    def _trusted(self) -> ssl.SSLContext:
        try:
            return httpx.create_ssl_context()
        except OSError as error:
            raise InputError(f"Cannot load the certificates of SSL_CERT_FILE: {error.strerror}.") from None

    @cached_property
    def _unused(self) -> ssl.SSLContext:
        """Plain HTTP need not wait for the certificates to load."""
        return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

    async def close(self) -> None:
        for idle in self._idle.values():
            for connection in idle:
                await connection.aclose()


def proxy_for(origin: str) -> str | None:
    scheme, _, host = origin.partition("://")
    if urls.is_loopback(origin + "/") or proxy_bypass(host):
        return None
    proxy = getproxies().get(scheme) or getproxies().get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy


def _head(request: Request, received: httpx.Response) -> Response:
    headers = [_header(name, value) for name, value in received.headers.raw]
    response = Response(request.url, received.status_code, headers=headers)
    response.content_type = _content_type(headers)
    location, length = response.header("location"), response.header("content-length") or ""
    if location is not None and received.status_code // 100 == 3 and received.status_code != 304:
        response.redirect(location)
    response.size = int(length) if length.isdecimal() and len(length) < 19 else None
    return response


async def _read_rest(request: Request, response: Response, received: httpx.Response) -> None:
    may_be_wanted = request.wants_body_of if response.content_type else request.wants_status_of
    if request.limit and may_be_wanted(response):  # without a type, its first bytes decide
        await read_body(received.aiter_raw(), request, response)
    elif not received.is_success and response.size is not None and response.size <= _DRAINED_BYTES:
        async for _ in received.aiter_raw():  # keeps the connection open
            pass


def _header(raw_name: bytes, value: bytes) -> Header:
    """A browser percent-encodes the bytes of a Location, whatever their encoding."""
    name = raw_name.decode().lower()
    return Header(name, quote(value, _ASCII) if name == "location" else value.decode(errors="replace"))


def _content_type(headers: list[Header]) -> str | None:
    """The last value counts, whether a proxy repeated the header or joined its values."""
    joined = ",".join(header.value for header in headers if header.name == "content-type")
    values = [value.strip() for value in re.findall(r'(?:[^,"]|"[^"]*")+', joined)]
    return next((value for value in reversed(values) if "/" in value and media_type(value) != "*/*"), None)


def is_transient(response: Response) -> bool:
    """Whether it says that the server is away or busy."""
    return response.failure in ("network_error", "timeout") or response.status in (429, 502, 503, 504)


def retry_after(response: Response) -> float:
    value = (response.header("retry-after") or "0").strip()
    try:
        if value.isdecimal():
            return float(value)
        moment = parsedate_to_datetime(value)
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() - time.time()
    except ValueError, OverflowError:
        return 0
