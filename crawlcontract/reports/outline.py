"""What the reports for people share: findings in groups, floods summed up, and the verdict in a line."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from crawlcontract.config.rule import Rule
from crawlcontract.judge.findings import Finding, by_rule
from crawlcontract.judge.verdict import Changes, Verdict
from crawlcontract.model.display import counted, printable, shortened
from crawlcontract.model.places import SourceLine
from crawlcontract.snapshot.reader import Row

_FLOOD = 3
_CAUSES_SHOWN = 5
_SAMPLES_OF_A_FLOOD = 2


@dataclass
class Group:
    rule: Rule
    severity: str
    findings: list[Finding]
    floods: dict[str, int]  # each cause that several findings share, with their number
    companions: dict[int, list[Finding]]  # by a finding's id: those of later rules that its line causes too

    @property
    def causes(self) -> list[str]:
        return [f"{count:,} {cause}" for cause, count in self.floods.items()]

    def samples(self, limit: int | None) -> list[Finding]:
        """New findings first. A flood gets few places, so that it cannot hide what is unlike it."""
        ordered = sorted(self.findings, key=lambda finding: not finding.new)
        if limit is None or len(ordered) <= _FLOOD:
            return ordered
        samples, taken = [], Counter[str | None]()
        for finding in ordered:
            taken[finding.cause] += 1
            if finding.cause not in self.floods or taken[finding.cause] <= _SAMPLES_OF_A_FLOOD:
                samples.append(finding)
        return samples[:limit]


def groups(findings: list[Finding], is_by_line: bool = True) -> list[Group]:
    """By rule, but where it `is_by_line`, the findings of one source line stay together."""
    result = []
    companions = _companions(findings) if is_by_line else {}
    moved = {id(other) for others in companions.values() for other in others}
    for members in by_rule(finding for finding in findings if id(finding) not in moved):
        causes = Counter(finding.cause for finding in members if finding.cause).most_common(_CAUSES_SHOWN)
        floods = {cause: count for cause, count in causes if count >= _FLOOD}
        result.append(Group(members[0].rule, members[0].severity, members, floods, companions))
    return result


def _companions(findings: list[Finding]) -> dict[int, list[Finding]]:
    """Only a finding among the first of its rule takes any, so that a shortened list hides none."""
    leaders: dict[SourceLine, Finding] = {}
    companions = defaultdict(list)
    for members in by_rule(findings):
        for position, finding in enumerate(members):
            if edit := finding.line_to_edit:
                if edit in leaders and leaders[edit].rule is not finding.rule:
                    companions[id(leaders[edit])].append(finding)
                elif position < _SAMPLES_OF_A_FLOOD:
                    leaders.setdefault(edit, finding)
    return companions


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
    how = f"as the {scan['host']} host serves the directory" if scan["host"] else "crawled live"
    return f"{scan['site']}: {counted(verdict.pages, 'page')}, {how}"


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
