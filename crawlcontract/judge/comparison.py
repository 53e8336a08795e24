"""What has changed since the baseline, as far as both scans have read."""

from functools import partial

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.policy import Policy
from crawlcontract.config.rule import bundled_rules
from crawlcontract.judge.shared_calls import with_shared_calls
from crawlcontract.judge.verdict import Changes, NotEvaluated, Verdict
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import SnapshotError
from crawlcontract.model.repository import is_in_repository
from crawlcontract.snapshot.reader import Row, Snapshot

_THRESHOLD = "max_indexable_url_loss_percent"


def changes(snapshot: Snapshot, policy: Policy) -> Changes | None:
    if not snapshot.baseline:
        return None
    rows = partial(_rows, snapshot=snapshot, policy=policy)
    are_complete = snapshot.scan["complete"] and snapshot.baseline.scan["complete"]
    return Changes(
        lost_urls=rows("lost"),
        moved_urls=rows("moved"),
        gained_urls=rows("gained"),
        changed_urls=rows("changed"),
        unverified_urls=[] if are_complete else rows("unverified"),
    )


def not_compared(snapshot: Snapshot, policy: Policy) -> list[NotEvaluated]:
    if not snapshot.baseline:
        return []
    return [NotEvaluated(**row) for row in _rows("not_compared", snapshot, policy)]


def _rows(name: str, snapshot: Snapshot, policy: Policy) -> list[Row]:
    return snapshot.query(with_shared_calls(bundled_query("diff", name), snapshot, policy))


def require_comparable(baseline: Snapshot, site: str, configuration: Configuration) -> None:
    if is_in_repository(baseline.scan["site"]) != is_in_repository(site):
        raise SnapshotError(
            f"Only one of the baseline {baseline.path} and this scan is from the `markdown` command."
        )
    earlier = urls.split_origin(baseline.scan["site"])[0]
    if baseline.scan["site"] != site and earlier != configuration.gate.earlier_origin(site):
        raise SnapshotError(
            f"The baseline {baseline.path} is a snapshot of {baseline.scan['site']}, not of {site}. "
            f"Scan both with the same --public-origin. If the site has moved, pass --moved-from {earlier}."
        )


def require_enough_compared(verdict: Verdict, snapshot: Snapshot, configuration: Configuration) -> None:
    """A diff that found no fault must not pass on what it did not see."""
    has_error = any(one.severity == "error" and one.new is not False for one in verdict.findings)
    if has_error or verdict.failed or not (verdict.changes and verdict.changes.unverified_urls):
        return
    rule = next(one for one in bundled_rules() if _THRESHOLD in one.header.params)  # it states the default
    allowed = configuration.policy.parameters_of(rule)[_THRESHOLD]
    asked = {"unverified": len(verdict.changes.unverified_urls), "allowed_percent": allowed}
    for row in snapshot.query(bundled_query("gates", "too_little_compared"), asked):
        raise SnapshotError(row["complaint"])
