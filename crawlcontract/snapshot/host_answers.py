"""Pairs a snapshot with its baseline, and asks its host's rules about the old URLs that it never met."""

from collections.abc import Iterator

from crawlcontract.hosts.rules import HostRule, HostRules
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import SnapshotError
from crawlcontract.snapshot.reader import Row, Snapshot

_TABLE = "memory.main.host_answers"
_SERVED_BEFORE = "SELECT url FROM baseline.urls WHERE outcome IN ('page', 'file', 'redirect')"
_KNOWN = "SELECT url FROM urls WHERE outcome <> 'unrequested' OR blocked OR unread"


def with_baseline(candidate: Snapshot, baseline: Snapshot | None) -> Snapshot:
    if baseline is None:
        return candidate
    candidate.execute(
        f"CREATE TABLE {_TABLE} (url VARCHAR, target VARCHAR, permanent BOOLEAN, unmodelled BOOLEAN)"
    )
    with candidate.loading("memory.main") as loader:
        for answer in _answers(candidate, baseline):
            loader.add("host_answers", **answer)
    candidate.pair_with(baseline, host_answers=_TABLE)
    return candidate


def _answers(candidate: Snapshot, baseline: Snapshot) -> Iterator[Row]:
    stored = candidate.query(
        "SELECT regex, prefix, target, status FROM facts.redirect_patterns ORDER BY position"
    )
    if not stored:
        return
    rules, origin = HostRules(HostRule(**row) for row in stored), urls.split_origin(candidate.scan["site"])[0]
    unmet = candidate.query(f"{_SERVED_BEFORE} EXCEPT {_KNOWN}")
    known = {row["url"] for row in candidate.query(_KNOWN)} if unmet else set()
    old_site = baseline.scan["site"]
    for row in unmet:
        url = row["url"].replace(urls.split_origin(old_site)[0], origin, 1)
        statuses: list[int | None] = []
        while url not in known and url.startswith(origin + "/") and len(statuses) <= limits.CRAWLER_HOPS:
            path, _, query = url.removeprefix(origin).partition("?")
            try:
                match = rules.first(path, query)
            except ValueError as error:
                raise SnapshotError(
                    f"{candidate.path} is damaged: a host rule is invalid ({error})."
                ) from None
            if match is None or not (match.rule.is_redirect or match.rule.status is None):
                break
            statuses.append(match.rule.status)
            if match.rule.status is None:
                break
            url = urls.resolve(match.location(query), url) or ""
        if statuses:
            is_permanent = all(status in (301, 308) for status in statuses)
            yield (
                {"url": row["url"], "target": url, "permanent": is_permanent, "unmodelled": None in statuses}
            )
