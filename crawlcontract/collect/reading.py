"""Reads one body: extraction, then resolution. It runs in a worker process where a site is large."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crawlcontract.collect.resolution import Resolved, resolve
from crawlcontract.collect.sign_out import is_sign_out_text
from crawlcontract.extract.formats import extract
from crawlcontract.model import limits
from crawlcontract.model.exchange import Body, Response, bytes_of
from crawlcontract.model.records import Declaration, Directive, Document, Selector, Summary, UnreadableError
from crawlcontract.model.site import Site
from crawlcontract.snapshot.packing import pack


class Job(NamedTuple):
    body: Body
    base: str
    content_type: str | None = None
    format: str = "html"

    @classmethod
    def of(cls, response: Response, format: str = "html") -> "Job":
        return cls(response.body, response.base or response.url, response.content_type, format)


class Unreadable(NamedTuple):
    reason: str


class Reading(NamedTuple):
    """What the crawl needs of a document. The many rows that it only stores travel packed."""

    summary: Summary
    targets: list[str | None]  # None names the document itself
    leads: list[tuple[int, str]]  # each distinct index into `targets`, with a usage, `nofollow` or `sign_out`
    declarations: list[tuple[Declaration, str | None]]  # each with its target
    directives: list[Directive]
    sitemaps: list[tuple[str, int | None]]  # each URL with its line
    tables: dict[str, bytes]


@dataclass(frozen=True)
class Reader:
    site: Site
    selectors: tuple[Selector, ...] = ()
    is_wary: bool = False  # following a link may change something, or never end

    def read(self, job: Job) -> Reading | Unreadable:
        try:
            body = bytes_of(job.body)
            if len(body) > limits.BODY_BYTES:
                return Unreadable("is larger than 50 MB")
            document = extract(job.format, body, job.content_type, self.selectors)
        except OSError as error:
            return Unreadable(f"cannot be read: {error.strerror}")
        except UnreadableError as error:
            return Unreadable(f"cannot be read: {error}")
        return _packed(document, resolve(document, job.base, self.site), self.is_wary)

    def read_all(self, jobs: list[Job]) -> list[Reading | Unreadable]:
        return [self.read(job) for job in jobs]


def _packed(document: Document, resolved: Resolved, is_wary: bool) -> Reading:
    references = document.references
    tables: dict[str, dict[str, Sequence[Any]]] = {
        "links": references._asdict() | {"target_id": resolved.indexes, "fragment": resolved.fragments},
        "anchors": {"name": document.anchors},
        "metas": _columns(document.metas),
        "headings": _columns(document.headings),
        "jsonld": _columns(document.jsonld),
        "extracts": _columns(document.extracts),
    }
    usages = (
        map(_wary_usage, references.usage, references.rel, references.text) if is_wary else references.usage
    )
    sitemaps = zip(resolved.sitemaps, document.sitemaps, strict=True)
    leads = list(dict.fromkeys(zip(resolved.indexes, usages, strict=True)))
    if is_wary:  # an icon may link to the same URL before the text does
        leads.sort(key=lambda lead: lead[1] != "sign_out")
    return Reading(
        summary=document.summary,
        targets=resolved.targets,
        leads=leads,
        declarations=list(zip(document.declarations, resolved.declared, strict=True)),
        directives=document.directives,
        sitemaps=[(url, link.line) for url, link in sitemaps if url],
        tables={name: pack(columns) for name, columns in tables.items() if any(columns.values())},
    )


def _wary_usage(usage: str, rel: str | None, text: str | None) -> str:
    if usage == "link" and text and is_sign_out_text(text):
        return "sign_out"
    return "nofollow" if usage == "link" and rel and "nofollow" in rel.lower() else usage


def _columns(records: Sequence[Any]) -> dict[str, Sequence[Any]]:
    return dict(zip(records[0]._fields, zip(*records, strict=True), strict=True)) if records else {}
