"""Which findings a release has inherited from its baseline."""

import json

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import Known
from crawlcontract.judge.engine import run_rules
from crawlcontract.judge.finding_tables import read_as_known
from crawlcontract.judge.findings import Finding
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.scope import ScanScope
from crawlcontract.snapshot.reader import Snapshot


def findings_of_baseline(baseline: Snapshot, configuration: Configuration) -> Known:
    """By today's rules and policy."""
    run_rules(baseline, configuration.policy, configuration.enabled_rules("scan"))
    return Known(set(read_as_known(baseline, excluded=False)), ScanScope.of(baseline.scan["scope"]))


def old_findings(snapshot: Snapshot, before: Known, findings: list[Finding]) -> Known:
    """`before` holds the baseline's own findings."""
    baseline, old = snapshot.baseline, set(before.entries)
    assert baseline is not None
    if snapshot.scan["external"]:
        inherited = {row["url"] for row in snapshot.query(bundled_query("gates", "inherited_links"))}
        old |= {
            one.as_known for one in findings if "external" in one.rule.header.needs and one.url in inherited
        }
    referred = [one for one in findings if one.rule.header.exclude_sources and one.as_known in old]
    if referred:
        asked = {"urls": json.dumps([one.url for one in referred])}
        again = {row["url"] for row in snapshot.query(bundled_query("gates", "newly_referred"), asked)}
        old -= {one.as_known for one in referred if one.url in again}
    if baseline.scan["recorded_version"] < snapshot.scan["recorded_version"]:
        unseen = {row["url"] for row in snapshot.query(bundled_query("gates", "unseen_before"))}
        old |= {one.as_known for one in findings if one.rule.header.evidence and one.url in unseen}
    return before._replace(entries=old)
