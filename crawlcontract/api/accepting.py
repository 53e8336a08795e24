"""Works out the next text of a known file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.known import Known, known_text
from crawlcontract.config.text_file import read_text
from crawlcontract.judge import judge
from crawlcontract.judge.choosing import chosen_findings
from crawlcontract.model.display import counted
from crawlcontract.model.scope import ScanScope
from crawlcontract.snapshot.opening import open_snapshot


class Accepted(NamedTuple):
    text: str
    summary: str


def accept(
    snapshot: Path,
    known_file: Path,
    configuration: Configuration,
    prune: bool = False,
    rule_ids: Sequence[str] = (),
    addresses: Sequence[str] = (),
    keys: Sequence[str] = (),
) -> Accepted:
    configuration = configuration.with_settings(
        known=known_file if prune or known_file.exists() else None, baseline=None, fail_on_new=False
    )
    with open_snapshot(snapshot) as opened:
        verdict = judge.check(opened, configuration, with_excuses=False)
        chosen = {
            one.as_known for one in chosen_findings(verdict.findings, opened, rule_ids, addresses, keys)
        }
    before = configuration.known_at(verdict.scan["site"]) or Known(set())
    entries = before.entries if rule_ids or addresses or keys else before.entries - set(verdict.fixed or ())
    if not prune:
        entries = entries | chosen
    scope = ScanScope.of(verdict.scan["scope"]) or before.scope
    if verdict.unseen and scope and before.scope:  # what is kept still needs the wider scan
        scope = scope.joined(before.scope)
    changes = f"{len(entries - before.entries):,} added, {len(before.entries - entries):,} dropped"
    if verdict.unseen:
        why = "is incomplete" if not verdict.complete else "did not look at them"
        changes += f", {len(verdict.unseen):,} kept since the scan {why}"
    text = known_text(entries, scope, read_text(known_file) if known_file.exists() else "")
    return Accepted(text, f"{counted(len(entries), 'finding')}: {changes}")
