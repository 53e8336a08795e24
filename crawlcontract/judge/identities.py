"""Gives each finding what identifies it from one release to the next, in the spelling of the known file."""

import hashlib
from collections import Counter
from typing import Any

from crawlcontract.model import urls
from crawlcontract.snapshot.reader import Snapshot


def add_identities(snapshot: Snapshot, findings: list[tuple[Any, ...]]) -> None:
    """`findings` are the rows that 3_excuse.sql returns."""
    site, stable_urls = snapshot.scan["site"], _stable_urls(snapshot) if findings else {}
    identities = {
        number: (rule_id, own or stable_urls.get(url) or urls.normalize_escapes(url), key, is_excluded)
        for number, rule_id, url, key, own, is_excluded in findings
    }
    counts = Counter(identities.values())
    with snapshot.loading("verdict") as loader:
        for number, rule_id, url, key, _, is_excluded in findings:
            # Two variants of one page may each have a finding, and no two findings may share a fingerprint.
            is_shared = counts[identities[number]] > 1 and not is_excluded
            stable_url = url if is_shared else identities[number][1]
            words = rule_id, urls.relative(stable_url, site), urls.relative(key, site)
            fingerprint = hashlib.sha256("\0".join(words).encode()).hexdigest()[:20]
            loader.add("identities", id=number, stable_url=stable_url, fingerprint=fingerprint)


def _stable_urls(snapshot: Snapshot) -> dict[str, str]:
    return {
        row["url"]: row["stable_url"]
        for release in filter(None, (snapshot.baseline, snapshot))
        for row in release.query("SELECT url, stable_url FROM pages WHERE url <> stable_url")
    }
