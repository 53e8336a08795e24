"""A request, and what a transport answers to it."""

import os
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from crawlcontract.model import limits, urls

SECRET_HEADERS = {"set-cookie", "set-cookie2", "basic-auth", "authorization", "cookie"}  # never stored


class Header(NamedTuple):
    name: str  # in lower case
    value: str
    file: str | None = None
    line: int | None = None


class Request(NamedTuple):
    url: str
    wants_body: Callable[[str], bool] = lambda media_type: True
    limit: int = limits.BODY_BYTES  # the body is cut off soon after this many bytes
    is_body_optional: bool = False  # the status counts even if the body cannot be read
    error_bodies: Container[int] = ()  # the error statuses whose body is wanted too
    method: str = "GET"  # only a page's own request to an origin of --render-allow has another
    content: bytes | None = None
    is_last_try: bool = False  # it gets no retry
    is_for_browser: bool = False  # its answer is not kept for --resume, since the rendered page is

    def wants_status_of(self, response: Response) -> bool:
        return response.is_success or response.status in self.error_bodies

    def wants_body_of(self, response: Response) -> bool:
        return self.wants_status_of(response) and self.wants_body(media_type(response.content_type))


@dataclass
class FileBody:
    """A body that stays on disk until the process that parses it reads it."""

    path: str


Body = bytes | FileBody


def bytes_of(body: Body, limit: int = limits.BODY_BYTES) -> bytes:
    """At most one byte past the limit, which shows that the body is longer."""
    if isinstance(body, bytes):
        return body
    with Path(body.path).open("rb", buffering=0) as file:
        return file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)


def media_type(content_type: str | None) -> str:
    return (content_type or "").partition(";")[0].strip().lower()


def is_html(media_type: str) -> bool:
    return media_type in ("text/html", "application/xhtml+xml")


@dataclass(slots=True)
class Response:
    url: str
    status: int | None = None
    content_type: str | None = None
    headers: list[Header] = field(default_factory=list)
    body: Body = b""
    size: int | None = None
    location: str | None = None
    location_fragment: str | None = None
    file: str | None = None  # the file that is served, or whose rule answers
    line: int | None = None
    rewritten_by: tuple[str | None, int | None] = None, None  # the file and line of a rule that chose `file`
    base: str | None = None  # what its relative references resolve against, where that is not `url`
    catch_all: bool = False  # answered as a made-up URL is
    unmodelled: bool = False  # a host's rule decides it, and cannot be followed
    failure: str | None = None  # such as network_error, timeout, tls_error or parsing_error
    error: str | None = None
    was_connected: bool = False  # for an external request that failed: it did reach the server
    moved_to: str | None = None  # for an external request: where the permanent redirects at its start end
    seconds: float | None = None  # that a server took
    deserves_last_try: bool = False

    @property
    def is_success(self) -> bool:
        return (self.status or 0) // 100 == 2

    @property
    def is_answer(self) -> bool:
        """Whether asking again is unlikely to give another."""
        return not self.failure and (self.status or 0) < 500

    @property
    def has_content(self) -> bool:
        """An empty 200 is an empty file, but an empty 204 or 202 is all that it should be."""
        is_own = self.is_success and not self.catch_all and not self.failure
        return is_own and (self.status == 200 or bool(self.body))

    @property
    def is_html(self) -> bool:
        return self.has_content and is_html(media_type(self.content_type))

    def header(self, name: str) -> str | None:
        return next((header.value for header in self.headers if header.name == name), None)

    def redirect(self, location: str) -> None:
        address, self.location_fragment = urls.split_fragment(location)
        self.location = urls.absolute(address, self.url)
        if self.location is None:
            self.error = f"returns {self.status} with an invalid Location"

    def describe(self) -> str:
        if self.error:
            return self.error
        if self.location:
            return f"redirects to {self.location}"
        if self.catch_all:
            return "returns the same page as a made-up URL"
        kind = f" with {self.content_type or 'no content type'}" if self.is_success else ""
        return f"returns {self.status}{kind}"
