"""A finding, and the places that cause it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from crawlcontract.config.known import KnownFinding
from crawlcontract.config.rule import Rule, Severity
from crawlcontract.model import urls
from crawlcontract.model.display import counted
from crawlcontract.model.places import SourceLine, place
from crawlcontract.model.repository import is_in_repository


class Replacement(NamedTuple):
    url: str
    safe: bool  # or else it is a guess


class Fix(NamedTuple):
    """The edit of one address in a source."""

    file: str
    line: int
    column: int  # in characters, from 1
    old: str
    new: str
    safe: bool
    changes_path: bool  # and not just the fragment
    digest: str  # of the file that was scanned


class Unfixed(NamedTuple):
    """Places that have a replacement, and no edit."""

    reason: str
    place: str  # in the sources, or else the first page
    pages: int


class Place(NamedTuple):
    url: str
    file: str | None
    line: int | None
    role: str | None
    note: str | None
    written: str | None = None  # the address as it is typed there
    edit: SourceLine | None = None
    is_changed: bool = False  # the author's change wrote that line
    replacement: Replacement | None = None  # with this place's fragment

    @property
    def place(self) -> str:
        return place(self.url, self.file, self.line)


class ShownPlace(NamedTuple):
    role: str | None
    place: str
    remark: str


@dataclass(slots=True)
class Finding:
    rule: Rule
    severity: Severity
    url: str
    key: str
    message: str
    evidence: dict[str, Any]
    sources: list[Place]
    source_count: int  # more than `sources` holds, where a report needs only the first
    cause: str | None  # the id of its cause. An info has none
    clicks: int | None  # of its URL and the pages of its places
    site: str
    stable_url: str  # what identifies it, whichever variant its page is known by
    fingerprint: str
    replacement: Replacement | None
    fixes: list[Fix]
    unfixed: list[Unfixed]
    new: bool | None = None
    first_seen: datetime | None = None  # with a history
    seen_again: datetime | None = None  # if a scan since then did not have it

    @property
    def relative_url(self) -> str:
        return urls.relative(self.url, self.site)

    @property
    def relative_key(self) -> str:
        return urls.relative(self.key, self.site)

    @property
    def as_known(self) -> KnownFinding:
        return KnownFinding.of(self.rule.id, self.stable_url, self.key, self.site)

    @property
    def is_changed(self) -> bool:
        return any(source.is_changed for source in self.sources)

    @property
    def suggestion(self) -> tuple[str, str] | None:
        """`use` or `try`, and the URL."""
        url = self.evidence.get("suggestion")
        return ("use" if self.replacement and self.replacement.safe else "try", str(url)) if url else None

    def remark(self, source: Place) -> str:
        """A source's note, with the address as it is written where that differs from the URL."""
        written = source.written or self.url
        is_plain = (
            written == self.url
            or (source.note or "").endswith(f" {written}")
            or (written.startswith(("/", "#")) and self.url.endswith(written))
        )
        return ", ".join(filter(None, [source.note, "" if is_plain else f'written as "{written}"']))

    def shown_places(self, limit: int | None) -> tuple[list[ShownPlace], int]:
        """Its first places, led by the line to edit and with each such line once; and how many are left."""
        alike: dict[object, list[Place]] = defaultdict(list)
        for source in sorted(self.sources, key=lambda source: not source.is_changed):
            alike[source.edit if source.edit and source.edit.line else source].append(source)
        repeats = {id(sources[0]): len(sources) for sources in alike.values()}
        firsts = capped([sources[0] for sources in alike.values()], limit or len(alike))
        shown = [self._shown(source, repeats[id(source)]) for source in firsts]
        rest = self.source_count - sum(repeats[id(source)] for source in firsts)
        return [one for one in shown if one.place != self.url or one.remark], rest

    def _shown(self, source: Place, repeats: int) -> ShownPlace:
        edit, remarks = source.edit, [self.remark(source)]
        if repeats > 1:
            is_built = edit and not is_in_repository(source.url)
            remarks.append(f"built into {counted(repeats, 'place')}" if is_built else f"{repeats:,} times")
        elif edit and not f"/{edit.place}".endswith(f"/{source.place}"):
            remarks.append(f"built as {source.place}")
        return ShownPlace(source.role, edit.place if edit else source.place, ", ".join(filter(None, remarks)))


def capped(sources: list[Place], limit: int) -> list[Place]:
    """The first sources, among which there is always what was observed."""
    if len(sources) <= limit:
        return sources
    observed = [source for source in sources if source.role == "observed"]
    others = [source for source in sources if source.role != "observed"]
    observed = observed[: max(limit - len(others), limit // 2)]
    return others[: limit - len(observed)] + observed


def by_rule(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[finding.rule.id].append(finding)
    return list(groups.values())
