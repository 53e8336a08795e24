"""Runs rules on one snapshot."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from crawlcontract.errors import QueryError
from crawlcontract.judge.exclusions import Exclusions
from crawlcontract.judge.findings import Finding, findings_of
from crawlcontract.judge.policy import Policy
from crawlcontract.judge.rule import SEVERITIES, Rule, Severity
from crawlcontract.judge.verdict import NotEvaluated
from crawlcontract.snapshot.reader import Snapshot

_RULES_AT_ONCE = 2  # DuckDB plans a query on one core, and for most rules planning is all the work


def severity_of(rule: Rule, policy: Policy) -> Severity | None:
    """None for a rule that is off."""
    chosen = policy.rules.get(rule.id, rule.header.severity if rule.header.enabled else "off")
    return None if chosen == "off" else chosen


class Run:
    def __init__(self, snapshot: Snapshot, policy: Policy, variables: Mapping[str, object]) -> None:
        self._snapshot, self._policy, self._variables = snapshot, policy, variables
        self._site = snapshot.scan["site"]
        self.exclusions = Exclusions(policy.exclusions)
        self.evaluated: list[Rule] = []
        self.not_evaluated: list[NotEvaluated] = []

    def findings(self, rules: Iterable[tuple[Rule, Severity]]) -> list[Finding]:
        """Worst first, then by rule and URL."""
        runnable = []
        for rule, severity in rules:
            if reason := self._unmet_need(rule):
                self.not_evaluated.append(NotEvaluated(rule.id, reason, is_rule=True))
            else:
                self.evaluated.append(rule)
                runnable.append((rule, severity))
        pool = ThreadPoolExecutor(_RULES_AT_ONCE)
        try:
            results = list(pool.map(lambda pair: self._run(*pair), runnable))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            self._snapshot.interrupt()
            raise
        finally:
            pool.shutdown()
        replaced = {
            (f.rule.header.replaces, f.url) for found in results for f in found if f.rule.header.replaces
        }
        findings = []
        for rule, found in zip(self.evaluated, results, strict=True):
            findings += self.exclusions.apply(rule.id, [f for f in found if (rule.id, f.url) not in replaced])
        return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))

    def _run(self, rule: Rule, severity: Severity) -> list[Finding]:
        try:
            with self._snapshot.stream(rule.text, variables=self._variables) as result:
                return findings_of(rule, severity, result, self._site, lambda url: self._files.get(url))
        except QueryError as error:
            raise QueryError(f"The rule {rule.path} failed: {error}") from None

    @cached_property
    def _files(self) -> dict[str, str]:
        query = "SELECT url, file FROM urls WHERE file IS NOT NULL UNION ALL SELECT url, file FROM sitemaps"
        with self._snapshot.stream(query) as result:
            return {url: file for url, file in result.rows if file}

    def _unmet_need(self, rule: Rule) -> str | None:
        needs = list(rule.header.needs)
        if "parity" in needs:
            needs += [f"extract:{pair.extract}" for pair in self._policy.parity]
        baseline = self._snapshot.baseline if rule.header.kind == "diff" else None
        for need in needs:
            if reason := self._snapshot.lacks(need):
                return reason
            if baseline and (reason := baseline.lacks(need)):
                return f"in the baseline, {reason}"
        return None
