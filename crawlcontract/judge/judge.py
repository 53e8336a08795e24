"""From a snapshot and a configuration to a verdict."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import structs

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import Known
from crawlcontract.config.policy import Policy
from crawlcontract.config.rule import Rule, Severity
from crawlcontract.config.secrets import header_redactor
from crawlcontract.judge.baseline import findings_of_baseline, old_findings
from crawlcontract.judge.causes import find_causes, read_causes
from crawlcontract.judge.comparison import (
    changes,
    not_compared,
    require_comparable,
    require_enough_compared,
)
from crawlcontract.judge.engine import Run, add_source_lines, run_rules
from crawlcontract.judge.finding_tables import read_as_known, read_findings
from crawlcontract.judge.gate import apply_gate
from crawlcontract.judge.recorded_gate import recorded_gate, require_same_comparison, starting_from
from crawlcontract.judge.sightings import add_sightings
from crawlcontract.judge.verdict import Changes, Coverage, NotEvaluated, Verdict
from crawlcontract.judge.weighing import weigh
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import SnapshotError
from crawlcontract.snapshot.reader import Snapshot


class Found(NamedTuple):
    run: Run
    of_baseline: Known | None


def find(
    snapshot: Snapshot, configuration: Configuration, trace: Callable[[], object] = lambda: None
) -> Found:
    """Runs all rules that are on. With `trace`, a scan records the source lines of their findings."""
    configuration.require_comparison()
    baseline, of_baseline = snapshot.baseline, None
    if baseline:
        require_comparable(baseline, snapshot.scan["site"], configuration)
        of_baseline = findings_of_baseline(
            baseline, configuration
        )  # first, since each run replaces the tables
    rules = configuration.enabled_rules("scan", "diff") if baseline else configuration.enabled_rules("scan")
    run = run_rules(snapshot, configuration.policy, rules)
    trace()
    add_source_lines(snapshot)
    return Found(run, of_baseline)


def conclude(snapshot: Snapshot, configuration: Configuration, found: Found) -> Verdict:
    """With a baseline or a known file, each finding is marked new or not."""
    verdict = _verdict(snapshot, configuration, found.run, changes(snapshot, configuration.policy))
    verdict.not_evaluated += [
        NotEvaluated(row["rule_id"], "the scan had this rule, which is not loaded; see --rules", is_rule=True)
        for row in snapshot.query("SELECT DISTINCT rule_id FROM findings ORDER BY ALL")
        if row["rule_id"] not in configuration.rules
    ]
    old = found.of_baseline and old_findings(snapshot, found.of_baseline, verdict.findings)
    return apply_gate(verdict, snapshot, configuration, old)


def check(snapshot: Snapshot, configuration: Configuration, with_excuses: bool = True) -> Verdict:
    """Judges a stored snapshot, starting from its own gate. Without its excuses, it only lists findings."""
    gate = recorded_gate(snapshot)
    if gate and not with_excuses:
        gate = structs.replace(gate, known=None, switches={})
    configuration = _redacted(starting_from(gate, configuration) if gate else configuration, snapshot)
    if configuration.policy_tables & {"rules", "exclusions", "params"}:
        configuration.require_known_rules()
    if not gate or not gate.comparison or snapshot.baseline:
        return conclude(snapshot, configuration, find(snapshot, configuration))
    if with_excuses:
        require_same_comparison(gate, configuration)
    run = _run(snapshot, configuration.policy, configuration.enabled_rules("scan", "diff"), replays_diff=True)
    verdict = _verdict(snapshot, configuration, run, gate.comparison.changes)
    verdict.not_evaluated += [gap for gap in gate.comparison.gaps if gap not in verdict.not_evaluated]
    return apply_gate(verdict, snapshot, configuration, gate.comparison.known if with_excuses else None)


def diff(snapshot: Snapshot, configuration: Configuration) -> Verdict:
    assert snapshot.baseline is not None
    require_comparable(snapshot.baseline, snapshot.scan["site"], configuration)
    configuration = _redacted(configuration, snapshot)
    run = _run(snapshot, configuration.policy, configuration.enabled_rules("diff"))
    verdict = _verdict(snapshot, configuration, run, changes(snapshot, configuration.policy))
    apply_gate(verdict, snapshot, configuration)
    require_enough_compared(verdict, snapshot, configuration)
    return verdict


def coverage(snapshot: Snapshot, configuration: Configuration) -> Verdict:
    _require_complete(snapshot)
    if reason := snapshot.lacks("sitemaps"):
        raise SnapshotError(f"{snapshot.path} has no coverage to show: {reason}. `check` says more.")
    configuration = _redacted(configuration, snapshot)
    policy = configuration.policy
    rules = [rule for rule in configuration.rules.values() if rule.header.coverage]

    def severity_of(rule: Rule) -> Severity:
        """A rule that is off still gives its count. As an info, it gets no cause."""
        return (
            "info" if policy.setting_of(rule) == "off" else policy.severity_of(rule) or rule.header.severity
        )

    run = _run(snapshot, policy, [(rule, severity_of(rule)) for rule in rules])
    verdict = _verdict(snapshot, configuration, run)
    [counts] = snapshot.query(bundled_query("reports", "coverage"))
    extra, missing = (
        [finding.url for finding in verdict.findings if finding.rule.header.coverage == name]
        for name in ("extra", "missing")
    )
    verdict.coverage = Coverage(**counts, extra=extra, missing=missing)
    verdict.findings = [finding for finding in verdict.findings if policy.setting_of(finding.rule) != "off"]
    return apply_gate(verdict, snapshot, configuration)


def require_complete_pair(snapshot: Snapshot, configuration: Configuration) -> None:
    """A successor can be named only where both scans have seen all its rivals."""
    assert snapshot.baseline is not None
    require_comparable(snapshot.baseline, snapshot.scan["site"], configuration)
    _require_complete(snapshot.baseline)
    _require_complete(snapshot)


def _require_complete(snapshot: Snapshot) -> None:
    if not snapshot.scan["complete"]:
        raise SnapshotError(
            f"{snapshot.path} is incomplete, so what it lacks proves nothing. "
            "Scan again without --allow-partial or --max-depth."
        )


def _redacted(configuration: Configuration, snapshot: Snapshot) -> Configuration:
    return configuration.redacted(header_redactor(configuration.crawl, snapshot.scan["site"]))


def _run(
    snapshot: Snapshot, policy: Policy, rules: Iterable[tuple[Rule, Severity]], replays_diff: bool = False
) -> Run:
    run = run_rules(snapshot, policy, rules, replays_diff)
    add_source_lines(snapshot)
    return run


def _verdict(
    snapshot: Snapshot, configuration: Configuration, run: Run, changes: Changes | None = None
) -> Verdict:
    gaps = [NotEvaluated(**gap) for gap in snapshot.query("SELECT subject, reason FROM gaps ORDER BY ALL")]
    notices = [
        row["notice"]
        for row in snapshot.query("FROM notices UNION ALL FROM facts.source_notices ORDER BY ALL")
    ]
    notices += snapshot.notices + find_causes(snapshot)
    traffic = weigh(snapshot)
    segments = configuration.policy.segment_rows()
    if segments and segments != snapshot.query("FROM facts.segments ORDER BY position"):
        notices.append("The policy's [segments] differ from the scan's, and take effect at the next scan.")
    findings = read_findings(snapshot, run.evaluated, configuration.places_kept)
    add_sightings(snapshot, findings)
    return Verdict(
        scan=snapshot.scan,
        pages=snapshot.query("SELECT count(*) AS pages FROM pages")[0]["pages"],
        sitemaps=snapshot.query("SELECT url, entries FROM sitemaps WHERE state = 'read' ORDER BY url"),
        policy=configuration.policy,
        inputs={row["file"]: row["path"] for row in snapshot.query("FROM inputs")},
        findings=findings,
        causes=read_causes(snapshot, findings),
        excluded_findings=read_as_known(snapshot, excluded=True),
        evaluated=run.evaluated,
        not_evaluated=run.not_evaluated + gaps + not_compared(snapshot, configuration.policy),
        notices=notices + run.notices,
        unchecked=snapshot.query("FROM unchecked ORDER BY flag, what"),
        traffic=traffic,
        changes=changes,
    )
