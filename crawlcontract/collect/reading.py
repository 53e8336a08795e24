"""Reads one body: extraction, then resolution. It runs in a worker process where a site is large."""

from dataclasses import dataclass
from typing import NamedTuple

from crawlcontract.collect.resolution import Resolved, resolve
from crawlcontract.extract.html import read_html
from crawlcontract.model import limits
from crawlcontract.model.exchange import Body, Response, bytes_of
from crawlcontract.model.records import Selector, UnreadableError
from crawlcontract.model.site import Site


class Job(NamedTuple):
    body: Body
    base: str
    content_type: str | None = None

    @classmethod
    def of(cls, response: Response) -> "Job":
        return cls(response.body, response.base or response.url, response.content_type)


class Unreadable(NamedTuple):
    reason: str


@dataclass(frozen=True)
class Reader:
    site: Site
    selectors: tuple[Selector, ...] = ()

    def read(self, job: Job) -> Resolved | Unreadable:
        try:
            body = bytes_of(job.body)
            if len(body) > limits.BODY_BYTES:
                return Unreadable("is larger than 50 MB")
            return resolve(read_html(body, job.content_type, self.selectors), job.base, self.site)
        except OSError as error:
            return Unreadable(f"cannot be read: {error.strerror}")
        except UnreadableError as error:
            return Unreadable(f"cannot be read: {error}")

    def read_all(self, jobs: list[Job]) -> list[Resolved | Unreadable]:
        return [self.read(job) for job in jobs]
