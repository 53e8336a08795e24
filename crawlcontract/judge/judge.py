"""From a snapshot and a configuration to a verdict."""

from msgspec import structs

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.rule import Rule, Severity
from crawlcontract.config.secrets import header_redactor
from crawlcontract.judge.baseline import old_findings
from crawlcontract.judge.edits import attach_edits
from crawlcontract.judge.engine import Run
from crawlcontract.judge.gate import apply_gate
from crawlcontract.judge.recorded_gate import (
    Comparison,
    recorded_gate,
    require_same_comparison,
    starting_from,
)
from crawlcontract.judge.verdict import Changes, Coverage, NotEvaluated, Verdict
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import SnapshotError
from crawlcontract.snapshot.reader import Row, Snapshot


def check(snapshot: Snapshot, configuration: Configuration) -> Verdict:
    """All rules that are on. With a baseline or a known file, each finding is marked new or not."""
    configuration.require_comparison()
    baseline = snapshot.baseline
    if baseline:
        require_comparable(baseline, snapshot.scan["site"], configuration)
    rules = configuration.enabled_rules("scan", "diff") if baseline else configuration.enabled_rules("scan")
    verdict = _verdict(snapshot, configuration, rules)
    verdict.not_evaluated += [
        NotEvaluated(row["rule_id"], "the scan had this rule, which is not loaded; see --rules", is_rule=True)
        for row in snapshot.query("SELECT DISTINCT rule_id FROM findings ORDER BY ALL")
        if row["rule_id"] not in configuration.rules
    ]
    if not baseline:
        return apply_gate(verdict, snapshot, configuration)
    return apply_gate(
        verdict, snapshot, configuration, old_findings(snapshot, configuration, verdict.findings)
    )


def check_again(snapshot: Snapshot, configuration: Configuration, with_excuses: bool = True) -> Verdict:
    """`check` for a stored snapshot, starting from its own gate."""
    gate = recorded_gate(snapshot)
    if gate and not with_excuses:
        gate = structs.replace(gate, known=None, comparison=None, switches={})
    configuration = _redacted(starting_from(gate, configuration) if gate else configuration, snapshot)
    if configuration.policy_tables & {"rules", "exclusions", "params"}:
        configuration.require_known_rules()
    if not gate or not gate.comparison or snapshot.baseline:
        return check(snapshot, configuration)
    require_same_comparison(gate, configuration)
    rules = configuration.enabled_rules("scan", "diff")
    verdict = _verdict(snapshot, configuration, rules, gate.comparison)
    return apply_gate(verdict, snapshot, configuration, gate.comparison.known)


def diff(snapshot: Snapshot, configuration: Configuration) -> Verdict:
    require_diffable(snapshot, configuration)
    configuration = _redacted(configuration, snapshot)
    verdict = _verdict(snapshot, configuration, configuration.enabled_rules("diff"))
    return apply_gate(verdict, snapshot, configuration)


def coverage(snapshot: Snapshot, configuration: Configuration) -> Verdict:
    _require_complete(snapshot)
    if reason := snapshot.lacks("sitemaps"):
        raise SnapshotError(f"{snapshot.path} has no coverage to show: {reason}. `check` says more.")
    configuration = _redacted(configuration, snapshot)
    policy = configuration.policy
    rules = [rule for rule in configuration.rules.values() if rule.header.coverage]
    verdict = _verdict(
        snapshot, configuration, [(r, policy.severity_of(r) or r.header.severity) for r in rules]
    )
    [counts] = snapshot.query(bundled_query("reports", "coverage"))
    extra, missing = (
        [finding.url for finding in verdict.findings if finding.rule.header.coverage == name]
        for name in ("extra", "missing")
    )
    verdict.coverage = Coverage(**counts, extra=extra, missing=missing)
    verdict.findings = [finding for finding in verdict.findings if policy.setting_of(finding.rule) != "off"]
    return apply_gate(verdict, snapshot, configuration)


def _redacted(configuration: Configuration, snapshot: Snapshot) -> Configuration:
    return configuration.redacted(header_redactor(configuration.crawl, snapshot.scan["site"]))


def _verdict(
    snapshot: Snapshot,
    configuration: Configuration,
    rules: list[tuple[Rule, Severity]],
    recorded: Comparison | None = None,
) -> Verdict:
    [counts] = snapshot.query("SELECT count(*) AS pages FROM pages")
    sitemaps = snapshot.query("SELECT url, entries FROM sitemaps WHERE state = 'read' ORDER BY url")
    verdict = Verdict(snapshot.scan, counts["pages"], sitemaps, configuration.policy)
    verdict.inputs = {row["file"]: row["path"] for row in snapshot.query("FROM inputs")}
    if snapshot.baseline and verdict.complete:
        verdict.changes = _changes(snapshot, configuration)
    if recorded:
        verdict.changes = recorded.changes
    run = Run(
        snapshot, configuration.policy, configuration.sources_kept, recorded.findings if recorded else None
    )
    verdict.findings = run.findings(rules)
    attach_edits(verdict.findings, snapshot)
    verdict.evaluated, verdict.excluded_findings = run.evaluated, run.excluded
    gaps = snapshot.query("SELECT subject, reason FROM gaps ORDER BY ALL")
    verdict.not_evaluated = run.not_evaluated + [NotEvaluated(**gap) for gap in gaps]
    verdict.unchecked = snapshot.query("FROM unchecked ORDER BY flag, what")
    verdict.notices = [row["notice"] for row in snapshot.query("SELECT notice FROM notices ORDER BY ALL")]
    verdict.notices += run.exclusions.notices(
        {rule.id for rule in run.evaluated if not recorded or rule.header.kind == "scan"}
    )
    return verdict


def _changes(snapshot: Snapshot, configuration: Configuration) -> Changes:
    def rows(name: str) -> list[Row]:
        return snapshot.query(bundled_query("diff", name), variables=configuration.policy.variables())

    return Changes(
        lost_urls=rows("lost"),
        moved_urls=rows("moved"),
        gained_urls=rows("gained"),
        changed_urls=rows("changed"),
    )


def require_diffable(snapshot: Snapshot, configuration: Configuration) -> None:
    assert snapshot.baseline is not None
    require_comparable(snapshot.baseline, snapshot.scan["site"], configuration)
    _require_complete(snapshot)


def require_comparable(baseline: Snapshot, site: str, configuration: Configuration) -> None:
    earlier = urls.split_origin(baseline.scan["site"])[0]
    if baseline.scan["site"] != site and earlier != configuration.gate.earlier_origin(site):
        raise SnapshotError(
            f"The baseline {baseline.path} is a snapshot of {baseline.scan['site']}, not of {site}. "
            f"Scan both with the same --public-origin. If the site has moved, pass --moved-from {earlier}."
        )
    _require_complete(baseline)


def _require_complete(snapshot: Snapshot) -> None:
    if not snapshot.scan["complete"]:
        raise SnapshotError(
            f"{snapshot.path} is incomplete, so what it lacks proves nothing. "
            "Scan again without --allow-partial or --max-depth."
        )
