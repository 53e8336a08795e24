"""Asks a directory scan's host rules about the baseline's URLs that the scan itself never met."""

import json
from typing import TYPE_CHECKING

from crawlcontract.model import limits, urls
from crawlcontract.model.errors import SnapshotError
from crawlcontract.model.host_rules import HostRule, HostRules

if TYPE_CHECKING:
    from crawlcontract.snapshot.reader import Snapshot


def host_answers(candidate: "Snapshot", baseline: "Snapshot") -> str:
    """For `fates()`, as JSON: where the rules send each such URL."""
    stored = candidate.query(
        "SELECT regex, prefix, target, status FROM facts.redirect_patterns ORDER BY position"
    )
    if not stored:
        return "[]"
    rules, origin = HostRules(HostRule(**row) for row in stored), urls.split_origin(candidate.scan["site"])[0]
    known = {
        row["url"]
        for row in candidate.query("SELECT url FROM urls WHERE outcome <> 'unrequested' OR blocked")
    }
    old_site = baseline.scan["site"]
    answers = []
    for row in baseline.query("SELECT url FROM urls WHERE outcome IN ('page', 'file', 'redirect')"):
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
            answers.append(
                {"url": row["url"], "target": url, "permanent": is_permanent, "unmodelled": None in statuses}
            )
    return json.dumps(answers)
