"""Reads the tables that a run of the rules has filled. Every report gets its findings from here."""

import json
from collections import defaultdict
from collections.abc import Iterable
from sys import intern

from crawlcontract.config.known import KnownFinding
from crawlcontract.config.rule import Rule
from crawlcontract.judge.findings import Finding, Fix, Place, Replacement, Unfixed, capped
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.places import SourceLine, place
from crawlcontract.snapshot.reader import Snapshot

_FINDINGS = """
    FROM verdict.findings LEFT JOIN verdict.caused USING (id) LEFT JOIN verdict.weights USING (id)
    WHERE NOT is_excluded ORDER BY position
"""
_PLACES = """
    SELECT p.id, line, edit_file, edit_line, is_changed, safe, r.url, p.url, file, role, note, p.written
    FROM verdict.places p
    LEFT JOIN verdict.replaced r ON r.id = p.id AND r.source = p.url AND r.written = p.written
    WHERE rank <= coalesce(?, rank) ORDER BY p.id, is_observed, rank
"""


def read_findings(snapshot: Snapshot, rules: Iterable[Rule], places_kept: int | None) -> list[Finding]:
    """Worst first, then by rule, clicks and URL."""
    by_id, places = {rule.id: rule for rule in rules}, _places(snapshot, places_kept)
    fixes, unfixed = _fixes(snapshot)
    return [
        Finding(
            rule=by_id[row["rule_id"]],
            severity=row["severity"],
            url=row["url"],
            key=row["key"],
            message=row["message"],
            evidence={
                name: value
                for name, value in json.loads(row["evidence"] or "{}").items()
                if value is not None
            },
            sources=capped(places[row["id"]], places_kept or row["source_count"]),
            source_count=row["source_count"],
            cause=row["cause"],
            clicks=row["clicks"],
            site=snapshot.scan["site"],
            stable_url=row["stable_url"],
            fingerprint=row["fingerprint"],
            replacement=Replacement(row["replacement"], row["safe"]) if row["replacement"] else None,
            fixes=fixes.get(row["id"], []),
            unfixed=unfixed.get(row["id"], []),
        )
        for row in snapshot.query(_FINDINGS)
    ]


def has_faults(snapshot: Snapshot) -> bool:
    """Whether there is an error or a warning. Only those get source lines and causes."""
    return bool(snapshot.query("FROM verdict.findings WHERE severity <> 'info' AND NOT is_excluded LIMIT 1"))


def has_replacements(snapshot: Snapshot) -> bool:
    return bool(
        snapshot.query("FROM verdict.judged WHERE replacement IS NOT NULL AND NOT is_excluded LIMIT 1")
    )


def read_as_known(snapshot: Snapshot, excluded: bool) -> list[KnownFinding]:
    """The findings, or else those that the policy excuses, as the known file would have them."""
    query = "SELECT rule_id, stable_url, key FROM verdict.findings WHERE is_excluded = ?"
    with snapshot.stream(query, [excluded]) as result:
        return [
            KnownFinding.of(rule_id, url, key, snapshot.scan["site"]) for rule_id, url, key in result.rows
        ]


def _places(snapshot: Snapshot, kept: int | None) -> dict[int, list[Place]]:
    places = defaultdict(list)
    with snapshot.stream(_PLACES, [kept]) as result:
        for number, line, edit_file, edit_line, is_changed, safe, *texts in result.rows:
            # A site-wide link repeats its file names and texts in many findings.
            new_url, url, file, role, note, written = [text and intern(text) for text in texts]
            edit = SourceLine(edit_file, edit_line) if edit_file else None
            replacement = Replacement(new_url, safe) if new_url else None
            places[number].append(Place(url, file, line, role, note, written, edit, is_changed, replacement))
    return places


def _fixes(snapshot: Snapshot) -> tuple[dict[int, list[Fix]], dict[int, list[Unfixed]]]:
    fixes, unfixed = defaultdict(list), defaultdict(list)
    for row in snapshot.query(bundled_query("reports", "fixes")):
        if None not in (values := [row[name] for name in Fix._fields]):
            fixes[row["id"]].append(Fix(*values))
        else:
            first = place(row["page"], row["file"], row["line"])
            unfixed[row["id"]].append(Unfixed(row["obstacle"], first, row["pages"]))
    return fixes, unfixed
