"""Drops the findings that the policy excuses, and notices excuses that no longer serve."""

from collections.abc import Collection, Iterable
from datetime import date
from functools import cache

from crawlcontract.judge.findings import Finding
from crawlcontract.judge.policy import Exclusion
from crawlcontract.patterns import UrlPattern


class Exclusions:
    def __init__(self, exclusions: Iterable[Exclusion]) -> None:
        self._all = list(exclusions)
        self._active = [one for one in self._all if one.expires is None or one.expires >= date.today()]
        self._matchers = {one: cache(UrlPattern(one.url_pattern).matches) for one in self._active}
        self._used: set[Exclusion] = set()
        self.count = 0

    def apply(self, rule_id: str, findings: list[Finding]) -> list[Finding]:
        exclusions = [one for one in self._active if one.rule_id == rule_id]
        if not exclusions:
            return findings
        kept = [finding for finding in findings if self._survives(finding, exclusions)]
        self.count += len(findings) - len(kept)
        return kept

    def _survives(self, finding: Finding, exclusions: list[Exclusion]) -> bool:
        def is_excluded(url: str) -> bool:
            matching = [one for one in exclusions if self._matchers[one](url)]
            self._used.update(matching)
            return bool(matching)

        if is_excluded(finding.url):
            return False
        if not finding.rule.header.exclude_sources:
            return True
        finding.sources = [s for s in finding.sources if s.role == "observed" or not is_excluded(s.url)]
        return any(source.role != "observed" for source in finding.sources)

    def notices(self, evaluated: Collection[str]) -> list[str]:
        notices = []
        for one in self._all:
            name = f"The exclusion of {one.rule_id} for {one.url_pattern}"
            if one not in self._active:
                notices.append(f"{name} expired on {one.expires}, and no longer applies.")
            elif one not in self._used and one.rule_id in evaluated:
                notices.append(f"{name} is unused.")
        return notices
