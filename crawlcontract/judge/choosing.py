"""Picks the findings that a user names by their rule, their URL or their key."""

from collections.abc import Sequence

from crawlcontract.config.rule import names_rule
from crawlcontract.judge.findings import Finding
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.errors import InputError, nearest
from crawlcontract.snapshot.reader import Snapshot


def chosen_findings(
    findings: list[Finding],
    snapshot: Snapshot,
    rule_names: Sequence[str],
    addresses: Sequence[str],
    keys: Sequence[str] = (),
) -> list[Finding]:
    rule_ids = sorted({finding.rule.id for finding in findings})
    for name in rule_names:
        if not any(names_rule(name, rule_id) for rule_id in rule_ids):
            raise InputError(f"The snapshot has no finding of `{name}`. {nearest(name, rule_ids)}")
    if rule_names:
        findings = [one for one in findings if any(names_rule(name, one.rule.id) for name in rule_names)]
    known_keys = {key for one in findings for key in (one.key, one.as_known.key) if key}
    for key in keys:
        if key not in known_keys:
            raise InputError(f"The snapshot has no finding with the key `{key}`. {nearest(key, known_keys)}")
    if keys:
        findings = [one for one in findings if one.key in keys or one.as_known.key in keys]
    return [one for typed in addresses for one in _at(typed, findings, snapshot)] if addresses else findings


def findings_of_rules(verdict: Verdict, rule_names: Sequence[str]) -> list[Finding]:
    """All findings, if no rule is named. A rule that found nothing is no mistake."""
    rule_ids = [rule.id for rule in verdict.evaluated]
    for name in rule_names:
        if not any(names_rule(name, rule_id) for rule_id in rule_ids):
            raise InputError(f"No rule `{name}` judged the snapshot. {nearest(name, rule_ids)}")
    return [
        one
        for one in verdict.findings
        if not rule_names or any(names_rule(name, one.rule.id) for name in rule_names)
    ]


def _at(typed: str, findings: list[Finding], snapshot: Snapshot) -> list[Finding]:
    """Without a fragment, it stands for the page's anchors too."""
    fragment = typed.partition("#")[2]
    meant = {typed.partition("#")[0], *(row["url"] for row in snapshot.query("FROM find_url(?)", [typed]))}
    parts = ((finding, *finding.url.partition("#")) for finding in findings)
    found = [
        finding for finding, address, _, anchor in parts if address in meant and fragment in ("", anchor)
    ]
    if not found:
        raise InputError(f"The snapshot has no such finding for {typed}.")
    return found
