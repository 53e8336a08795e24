"""Decides which findings are new, and which of them fail."""

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import KnownFinding
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.display import counted
from crawlcontract.snapshot.reader import Snapshot


def apply_gate(
    verdict: Verdict, snapshot: Snapshot, configuration: Configuration, old: set[KnownFinding] | None = None
) -> Verdict:
    """`old` holds the findings of the baseline, if there is one."""
    gate, known, fail_on = (
        configuration.gate,
        configuration.known_at(verdict.scan["site"]),
        configuration.fail_on,
    )
    verdict.gate = [f"--fail-on {fail_on[-1] if fail_on else 'never'}"]
    verdict.gate += ["--known"] * (known is not None) + ["--fail-on-new"] * gate.fail_on_new
    verdict.old = old
    excused = set(known or ())
    if known is not None or old is not None:
        _mark_new(verdict, excused | (old or set()))
    if old and gate.fail_on_new:
        excused |= old
    verdict.failing = [
        finding
        for finding in verdict.findings
        if finding.severity in fail_on and (finding.new is not False or finding.as_known not in excused)
    ]
    for is_on, column, flag in (
        (gate.fail_on_dead, "dead", "--fail-on-dead"),
        (gate.fail_on_non_200, "non_200", "--fail-on-non-200"),
    ):
        verdict.gate += [flag] * is_on
        if is_on and (count := snapshot.query(f"SELECT count(*) AS n FROM links WHERE {column}")[0]["n"]):
            verdict.failed_gates.append(f"{flag}: {counted(count, 'link')}")
    return verdict


def _mark_new(verdict: Verdict, known: set[KnownFinding]) -> None:
    present = set()
    for finding in verdict.findings:
        entry = finding.as_known
        finding.new = entry not in known
        present.add(entry)
    # A finding that an incomplete scan did not meet may still be there.
    evaluated = {rule.id for rule in verdict.evaluated} if verdict.complete else set()
    # Nor is a finding fixed by losing its URL.
    lost = {finding.as_known.url for finding in verdict.findings if finding.rule.header.loses_url}
    gone = (entry for entry in known - present if entry.url not in lost)
    verdict.fixed = sorted(entry for entry in gone if entry.rule_id in evaluated)
