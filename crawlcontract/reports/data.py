"""The JSON report and the link report."""

import os
import re
from collections import defaultdict
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Any

import msgspec

from crawlcontract.judge.causes import Cause
from crawlcontract.judge.findings import Finding, Place, capped
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model import limits, urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import InputError
from crawlcontract.snapshot.reader import Snapshot

_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")
# JSON allows these as they are, but a terminal acts on them.
_CONTROLS = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def to_json(value: object, indent: int = 2) -> str:
    try:
        encoded = _ENCODER.encode(value)
    except TypeError:  # a DuckDB map whose keys JSON cannot have
        encoded = _ENCODER.encode(_with_text_keys(value))
    text = msgspec.json.format(encoded, indent=indent).decode()
    text = text.replace("##[", "#\\u0023[").replace("##vso[", "#\\u0023vso[")  # a CI runner would obey them
    return (
        text
        if text.isascii() and "\x7f" not in text
        else _CONTROLS.sub(lambda c: f"\\u{ord(c[0]):04x}", text)
    )


def _with_text_keys(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _with_text_keys(item) for key, item in value.items()}
    return list(map(_with_text_keys, value)) if isinstance(value, list | tuple) else value


def json_report(verdict: Verdict) -> str:
    report: dict[str, Any] = {
        "schema_version": 1,
        "site": verdict.scan["site"],
        "complete": verdict.complete,
        "passed": not verdict.failed,
        "summary": verdict.summary,
        "pages": verdict.pages,
        "sitemaps": verdict.sitemaps,
        "host_configuration": verdict.scan["host_configuration"],
        "causes": [_cause(cause) for cause in verdict.causes],
        "findings": [_finding(finding) for finding in verdict.findings],
        "not_evaluated": [
            {"rule_id": gap.subject if gap.is_rule else None, "subject": gap.subject, "reason": gap.reason}
            for gap in verdict.not_evaluated
        ],
        "not_checked": verdict.unchecked,
        "failed_gates": verdict.failed_gates,
        "notices": verdict.notices,
    }
    if verdict.scan["markdown_files"]:
        report["markdown_files"] = verdict.scan["markdown_files"]
    if verdict.traffic:
        report["traffic"] = verdict.traffic._asdict()
    if verdict.fixed is not None:
        report["fixed"] = [entry._asdict() for entry in verdict.fixed]
    if verdict.changes:
        report["diff"] = vars(verdict.changes)
    if verdict.coverage:
        report["coverage"] = asdict(verdict.coverage)
    return to_json(report) + "\n"


def _cause(cause: Cause) -> dict[str, Any]:
    return vars(cause) | {"findings": len(cause.findings)} | _sightings(cause.oldest)


def _sightings(finding: Finding) -> dict[str, Any]:
    times = {"first_seen": finding.first_seen, "seen_again": finding.seen_again}
    return {name: time and time.replace(tzinfo=UTC) for name, time in times.items() if finding.first_seen}


def _finding(finding: Finding) -> dict[str, Any]:
    item = {
        "rule_id": finding.rule.id,
        "rule_version": finding.rule.header.version,
        "severity": finding.severity,
        "url": finding.url,
        "key": finding.key or None,
        "message": finding.message,
        "fix": finding.rule.fix,
        "replacement": _replacement(finding),
        "evidence": finding.evidence,
        "sources": [
            source._asdict() | {"replacement": _replacement(source)}
            for source in capped(finding.sources, limits.PLACES_PER_FINDING)
        ],
        "source_count": finding.source_count,
        "fingerprint": finding.fingerprint,
        "cause": finding.cause,
    }
    optional = {"new": finding.new, "clicks": finding.clicks}
    return item | {name: value for name, value in optional.items() if value is not None} | _sightings(finding)


def _replacement(one: Finding | Place) -> dict[str, Any] | None:
    return one.replacement._asdict() if one.replacement else None


def links_report(snapshot: Snapshot) -> str:
    scan = snapshot.scan
    sources = defaultdict(list)
    with snapshot.stream(bundled_query("reports", "link_sources")) as result:
        for url, page_url, count, texts in result.rows:
            sources[url].append({"page_url": page_url, "count": count, "texts": texts})

    def listed(name: str) -> list[dict[str, Any]]:
        return [
            row | {"sources": sources[row["url"]]} for row in snapshot.query(bundled_query("reports", name))
        ]

    origin = urls.split_origin(scan["site"])[0]
    report = {
        "schema_version": 1,
        "generated_at": _generated_at().strftime("%Y-%m-%dT%H:%M:%SZ"),
        "entry_url": scan["entry_url"],
        "scope": {
            "origin": origin,
            "allowed_origins": list(dict.fromkeys([origin, *scan["allowed_origins"]])),
            "same_site_policy": "exact_origin_with_allowlist" if scan["allowed_origins"] else "exact_origin",
            "path_prefix": scan["path_prefix"],
        },
        "limits": {
            "max_pages": scan["max_pages"],
            "request_timeout_seconds": scan["timeout_seconds"],
            "max_concurrency": scan["concurrency"],
            "max_requests_per_second": scan["max_requests_per_second"],
        },
        "summary": snapshot.query(bundled_query("reports", "link_summary"))[0],
        "links": listed("links"),
        "fetches": snapshot.query(bundled_query("reports", "fetches")),
        "skipped_links": listed("skipped_links"),
    }
    return to_json(report) + "\n"


def _generated_at() -> datetime:
    epoch = os.environ.get("SOURCE_DATE_EPOCH")
    try:
        return datetime.fromtimestamp(int(epoch), UTC) if epoch else datetime.now(UTC)
    except ValueError, OverflowError, OSError:
        raise InputError(f"SOURCE_DATE_EPOCH must be a number of seconds, not `{epoch}`.") from None
