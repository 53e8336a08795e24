"""One HTTP request, bounded in time and size, with its retries and its pace."""

import asyncio
import ssl
import time
import zlib
from collections import defaultdict
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from functools import cached_property
from urllib.request import getproxies, proxy_bypass

import httpx

from crawlcontract import __version__, limits, urls
from crawlcontract.collect.answer import is_html
from crawlcontract.collect.secrets import Secrets
from crawlcontract.errors import InputError
from crawlcontract.settings import Settings

_RETRIED_STATUSES = {429, 502, 503, 504}
_FIRST_BACKOFF_SECONDS = 0.25
_DRAINED_BYTES = 16_384


@dataclass
class Response:
    status: int | None = None
    headers: list[tuple[str, str]] = field(default_factory=list)
    body: bytes = b""
    failure: str | None = None
    error: str | None = None

    def header(self, name: str) -> str | None:
        return next((value for key, value in self.headers if key == name), None)

    @property
    def location(self) -> str | None:
        """Where it redirects to, as the server wrote it."""
        is_redirect = (self.status or 0) // 100 == 3 and self.status != 304
        return self.header("location") if is_redirect else None


class _BodyError(Exception):
    """A body cannot be decoded to its end."""


class Client:
    """Each slot has its own connections: one shared pool costs several times the CPU."""

    def __init__(self, typed_origin: str, secrets: Secrets, settings: Settings) -> None:
        self._typed_origin, self._secrets, self._settings = typed_origin, secrets, settings
        self._timeout = settings.timeout_seconds
        agent = settings.user_agent or f"crawlcontract/{__version__}"
        if not (agent.isascii() and agent.isprintable()):
            raise InputError("--user-agent must be one line of ASCII.")
        self._headers = {
            "user-agent": agent.strip(),
            "accept": "text/html, */*;q=0.8",
            "accept-encoding": "gzip",
        }
        self._slots: list[dict[str, httpx.AsyncHTTPTransport]] = [{} for _ in range(settings.concurrency)]
        self._free = asyncio.Semaphore(settings.concurrency)
        self._next_start: dict[str, float] = defaultdict(float)
        self.crawl_delays: dict[str, float] = {}

    async def get(self, url: str, limit: int | None = None) -> Response:
        """Reads the body if it is HTML. Given a `limit`, reads any body up to a little past it."""
        origin = urls.split_origin(url)[0]
        for attempt in range(self._settings.retries + 1):
            async with self._free:
                await self._wait_for_turn(origin)
                response = await self._attempt(url, origin, limit)
            if (
                response.failure not in ("network_error", "timeout")
                and response.status not in _RETRIED_STATUSES
            ):
                break
            asked = _retry_after(response)
            if attempt == self._settings.retries or asked > limits.WAIT_SECONDS:
                break
            if response.status == 429:  # the whole origin is meant
                self._next_start[origin] = max(self._next_start[origin], time.monotonic() + asked)
            await asyncio.sleep(max(asked, min(_FIRST_BACKOFF_SECONDS * 2**attempt, limits.WAIT_SECONDS)))
        if response.status == 429:
            response.failure = "http_status"
            response.error = (
                "still answers 429 (too many requests); see --max-requests-per-second and --retries"
            )
        return response

    async def _wait_for_turn(self, origin: str) -> None:
        rate = self._settings.max_requests_per_second
        while (wait := max(self._next_start[origin], self._next_start["all"]) - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._next_start[origin] = time.monotonic() + self.crawl_delays.get(origin, 0)
        self._next_start["all"] = time.monotonic() + (1 / rate if rate else 0)

    async def _attempt(self, url: str, origin: str, limit: int | None) -> Response:
        slot = self._slots.pop()
        try:
            if origin not in slot:
                slot[origin] = self._transport(origin)
            async with asyncio.timeout(self._timeout):
                return await self._exchange(slot[origin], url, origin, limit)
        except (httpx.HTTPError, httpx.InvalidURL, OSError, zlib.error, _BodyError) as error:
            # A cancelled request stays in its pool for good, so the pool goes too.
            if broken := slot.pop(origin, None):
                await broken.aclose()
            return self._failure(error)
        finally:
            self._slots.append(slot)

    async def _exchange(
        self, transport: httpx.AsyncHTTPTransport, url: str, origin: str, limit: int | None
    ) -> Response:
        headers = self._headers
        if origin == self._typed_origin:
            headers = headers | self._secrets.headers
        else:
            url = origin + self._secrets.redact(url.removeprefix(origin))
        answer = await transport.handle_async_request(httpx.Request("GET", url, headers=headers))
        try:
            lines = [
                (name.decode().lower(), value.decode(errors="replace")) for name, value in answer.headers.raw
            ]
            response = Response(answer.status_code, lines)
            length = response.header("content-length") or ""
            if answer.is_success and (limit or is_html(response.header("content-type"))):
                response.body = await _read_body(answer, limit or limits.BODY_BYTES)
            elif not answer.is_success and length.isdecimal() and int(length) <= _DRAINED_BYTES:
                async for _ in answer.aiter_raw():  # keeps the connection open
                    pass
            return response
        finally:
            await answer.aclose()

    def _failure(self, error: BaseException) -> Response:
        if isinstance(error, TimeoutError):
            return Response(failure="timeout", error=f"took over {self._timeout:g}s (see --timeout)")
        cause: BaseException | None = error
        while cause and not isinstance(cause, ssl.SSLError):
            cause = cause.__cause__ or cause.__context__
        if isinstance(cause, ssl.SSLCertVerificationError):
            detail = f"has a certificate that is not trusted: {cause.verify_message} (see SSL_CERT_FILE)"
            return Response(failure="tls_error", error=detail)
        is_handshake = isinstance(error, httpx.ConnectError) and not isinstance(cause, ssl.SSLEOFError)
        if is_handshake and isinstance(cause, ssl.SSLError):
            return Response(failure="tls_error", error=f"fails the TLS handshake: {cause.reason}")
        detail = str(error).rstrip(".") or "the connection was closed"
        return Response(failure="network_error", error=f"cannot be fetched: {detail}")

    def _transport(self, origin: str) -> httpx.AsyncHTTPTransport:
        scheme, _, host = origin.partition("://")
        proxy = None
        if not urls.is_loopback(origin + "/") and not proxy_bypass(host):
            proxy = getproxies().get(scheme) or getproxies().get("all")
        if proxy and "://" not in proxy:
            proxy = f"http://{proxy}"
        verify = self._trusted if scheme == "https" or proxy else self._unused
        try:
            return httpx.AsyncHTTPTransport(verify=verify, proxy=proxy)
        except (ImportError, ValueError):
            raise InputError(f"The proxy {urls.without_credentials(proxy or '')} is no HTTP proxy.") from None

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
        for slot in self._slots:
            for transport in slot.values():
                await transport.aclose()


async def _read_body(answer: httpx.Response, limit: int) -> bytes:
    """Inflates by hand, because httpx neither caps what a chunk becomes nor notices a missing end."""
    encoding = answer.headers.get("content-encoding", "").strip().lower()
    if encoding in ("br", "zstd", "deflate"):
        raise _BodyError(f"its body is encoded as {encoding}, which was not asked for")
    inflater = zlib.decompressobj(wbits=31) if "gzip" in encoding else None
    body = bytearray()
    async for chunk in answer.aiter_raw():
        while inflater and chunk and len(body) <= limit:
            if inflater.eof:  # a further gzip member
                inflater = zlib.decompressobj(wbits=31)
            body += inflater.decompress(chunk, limit + 1 - len(body))
            chunk = inflater.unused_data
        if not inflater:
            body += chunk
        if len(body) > limit:
            return bytes(body)
    if inflater and not inflater.eof:
        raise _BodyError("its gzip body is cut off")
    return bytes(body)


def _retry_after(response: Response) -> float:
    value = (response.header("retry-after") or "0").strip()
    try:
        return float(value) if value.isdecimal() else parsedate_to_datetime(value).timestamp() - time.time()
    except (ValueError, OverflowError):
        return 0
