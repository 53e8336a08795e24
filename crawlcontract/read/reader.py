"""Reads one body: extraction, then resolution. It runs in a worker process where a site is large."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from crawlcontract.model import limits
from crawlcontract.model.exchange import Body, Response, bytes_of
from crawlcontract.model.packing import pack_columns
from crawlcontract.model.records import (
    NO_SELECTORS,
    Declaration,
    Directive,
    Document,
    Reference,
    References,
    Selectors,
    Summary,
    UnreadableError,
)
from crawlcontract.model.site import Site
from crawlcontract.read.formats import extract
from crawlcontract.read.resolution import Resolved, resolve
from crawlcontract.read.sign_out import is_sign_out_text


class Job(NamedTuple):
    body: Body
    base: str
    content_type: str | None = None
    format: str = "html"
    fetched: Sequence[str] = ()  # the data that its scripts asked for
    has_lines: bool = True  # those of a rendered page are in no file

    @classmethod
    def of(cls, response: Response, format: str = "html") -> Job:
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
    selectors: Selectors = NO_SELECTORS
    notes_nofollow: bool = False
    notes_sign_out: bool = False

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
        document.references.add([Reference(url, "data", "fetch", None) for url in job.fetched])
        resolved = resolve(document, job.base, self.site)
        if not job.has_lines:
            _drop_lines(document)
        return _packed(document, resolved, self._leads(document.references, resolved.indexes))

    def _leads(self, references: References, indexes: list[int]) -> list[tuple[int, str]]:
        usages = references.usage
        if self.notes_nofollow and (
            rels := {rel for rel in set(references.rel) if rel and "nofollow" in rel.lower()}
        ):
            pairs = zip(usages, references.rel, strict=True)
            usages = ["nofollow" if usage == "link" and rel in rels else usage for usage, rel in pairs]
        leads = list(zip(indexes, usages, strict=True))
        if self.notes_sign_out:  # these come first, since an icon may link to the same URL earlier
            labelled = zip(indexes, references.usage, references.text, strict=True)
            leads[:0] = [
                (index, "sign_out")
                for index, usage, text in labelled
                if usage == "link" and is_sign_out_text(text or "")
            ]
        return list(dict.fromkeys(leads))

    def read_all(self, jobs: list[Job]) -> list[Reading | Unreadable]:
        return [self.read(job) for job in jobs]


def _drop_lines(document: Document) -> None:
    document.references.line[:] = [None] * len(document.references.line)
    for name in ("declarations", "directives", "metas", "headings", "jsonld", "extracts", "sitemaps"):
        setattr(document, name, [fact._replace(line=None) for fact in getattr(document, name)])


def _packed(document: Document, resolved: Resolved, leads: list[tuple[int, str]]) -> Reading:
    references = document.references
    tables: dict[str, dict[str, Sequence[Any]]] = {
        "links": references._asdict() | {"target_id": resolved.indexes, "fragment": resolved.fragments},
        "anchors": {"name": document.anchors},
        "metas": _columns(document.metas),
        "headings": _columns(document.headings),
        "jsonld": _columns(document.jsonld),
        "extracts": _columns(document.extracts),
        "selected": {"segment": document.segments},
    }
    sitemaps = zip(resolved.sitemaps, document.sitemaps, strict=True)
    return Reading(
        summary=document.summary,
        targets=resolved.targets,
        leads=leads,
        declarations=list(zip(document.declarations, resolved.declared, strict=True)),
        directives=document.directives,
        sitemaps=[(url, link.line) for url, link in sitemaps if url],
        tables={name: pack_columns(columns) for name, columns in tables.items() if any(columns.values())},
    )


def _columns(records: Sequence[Any]) -> dict[str, Sequence[Any]]:
    return dict(zip(records[0]._fields, zip(*records, strict=True), strict=True)) if records else {}
