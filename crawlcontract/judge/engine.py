"""Runs rules on one snapshot."""

import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

from crawlcontract.config.policy import Policy
from crawlcontract.config.rule import SEVERITIES, Rule, Severity
from crawlcontract.judge.exclusions import Exclusions
from crawlcontract.judge.findings import Finding
from crawlcontract.judge.grouping import Grouped, Grouping
from crawlcontract.judge.lookups import Lookups
from crawlcontract.judge.recorded_gate import StoredFinding
from crawlcontract.judge.verdict import NotEvaluated
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import QueryError
from crawlcontract.snapshot.reader import Snapshot

_RULES_AT_ONCE = 2  # DuckDB plans a query on one core, and for most rules planning is all the work


class Run:
    def __init__(
        self,
        snapshot: Snapshot,
        policy: Policy,
        sources_kept: int | None,
        recorded: list[StoredFinding] | None = None,
    ) -> None:
        """`recorded` stands in for the diff rules, where the baseline is no longer at hand."""
        self._recorded = recorded
        self._snapshot, self._policy, self._sources_kept = snapshot, policy, sources_kept
        self._lookups = Lookups(snapshot)
        self.exclusions = Exclusions(policy.exclusions, self._lookups)
        self.evaluated: list[Rule] = []
        self.not_evaluated: list[NotEvaluated] = []
        self.excluded: list[Finding] = []

    def findings(self, rules: Iterable[tuple[Rule, Severity]]) -> list[Finding]:
        """Worst first, then by rule and URL."""
        severities = []
        for rule, severity in rules:
            if any(map(self._snapshot.was_not_asked, rule.header.needs)):
                continue
            if reason := self._unmet_need(rule):
                self.not_evaluated.append(NotEvaluated(rule.id, reason, is_rule=True))
            else:
                self.evaluated.append(rule)
                severities.append(severity)
        with ThreadPoolExecutor(_RULES_AT_ONCE) as pool:
            try:
                results = list(
                    zip(self.evaluated, pool.map(self._run, self.evaluated, severities), strict=True)
                )
            except BaseException:
                pool.shutdown(wait=False, cancel_futures=True)
                self._snapshot.interrupt()
                raise
        replaced = {
            (other, finding.url)
            for rule, grouped in results
            for other in rule.replaces
            for finding in (*grouped.excluded, *grouped.findings)
        }
        findings = []
        for rule, grouped in results:
            findings += [finding for finding in grouped.findings if (rule.id, finding.url) not in replaced]
            self.excluded += [one for one in grouped.excluded if (rule.id, one.url) not in replaced]
        return sorted(findings, key=lambda finding: SEVERITIES.index(finding.severity))

    def _run(self, rule: Rule, severity: Severity) -> Grouped:
        if self._recorded is not None and rule.header.kind == "diff":
            return self._replay(rule, severity, self._recorded)
        grouping = Grouping(rule, self._lookups, self.exclusions.of(rule), self._sources_kept)
        try:
            with self._snapshot.stream(rule.text, variables=self._policy.parameters_of(rule)) as result:
                grouping.add_rows(result)
            if subjects := grouping.subjects:
                asked = {"urls": json.dumps(list(subjects)), "kinds": list(rule.header.evidence)}
                with self._snapshot.stream(bundled_query("gates", "evidence"), asked) as result:
                    grouping.add_evidence(result.rows)
            return grouping.findings(severity)
        except QueryError as error:
            raise QueryError(f"The rule {rule.path} failed: {error}") from None

    def _replay(self, rule: Rule, severity: Severity, recorded: list[StoredFinding]) -> Grouped:
        grouped, excuses = Grouped([], []), self.exclusions.of(rule)
        for stored in recorded:
            if stored.rule_id == rule.id:
                is_excused = excuses and excuses(stored.url, stored.key, True)
                group = grouped.excluded if is_excused else grouped.findings
                group.append(stored.as_finding(rule, severity, self._lookups.site))
        return grouped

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
