"""What the reports for people share: findings in groups, the largest causes, and the verdict in a line."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from crawlcontract.config.rule import Rule
from crawlcontract.judge.causes import Cause
from crawlcontract.judge.findings import Finding, by_rule
from crawlcontract.judge.verdict import Changes, Verdict
from crawlcontract.model.display import counted, printable, shortened
from crawlcontract.snapshot.reader import Row

_FEW = 3  # this many findings of a rule are all shown
_CAUSES_SHOWN = 10


class Sample(NamedTuple):
    finding: Finding
    others: int  # the findings of its rule and cause that it stands for


@dataclass
class Group:
    rule: Rule
    severity: str
    findings: list[Finding]

    def samples(self, limit: int | None) -> list[Sample]:
        """New ones first, and one for each cause, so that a large cause cannot hide what is unlike it."""
        ordered = sorted(self.findings, key=lambda finding: (not finding.new, not finding.is_changed))
        if limit is None or len(ordered) <= _FEW:
            return [Sample(finding, 0) for finding in ordered]
        alike = defaultdict(list)
        for finding in ordered:
            alike[finding.cause or finding.fingerprint].append(finding)
        return [Sample(first, len(others)) for first, *others in islice(alike.values(), limit)]

    def left_out(self, samples: list[Sample]) -> int:
        return len(self.findings) - sum(1 + sample.others for sample in samples)


def groups(findings: list[Finding]) -> list[Group]:
    return [Group(members[0].rule, members[0].severity, members) for members in by_rule(findings)]


def leading_causes(verdict: Verdict, findings: list[Finding], show_all: bool = False) -> dict[str, Cause]:
    """The causes of these findings to list: the author's, then those with traffic or several findings."""
    present = {finding.cause for finding in findings}
    causes = [one for one in verdict.causes if one.id in present]
    limit = None if show_all else _CAUSES_SHOWN
    largest = [one for one in causes if len(one.findings) > 1 or one.clicks][:limit]
    own = [one for one in causes if one.is_changed][:limit]
    return {cause.id: cause for cause in (*own, *largest)}


def extent(cause: Cause, verdict: Verdict) -> str:
    """Such as "9 errors on 4 pages, with 31% of clicks, first seen 2027-01-05"."""
    counts = Counter(finding.severity for finding in cause.findings)
    text = " and ".join(counted(count, severity) for severity, count in sorted(counts.items()))
    parts = [f"{text} on {counted(cause.pages, 'page')}" if cause.pages else text]
    if verdict.traffic and cause.clicks:
        parts.append(f"with {_percentage(cause.clicks, verdict.traffic.total)} of {verdict.traffic.measure}")
    return ", ".join(filter(None, [*parts, _age(cause.oldest)]))


def weight_and_age(finding: Finding, verdict: Verdict) -> str:
    """Such as "5,000 clicks, first seen 2027-01-05". It is empty without traffic and a history."""
    parts = []
    if verdict.traffic and finding.clicks:
        parts.append(counted(finding.clicks, verdict.traffic.measure.removesuffix("s")))
    return ", ".join(filter(None, [*parts, _age(finding)]))


def _percentage(part: int, whole: int) -> str:
    """Only all is 100%, and only nothing 0%."""
    if 100 * part < whole:
        return "under 1%"
    return f"{100 if part == whole else min(99, round(100 * part / whole))}%"


def _age(finding: Finding) -> str:
    again = f" and again since {finding.seen_again:%Y-%m-%d}" if finding.seen_again else ""
    return f"first seen {finding.first_seen:%Y-%m-%d}{again}" if finding.first_seen else ""


def own_part(cause: Cause) -> str:
    """For a cause that `is_changed`: how far it is the author's. A line may have had its fault before."""
    touched = sum(finding.is_changed for finding in cause.findings)
    if not touched:
        return "your change"
    if len(cause.findings) == 1:
        return "on a line that you changed"
    return f"{touched:,} on lines that you changed"


def share(verdict: Verdict, causes: Collection[Cause]) -> str:
    """How much of the site's trouble these causes are."""
    covered, total = (sum(len(cause.findings) for cause in some) for some in (causes, verdict.causes))
    return (
        f"{len(causes):,} of {len(verdict.causes):,}, with {covered:,} of the {total:,} errors and warnings"
    )


def new_first(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.new is False)


def headline(verdict: Verdict) -> str:
    summary = verdict.summary
    counts = [
        counted(summary[f"{name}s"], name) for name in ("error", "warning", "info") if summary[f"{name}s"]
    ]
    counts += verdict.failed_gates
    nothing = "No issues found" if verdict.complete else "Nothing found in what was read"
    line = f"{'Failed' if verdict.failed else 'Passed'}: {', '.join(counts) or nothing}"
    details = [f"{summary[name]:,} {name}" for name in ("new", "fixed", "unchanged") if name in summary]
    details += [f"{verdict.excluded:,} excluded"] if verdict.excluded else []
    line += f" ({', '.join(details)})." if details else "."
    return line if verdict.complete else f"{line} The scan is incomplete."


