"""Decides which findings are new, which are fixed, and which fail."""

import json

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import Known, KnownFinding
from crawlcontract.judge.verdict import Gate, Verdict
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.display import counted
from crawlcontract.model.scope import ScanScope
from crawlcontract.snapshot.reader import Snapshot


def apply_gate(
    verdict: Verdict, snapshot: Snapshot, configuration: Configuration, old: Known | None = None
) -> Verdict:
    """`old` holds the findings of the baseline, if there is one."""
    settings, known, fail_on = (
        configuration.gate,
        configuration.known_at(verdict.scan["site"]),
        configuration.fail_on,
    )
    gate = verdict.gate = Gate(
        fail_on, known is not None, settings.fail_on_new, settings.fail_on_dead, settings.fail_on_non_200
    )
    verdict.old = old
    if earlier := list(filter(None, (known, old))):
        _compare(verdict, snapshot, earlier)
    excused = set(known.entries if known else ())
    if old and gate.fail_on_new:
        excused |= old.entries
    verdict.failing = [
        finding
        for finding in verdict.findings
        if finding.severity in fail_on and (finding.new is not False or finding.as_known not in excused)
    ]
    failing_causes = {finding.cause for finding in verdict.failing}
    verdict.causes.sort(key=lambda cause: cause.id not in failing_causes)
    for is_on, column, flag in (
        (gate.fail_on_dead, "dead", "--fail-on-dead"),
        (gate.fail_on_non_200, "non_200", "--fail-on-non-200"),
    ):
        if is_on and (count := snapshot.query(f"SELECT count(*) AS n FROM links WHERE {column}")[0]["n"]):
            verdict.failed_gates.append(f"{flag}: {counted(count, 'link')}")
    return verdict


def _compare(verdict: Verdict, snapshot: Snapshot, earlier: list[Known]) -> None:
    present = set(verdict.excluded_findings)
    for finding in verdict.findings:
        entry = finding.as_known
        finding.new = not any(entry in known.entries for known in earlier)
        present.add(entry)
    absent: set[KnownFinding] = set()
    for known in earlier:
        absent |= known.entries - present
        verdict.unseen |= _unseen(known._replace(entries=known.entries - present), verdict, snapshot)
    # A finding is not fixed by losing its URL.
    lost = {finding.as_known.url for finding in verdict.findings if finding.rule.header.loses_url}
    verdict.fixed = sorted(entry for entry in absent - verdict.unseen if entry.url not in lost)


def _unseen(absent: Known, verdict: Verdict, snapshot: Snapshot) -> set[KnownFinding]:
    """Those that may still be there, since the scan did not look at them or could not verify them."""
    rules = {rule.id: rule for rule in verdict.evaluated} if verdict.complete else {}
    judged, site = [entry for entry in absent.entries if entry.rule_id in rules], verdict.scan["site"]
    if not judged:
        return absent.entries
    asked = [
        {
            "position": position,
            "url": urls.from_relative(entry.url, site),
            "key": urls.from_relative(entry.key, site),
            "is_of_references": rules[entry.rule_id].header.exclude_sources,
        }
        for position, entry in enumerate(judged)
    ]
    scope = ScanScope.of(verdict.scan["scope"])
    choices = {
        "is_narrower": bool(scope and absent.scope and not scope.covers(absent.scope)),
        "is_shared": bool(absent.scope and absent.scope.is_shared),
    }
    rows = snapshot.query(bundled_query("gates", "looked_at"), {"findings": json.dumps(asked), **choices})
    return absent.entries - {judged[row["position"]] for row in rows}
