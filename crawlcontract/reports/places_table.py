"""The report for a spreadsheet: a row for each place."""

import io
from collections.abc import Iterator

from crawlcontract.judge.verdict import Verdict
from crawlcontract.reports.tables import write_csv
from crawlcontract.snapshot.reader import Result

_COLUMNS = """
    severity rule_id url key message cause role page file line written edit_file edit_line
    fix replacement safe new fingerprint
"""


def csv_report(verdict: Verdict) -> str:
    text = io.StringIO()
    further = ["clicks"] if verdict.traffic else []
    further += ["first_seen"] if any(finding.first_seen for finding in verdict.findings) else []
    write_csv(Result(_COLUMNS.split() + further, _rows(verdict, further)), text)
    return text.getvalue()


def _rows(verdict: Verdict, further: list[str]) -> Iterator[tuple[object, ...]]:
    titles = {cause.id: cause.title for cause in verdict.causes}
    for finding in verdict.findings:
        rule, cause = finding.rule, titles.get(finding.cause or "")
        for place in finding.sources:
            yield (
                *(finding.severity, rule.id, finding.url, finding.key, finding.message, cause),
                *(place.role, place.url, place.file, place.line, place.written),
                *((place.edit.file, place.edit.line) if place.edit else (None, None)),
                *(rule.fix, *(place.replacement or (None, None))),
                *(finding.new, finding.fingerprint),
                *(getattr(finding, name) for name in further),
            )