def scope(verdict: Verdict) -> str:
    scan = verdict.scan
    markdown = f"{counted(scan['markdown_files'], 'Markdown file')}, as GitHub shows Markdown"
    if scan["mode"] == "markdown":
        return markdown
    how = f"as the {scan['host']} host serves the directory" if scan["host"] else "crawled live"
    site = f"{scan['site']}: {counted(verdict.pages, 'page')}, {how}"
    return f"{site}; {markdown}" if scan["markdown_files"] else site


def ranking(verdict: Verdict) -> str | None:
    traffic = verdict.traffic
    return traffic and f"Ranked by {traffic.measure}, of which there are {traffic.total:,}"


def host_configuration(verdict: Verdict) -> str | None:
    names = verdict.scan["host_configuration"]
    return None if names is None else f"Host configuration read: {', '.join(names) or 'none was found'}"


def sitemaps_read(verdict: Verdict, limit: int | None = 5) -> str | None:
    names = [sitemap["url"] for sitemap in verdict.sitemaps]
    more = f" and {len(names) - limit:,} more" if limit and len(names) > limit else ""
    return f"Sitemaps read: {', '.join(names[:limit])}{more}" if names else None


def not_evaluated(verdict: Verdict) -> list[str]:
    subjects: dict[str, list[str]] = {}
    for gap in verdict.not_evaluated:
        subjects.setdefault(gap.reason, []).append(gap.subject)
    return [
        f"{', '.join(names[:8])}{f' and {len(names) - 8:,} more' if len(names) > 8 else ''}: {reason}"
        for reason, names in subjects.items()
    ]


def not_checked(verdict: Verdict) -> str | None:
    parts = [f"{row['count']:,} {row['what']} ({row['flag']})" for row in verdict.unchecked]
    return f"Not checked: {', '.join(parts)}" if parts else None


def fixable(verdict: Verdict) -> str | None:
    addresses = {fix[:3] for finding in verdict.findings for fix in finding.fixes if fix.safe}
    needed = ", given a --snapshot" if verdict.scan["mode"] == "markdown" else ""
    return (
        f"`crawlcontract fix` can correct {counted(len(addresses), 'address')}{needed}."
        if addresses
        else None
    )


def change_lists(changes: Changes, limit: int | None = None) -> dict[str, list[tuple[str, str]]]:
    """Each kind of change, with a URL and a remark for each page up to the limit."""

    def loss(row: dict[str, str]) -> str:
        remark = row["cause"] + (f" ({row['detail']})" if row["detail"] else "")
        remark += ", allowed by the policy" if row["allowed"] else ""
        return remark + (f"; redirect it to {row['suggestion']}" if row["suggestion"] else "")

    def change(row: Row) -> str:
        values = {
            one["field"]: f" from {one['old'] or 'none'} to {one['new'] or 'none'}" for one in row["values"]
        }
        fields = (name.replace("_", " ") + values.get(name, "") for name in row["fields"])
        anchors = " ".join(f"#{name}" for name in row["removed_anchors"][:5])
        more = " …" if len(row["removed_anchors"]) > 5 else ""
        return ", ".join(fields) + (f" (removed {anchors}{more})" if anchors else "")

    unverified = [(row["url"], row["detail"]) for row in changes.unverified_urls[:limit]]
    return {
        "Lost": [(row["url"], loss(row)) for row in changes.lost_urls[:limit]],
        "Moved": [(row["url"], f"to {row['moved_to']}") for row in changes.moved_urls[:limit]],
        "Gained": [(row["url"], "") for row in changes.gained_urls[:limit]],
        "Changed": [(row["url"], change(row)) for row in changes.changed_urls[:limit]],
    } | ({"Unverified": unverified} if unverified else {})


def change_counts(changes: Changes) -> str:
    counts = changes.counts.items()
    return ", ".join(f"{count:,} {name}" for name, count in counts if count or name != "unverified")


def described(finding: Finding, sources: int = 5) -> str:
    """A finding in plain lines, for formats that have one text field."""
    lines = [finding.url, finding.message]
    places, rest = finding.shown_places(sources)
    lines += ["  ".join(filter(None, (role or "at", place, remark))) for role, place, remark in places]
    if rest:
        lines.append(f"and {counted(rest, 'more place')}")
    if finding.rule.fix:
        lines.append(f"Fix: {finding.rule.fix}")
    return "\n".join(printable(shortened(line, 1000)) for line in lines)
