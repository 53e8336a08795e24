"""Orders findings and causes by the traffic of their pages."""

from crawlcontract.judge.verdict import Traffic
from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.snapshot.relations import with_constants


def weigh(snapshot: Snapshot) -> Traffic | None:
    """Fills `verdict.weights` and `verdict.causes.clicks`, if there is any traffic."""
    if not snapshot.query("FROM traffic WHERE clicks > 0 OR visits > 0 LIMIT 1"):
        return None
    [(measure, total)] = snapshot.execute(with_constants(bundled_query("findings", "9_weigh")))
    return Traffic(measure, total) if total else None
