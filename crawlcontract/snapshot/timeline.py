"""What changed about one URL in a history."""

from collections.abc import Iterator

from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import InputError
from crawlcontract.snapshot.reader import Row, Snapshot


def timeline(snapshot: Snapshot, typed: str) -> Iterator[Row]:
    """It asks each scan on its own, since planning one query for them all takes quadratic time."""
    found = snapshot.query(bundled_query("history", "find_url"), {"typed": typed})
    if not found:
        raise InputError(f"None of these scans met {typed}.")
    latest: dict[str, set[str]] = {}
    for number, scan in enumerate(snapshot.history, 1):
        for fact in scan.query(bundled_query("history", "facts"), found[0]):
            before, after = latest.get(fact["what"], set()), set(fact["texts"])
            latest[fact["what"]] = after
            if before != after:
                yield {
                    "scan": number,
                    "scanned_at": scan.scan["scanned_at"],
                    "what": fact["what"],
                    "before": ", ".join(sorted(before - after)) or None,
                    "after": ", ".join(sorted(after - before)) or None,
                }
