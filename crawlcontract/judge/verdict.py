"""What a run concludes. Every report is made from this."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from crawlcontract.config.known import Known, KnownFinding
from crawlcontract.config.policy import Policy
from crawlcontract.config.rule import Rule
from crawlcontract.judge.causes import Cause
from crawlcontract.judge.findings import Finding
from crawlcontract.snapshot.reader import Row


class NotEvaluated(NamedTuple):
    subject: str
    reason: str
    is_rule: bool = False


class Gate(NamedTuple):
    """What fails."""

    fail_on: tuple[str, ...] = ()
    known: bool = False
    fail_on_new: bool = False
    fail_on_dead: bool = False
    fail_on_non_200: bool = False

    @property
    def flags(self) -> str:
        switches = ["--" + name.replace("_", "-") for name, value in self._asdict().items() if value is True]
        return " ".join([f"--fail-on {self.fail_on[-1] if self.fail_on else 'never'}", *switches])


class Traffic(NamedTuple):
    """What the `clicks` of findings and causes are a share of."""

    measure: str  # clicks or visits
    total: int


@dataclass
class Changes:
    lost_urls: list[Row]
    moved_urls: list[Row]
    gained_urls: list[Row]
    changed_urls: list[Row]
    unverified_urls: list[Row] = field(default_factory=list)  # that one of the scans did not read

    @property
    def counts(self) -> dict[str, int]:
        return {name.removesuffix("_urls"): len(rows) for name, rows in vars(self).items()}


@dataclass
class Coverage:
    crawled: int
    sitemap_urls: int
    extra: list[str]  # crawled, and in no sitemap
    missing: list[str]  # in a sitemap, and not reached


@dataclass
class Verdict:
    scan: Row
    pages: int
    sitemaps: list[Row]  # those that were read
    policy: Policy  # the one that it was judged by
    inputs: dict[str, str | None] = field(default_factory=dict)  # as in the relation
    findings: list[Finding] = field(default_factory=list)
    causes: list[Cause] = field(default_factory=list)  # failing ones first, then by clicks and size
    evaluated: list[Rule] = field(default_factory=list)
    not_evaluated: list[NotEvaluated] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    unchecked: list[Row] = field(default_factory=list)  # what a flag would check
    excluded_findings: list[KnownFinding] = field(default_factory=list)  # those that the policy excuses
    old: Known | None = None  # what the baseline excuses
    fixed: list[KnownFinding] | None = None  # None without a baseline or a known file
    unseen: set[KnownFinding] = field(default_factory=set)  # earlier findings that it could not look at
    gate: Gate = field(default_factory=Gate)
    traffic: Traffic | None = None
    changes: Changes | None = None
    coverage: Coverage | None = None
    failing: list[Finding] = field(default_factory=list)
    failed_gates: list[str] = field(default_factory=list)  # the gates on links, each with its count

    @property
    def excluded(self) -> int:
        return len(self.excluded_findings)

    @property
    def complete(self) -> bool:
        return bool(self.scan["complete"])

    @property
    def failed(self) -> bool:
        return bool(self.failing or self.failed_gates)

    @property
    def summary(self) -> dict[str, int]:
        counts = Counter(finding.severity for finding in self.findings)
        summary = {
            "total": len(self.findings),
            "errors": counts["error"],
            "warnings": counts["warning"],
            "infos": counts["info"],
            "excluded": self.excluded,
        }
        if self.fixed is not None:
            new = sum(bool(finding.new) for finding in self.findings)
            summary |= {"new": new, "fixed": len(self.fixed), "unchanged": len(self.findings) - new}
        return summary
