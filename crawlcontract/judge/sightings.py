"""Says when each finding was first seen, if the snapshot has a history."""

from crawlcontract.judge.findings import Finding
from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Snapshot


def add_sightings(snapshot: Snapshot, findings: list[Finding]) -> None:
    if not (snapshot.history and findings):
        return
    seen = {row["fingerprint"]: row for row in snapshot.query(bundled_query("history", "first_seen"))}
    for finding in findings:
        row = seen[finding.fingerprint]
        finding.first_seen, finding.seen_again = row["first_seen"], row["seen_again"]
