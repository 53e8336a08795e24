"""Gives the errors and warnings their causes, by the queries of sql/causes/ and sql/consequences/."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from crawlcontract.judge.finding_tables import has_faults
from crawlcontract.judge.findings import Finding
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query, bundled_sql
from crawlcontract.model.errors import QueryError
from crawlcontract.model.places import SourceLine
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.snapshot.relations import with_constants


@dataclass(eq=False)
class Cause:
    """The one change that removes its findings."""

    id: str
    kind: str
    title: str
    edit: SourceLine | None
    pages: int
    clicks: int | None
    is_changed: bool  # the author's change made it, or wrote one of its lines
    findings: list[Finding] = field(default_factory=list)

    @property
    def oldest(self) -> Finding:
        return min(self.findings, key=lambda finding: finding.first_seen or datetime.max)

    @property
    def line_to_edit(self) -> SourceLine | None:
        """Its own line, or else the first that the author's change wrote."""
        places = (place for finding in self.findings for place in finding.sources)
        return self.edit or next((place.edit for place in places if place.is_changed), None)


def find_causes(snapshot: Snapshot) -> list[str]:
    """Fills `verdict.causes`, and `verdict.caused` with the cause of each finding. Returns notices."""
    if not has_faults(snapshot):
        return []
    try:
        _run(snapshot, [*_insertions("causes", "offers"), *_insertions("consequences", "consequences")])
    except QueryError as error:  # the verdict must not depend on it
        _run(snapshot, [])
        return [f"Each finding is its own cause, since they could not be grouped: {error}"]
    return []


def _insertions(folder: str, table: str) -> Iterator[str]:
    for path in bundled_sql(f"sql/{folder}"):
        query = path.read_text(encoding="utf-8")
        yield f"INSERT INTO verdict.{table} BY NAME SELECT '{path.stem}' AS kind, * FROM ({query})"


def _run(snapshot: Snapshot, insertions: list[str]) -> None:
    statements = bundled_query("findings", "7_faults"), *insertions, bundled_query("findings", "8_causes")
    site = snapshot.scan["site"]
    snapshot.execute(with_constants(";\n".join(statements)), site=site, origin=urls.split_origin(site)[0])


def read_causes(snapshot: Snapshot, findings: Iterable[Finding]) -> list[Cause]:
    """Those with the most clicks first, and then those with the most findings."""
    causes = {}
    for row in snapshot.query("SELECT * EXCLUDE (findings, position) FROM verdict.causes ORDER BY position"):
        file, line = row.pop("edit_file"), row.pop("edit_line")
        causes[row["id"]] = Cause(edit=SourceLine(file, line) if file else None, **row)
    for finding in findings:
        if finding.cause:
            causes[finding.cause].findings.append(finding)
    return list(causes.values())
