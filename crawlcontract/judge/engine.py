"""Runs rules on one snapshot. Their findings and places become the tables of sql/findings/."""

import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import NamedTuple

from crawlcontract.config.policy import Policy
from crawlcontract.config.rule import Rule, Severity
from crawlcontract.judge.exclusions import Exclusions
from crawlcontract.judge.identities import add_identities
from crawlcontract.judge.rule_rows import add_rule_rows
from crawlcontract.judge.shared_calls import with_shared_calls
from crawlcontract.judge.verdict import NotEvaluated
from crawlcontract.model.bundled import bundled_query
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.snapshot.relations import with_constants

_RULES_AT_ONCE = 2  # DuckDB plans a query on one core, and for most rules planning is all the work


class Run(NamedTuple):
    """What the tables do not hold."""

    evaluated: list[Rule]
    not_evaluated: list[NotEvaluated]
    notices: list[str]


def run_rules(
    snapshot: Snapshot, policy: Policy, rules: Iterable[tuple[Rule, Severity]], replays_diff: bool = False
) -> Run:
    """With `replays_diff`, the findings that the scan stored stand in for the diff rules."""
    runnable, not_evaluated = [], []
    for rule, severity in rules:
        is_for_a_site = snapshot.scan["mode"] == "markdown" and not rule.header.markdown
        if is_for_a_site or any(map(snapshot.was_not_asked, rule.header.needs)):
            continue
        if reason := _unmet_need(snapshot, policy, rule):
            not_evaluated.append(NotEvaluated(rule.id, reason, is_rule=True))
        else:
            runnable.append((rule, severity))
    evaluated, exclusions = [rule for rule, _ in runnable], Exclusions(policy.exclusions, snapshot)
    replayed = {rule.id for rule in evaluated if replays_diff and rule.header.kind == "diff"}

    prepared = [
        replace(rule, text=with_shared_calls(rule.text, snapshot, policy))
        if rule.is_bundled and rule.id not in replayed
        else rule
        for rule in evaluated
    ]

    def add_rows(number: int, rule: Rule) -> None:
        if rule.id in replayed:
            snapshot.execute(bundled_query("findings", "stored_rows"), rule_id=rule.id)
        else:
            add_rule_rows(snapshot, rule, number, policy.parameters_of(rule))

    snapshot.execute(bundled_query("findings", "1_start"), rules=_as_json(runnable, exclusions, replayed))
    with ThreadPoolExecutor(_RULES_AT_ONCE) as pool:
        try:
            list(pool.map(add_rows, range(len(prepared)), prepared))
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            snapshot.interrupt()
            raise
    with snapshot.loading("verdict") as loader:
        for number, url, key, is_page in snapshot.execute(bundled_query("findings", "2_group")):
            if exclusions.excuses(evaluated[number], url, key, is_page):
                loader.add("excused", rule=number, url=url, key=key, is_page=is_page)
    add_identities(snapshot, snapshot.execute(bundled_query("findings", "3_excuse")))
    return Run(evaluated, not_evaluated, exclusions.notices({rule.id for rule in evaluated} - replayed))


def add_source_lines(snapshot: Snapshot) -> None:
    """Completes the places and the replacements of the last run, once it has been traced."""
    snapshot.execute(bundled_query("findings", "4_places"))
    if snapshot.query("FROM verdict.judged LIMIT 1"):  # they take long to plan, even for nothing
        for step in ("5_replace", "6_keep_fragments"):
            snapshot.execute(with_constants(bundled_query("findings", step)))


def _as_json(rules: list[tuple[Rule, Severity]], exclusions: Exclusions, replayed: set[str]) -> str:
    return json.dumps(
        [
            {
                "rule": number,
                "rule_id": rule.id,
                "rule_version": rule.header.version,
                "severity": severity,
                "title": rule.header.title,
                "fix": rule.fix,
                "evidence_kinds": () if rule.id in replayed else rule.header.evidence,  # or it has its places
                "exclude_sources": rule.header.exclude_sources,
                "site_wide": rule.header.site_wide,
                "replaces": rule.replaces,
                "has_exclusions": bool(exclusions.of(rule.id)),
            }
            for number, (rule, severity) in enumerate(rules)
        ]
    )


def _unmet_need(snapshot: Snapshot, policy: Policy, rule: Rule) -> str | None:
    needs = list(rule.header.needs)
    if "parity" in needs:
        needs += [f"extract:{pair.extract}" for pair in policy.parity]
    baseline = snapshot.baseline if rule.header.kind == "diff" else None
    for need in needs:
        if reason := snapshot.lacks(need):
            return reason
        if baseline and (reason := baseline.lacks(need)):
            return f"in the baseline, {reason}"
    return None
