"""What one URL returns."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from crawlcontract import urls
from crawlcontract.extract.records import Document
from crawlcontract.site import Site

_SECRET_HEADERS = {"set-cookie", "set-cookie2", "basic-auth", "authorization", "cookie"}


class Header(NamedTuple):
    name: str  # in lower case
    value: str
    file: str | None = None
    line: int | None = None

    @property
    def is_secret(self) -> bool:
        return self.name in _SECRET_HEADERS


@dataclass(slots=True)
class Answer:
    url: str
    status: int | None = None
    content_type: str | None = None
    location: str | None = None
    location_fragment: str | None = None
    headers: list[Header] = field(default_factory=list)
    file: str | None = None  # the file that is served, or whose rule answers
    line: int | None = None
    catch_all: bool = False  # answered as a made-up URL is
    unmodelled: bool = False  # a host's rule decides it, and cannot be followed
    failure: str | None = None  # network_error, timeout, tls_error, http_status or parsing_error
    error: str | None = None
    body: bytes = b""
    # Answers with one key share a document, and the first of them carries it.
    document_key: Hashable | None = None
    document: Document | None = None

    @property
    def is_html(self) -> bool:
        return self.status == 200 and not self.catch_all and not self.failure and is_html(self.content_type)

    def redirect(self, location: str, site: Site) -> None:
        address, self.location_fragment = urls.split_fragment(location)
        target = site.resolve(address, self.url)
        if site.scope(target) == "invalid_url":
            self.error = f"answers {self.status} with a Location that is no URL"
        else:
            self.location = target

    def describe(self) -> str:
        if self.error:
            return self.error
        if self.location:
            return f"redirects to {self.location}"
        if self.catch_all:
            return "answers as any made-up path does"
        kind = f" with {self.content_type or 'no content type'}" if self.status == 200 else ""
        return f"answers {self.status}{kind}"


def is_html(content_type: str | None) -> bool:
    return (content_type or "").partition(";")[0].strip().lower() in ("text/html", "application/xhtml+xml")
