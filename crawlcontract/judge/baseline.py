"""Which findings a release has inherited from its baseline."""

import json

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import Known
from crawlcontract.judge.engine import Run
from crawlcontract.judge.findings import Finding
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.scope import ScanScope
from crawlcontract.snapshot.reader import Snapshot


def old_findings(snapshot: Snapshot, configuration: Configuration, findings: list[Finding]) -> Known:
    baseline = snapshot.baseline
    assert baseline is not None
    before = Run(baseline, configuration.policy, sources_kept=1).findings(configuration.enabled_rules("scan"))
    old = {finding.as_known for finding in before}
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
    return Known(old, ScanScope.of(baseline.scan["scope"]))
