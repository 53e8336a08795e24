"""The gate that a snapshot keeps, as content and never as paths, so that `check` repeats its verdict."""

from dataclasses import replace
from pathlib import Path

import msgspec

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import Known, KnownFinding
from crawlcontract.config.policy import Crawlers, Policy
from crawlcontract.config.rule import Rule, bundled_rules, names_rule, parse_rule
from crawlcontract.judge.verdict import Changes, NotEvaluated, Verdict
from crawlcontract.model.errors import InputError, SnapshotError
from crawlcontract.model.scope import ScanScope
from crawlcontract.snapshot.reader import Snapshot

_SWITCHES = ("fail_on_new", "fail_on_dead", "fail_on_non_200")


class Comparison(msgspec.Struct):
    """What the scan learnt from its baseline, which may no longer be at hand."""

    old: list[KnownFinding]
    changes: Changes | None
    scope: list[str] | None = None  # the baseline's
    gaps: list[NotEvaluated] = []

    @property
    def known(self) -> Known:
        return Known(set(self.old), ScanScope.of(self.scope))


class RecordedGate(msgspec.Struct):
    policy: Policy  # without its `[scan]` table, which may hold secrets
    policy_digest: str | None
    fail_on: tuple[str, ...]
    switches: dict[str, bool]
    own_rules: dict[str, str]  # each file's text, by its name
    known: list[KnownFinding] | None
    comparison: Comparison | None
    known_scope: list[str] | None = None


def record_gate(configuration: Configuration, verdict: Verdict) -> str:
    comparison, policy, known = None, configuration.policy, configuration.known
    if verdict.old is not None:
        gaps = [gap for gap in verdict.not_evaluated if not gap.is_rule]
        comparison = Comparison(sorted(verdict.old.entries), verdict.changes, _words(verdict.old), gaps)
    gate = RecordedGate(
        policy=msgspec.structs.replace(policy, scan={}, general=Policy().general),
        policy_digest=configuration.policy_digest,
        fail_on=configuration.fail_on or ("never",),
        switches={name: getattr(configuration.gate, name) for name in _SWITCHES},
        own_rules={f"{rule.id}.sql": rule.text for rule in configuration.own_rules},
        known=sorted(known.entries) if known else None,
        known_scope=_words(known) if known else None,
        comparison=comparison,
    )
    return msgspec.json.Encoder(enc_hook=str, decimal_format="number").encode(gate).decode()


def _words(known: Known) -> list[str] | None:
    return sorted(known.scope.words) if known.scope else None


def recorded_gate(snapshot: Snapshot) -> RecordedGate | None:
    """None for a snapshot of the first release."""
    for row in snapshot.query("SELECT content FROM facts.gate"):
        try:
            return msgspec.json.decode(row["content"], type=RecordedGate)
        except (msgspec.DecodeError, TypeError) as error:
            raise SnapshotError(f"{snapshot.path} is damaged: its gate cannot be read ({error}).") from None
    return None


def starting_from(gate: RecordedGate, configuration: Configuration) -> Configuration:
    """The recorded gate, with the parts replaced that today's flags and policy file set."""
    set_today = set(configuration.flags_given)
    # The policy that the scan read too has had its say, and the scan's flags overruled it.
    if configuration.policy_digest != gate.policy_digest or "policy" in set_today:
        set_today |= configuration.policy_keys
    kept: dict[str, object] = {"fail_on": gate.fail_on, **gate.switches}
    merged = configuration.with_settings(
        **{name: value for name, value in kept.items() if name not in set_today}
    )

    tables = {name: getattr(configuration.policy, name) for name in configuration.policy_tables}
    if configuration.policy_digest == gate.policy_digest:  # the recorded tables are the same, but redacted
        tables = {name: table for name, table in tables.items() if name in ("general", "scan")}
    rules = configuration.rules
    if not configuration.gate.rules:
        rules = dict(sorted((_own_rules(gate) | rules).items()))
    return replace(
        merged,
        policy=msgspec.structs.replace(gate.policy, **tables),
        rules=rules,
        recorded_known=None if gate.known is None else Known(set(gate.known), ScanScope.of(gate.known_scope)),
    )


def require_same_comparison(gate: RecordedGate, configuration: Configuration) -> None:
    """The recorded findings of the diff rules can be dropped or weighed anew, but no others can be found."""
    rules_then = {rule.id: rule for rule in bundled_rules()} | _own_rules(gate)
    then, now = _diff_rules(rules_then, gate.policy), _diff_rules(configuration.rules, configuration.policy)
    changed = [rule_id for rule_id in now if now[rule_id] != then.get(rule_id)]
    changed += [rule_id for rule_id in then if rule_id not in now and rules_then[rule_id].replaces]
    lifted = set(gate.policy.exclusions) - set(configuration.policy.exclusions)
    changed += [rule_id for rule_id in now for one in lifted if names_rule(one.rule_id, rule_id)]
    if changed:
        raise InputError(
            "The policy for the diff rules differs from the scan's, and the snapshot does not hold its "
            "baseline. Pass that with --baseline."
        )


def _diff_rules(rules: dict[str, Rule], policy: Policy) -> dict[str, object]:
    """What decides the rows of each diff rule that is on."""
    # These tables are for the rules on one snapshot.
    policy = msgspec.structs.replace(policy, parity=(), crawlers=Crawlers())
    return {
        rule.id: (rule.sql, policy.parameters_of(rule))
        for rule in rules.values()
        if rule.header.kind == "diff" and policy.severity_of(rule)
    }


def _own_rules(gate: RecordedGate) -> dict[str, Rule]:
    rules = (parse_rule(text, Path(name)) for name, text in gate.own_rules.items())
    return {rule.id: rule for rule in rules}
