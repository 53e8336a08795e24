"""The reports that CI systems read: SARIF, JUnit and GitLab's Code Quality."""

from collections import defaultdict
from itertools import islice
from typing import Any
from urllib.parse import quote

from lxml import etree

from crawlcontract import __version__
from crawlcontract.config.rule import Rule
from crawlcontract.judge.findings import Finding, Place, by_rule, capped
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model import limits
from crawlcontract.model.display import printable, shortened
from crawlcontract.reports import outline
from crawlcontract.reports.data import to_json
lazy from crawlcontract.fixes.vetting import is_only_an_address, is_site_source

_SARIF_RESULTS = 5_000  # GitHub keeps no more
_SARIF_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_SARIF_PLACES = 10
_GITLAB_SEVERITIES = {"error": "major", "warning": "minor", "info": "info"}
_JUNIT_CASES = 10_000  # with the bound on each text, this stays under GitLab's 30 MB


def repository_path(source: Place, verdict: Verdict) -> str | None:
    """None for a place whose file is not in the repository."""
    if source.edit:
        return source.edit.file
    if source.file in verdict.inputs:
        return verdict.inputs[source.file]
    directory = verdict.scan["directory"]
    return f"{directory}/{source.file}".removeprefix("./") if source.file and directory else None


def _path_of(source: Place, verdict: Verdict) -> str:
    """GitHub refuses an https: location, so a URL without a file stands as a relative path."""
    address = source.url.partition("://")[2] or source.url
    unplaced = source.file or address.lstrip("/") + "index.html" * address.endswith("/")
    return (repository_path(source, verdict) or unplaced)[:1000] or "site"


def first_place(finding: Finding) -> Place:
    return min(finding.sources, key=lambda source: (not source.is_changed, not source.edit, not source.file))


def line_of(source: Place) -> int | None:
    return source.edit.line if source.edit else source.line


def sarif_report(verdict: Verdict) -> str:
    findings = outline.new_first(verdict.findings)[:_SARIF_RESULTS]
    notes = [f"Not evaluated: {line}" for line in outline.not_evaluated(verdict)]
    notes += filter(None, [outline.not_checked(verdict)])
    notes += verdict.notices + verdict.failed_gates
    if cut := len(verdict.findings) - len(findings):
        notes.append(f"{cut:,} more findings are left out, since GitHub keeps {_SARIF_RESULTS:,}.")
    driver = {
        "name": "crawlcontract",
        "version": __version__,
        "rules": list(map(_sarif_rule, verdict.evaluated)),
    }
    notifications = [{"level": "warning", "message": {"text": _sarif_text(note)}} for note in notes]
    run = {
        "tool": {"driver": driver},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(finding, verdict) for finding in findings],
        "properties": {"complete": verdict.complete, "omittedResults": cut},
    }
    return (
        to_json(
            {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
        )
        + "\n"
    )


def _sarif_text(text: str) -> str:
    """In a SARIF message, brackets make a link."""
    return text.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")


def _sarif_rule(rule: Rule) -> dict[str, Any]:
    title = rule.header.title
    return {
        "id": rule.id,
        "shortDescription": {"text": shortened(title, 1024)},
        "fullDescription": {"text": shortened(rule.why or title, 1024)},
        "help": {"text": rule.fix or title},
        "defaultConfiguration": {"level": _SARIF_LEVELS[rule.header.severity]},
        "properties": {"version": rule.header.version},
    }


def _sarif_result(finding: Finding, verdict: Verdict) -> dict[str, Any]:
    def location(source: Place) -> dict[str, Any]:
        region = {"startLine": max(line_of(source) or 1, 1), "startColumn": 1}
        return {
            "physicalLocation": {
                "artifactLocation": {"uri": quote(_path_of(source, verdict))},
                "region": region,
            }
        }

    first = first_place(finding)
    others = {source.edit or source: source for source in capped(finding.sources, _SARIF_PLACES)}
    others.pop(first.edit or first, None)
    result = {
        "ruleId": finding.rule.id,
        "level": _SARIF_LEVELS[finding.severity],
        "message": {"text": _sarif_text(outline.described(finding, sources=3))},
        "locations": [location(first)],
        "relatedLocations": [
            {"id": number} | location(source) for number, source in enumerate(others.values(), 1)
        ],
        "partialFingerprints": {"primaryLocationLineHash": finding.fingerprint},
    }
    if changes := _sarif_changes(finding):
        result["fixes"] = [{"description": {"text": "Write the new address."}, "artifactChanges": changes}]
    return (
        result if finding.new is None else result | {"baselineState": "new" if finding.new else "unchanged"}
    )


def _sarif_changes(finding: Finding) -> list[dict[str, Any]]:
    replacements = defaultdict(list)
    vetted = (
        fix
        for fix in finding.fixes
        if fix.safe and is_site_source(fix.file) and is_only_an_address(fix.old, fix.new)
    )
    for fix in islice(vetted, limits.PLACES_PER_FINDING):
        region = {
            "startLine": fix.line,
            "startColumn": fix.column,
            "endLine": fix.line,
            "endColumn": fix.column + len(fix.old),
        }
        replacements[fix.file].append({"deletedRegion": region, "insertedContent": {"text": fix.new}})
    return [
        {"artifactLocation": {"uri": quote(file)}, "replacements": some}
        for file, some in replacements.items()
    ]


def gitlab_report(verdict: Verdict) -> str:
    def item(finding: Finding) -> dict[str, Any]:
        place = first_place(finding)
        return {
            "description": printable(shortened(f"{finding.url}: {finding.message}", 1000)),
            "check_name": finding.rule.id,
            "fingerprint": finding.fingerprint,
            "severity": _GITLAB_SEVERITIES[finding.severity],
            "location": {"path": _path_of(place, verdict), "lines": {"begin": line_of(place) or 1}},
        }

    return to_json(list(map(item, verdict.findings))) + "\n"


def junit_report(verdict: Verdict) -> str:
    root = etree.Element("testsuites", name="crawlcontract")
    suites: dict[str, etree._Element] = {}

    def case(
        suite: str, name: str, outcome: str | None = None, text: str = "", file: str | None = None
    ) -> None:
        if suite not in suites:
            suites[suite] = etree.SubElement(root, "testsuite", name=suite)
        element = etree.SubElement(suites[suite], "testcase", classname=suite, name=printable(name))
        if file:
            element.set("file", printable(file))
        if outcome:
            etree.SubElement(element, outcome).text = "\n".join(map(printable, text.split("\n")))

    failing = set(map(id, verdict.failing))
    findings = sorted(verdict.findings, key=lambda finding: id(finding) not in failing)[:_JUNIT_CASES]
    for finding in findings:
        # GitLab keeps only the first test of a name.
        name = f"{shortened(finding.relative_url, 200)} ({finding.fingerprint})"
        outcome = "failure" if id(finding) in failing else "system-out"
        text = shortened(outline.described(finding), 1500)
        case(finding.rule.id, name, outcome, text, repository_path(first_place(finding), verdict))
    broken = {members[0].rule.id for members in by_rule(verdict.findings)}
    for rule in verdict.evaluated:
        if rule.id not in broken:
            case(rule.id, f"{rule.id} finds nothing")
    for gap in verdict.not_evaluated:
        case("not evaluated", f"{gap.subject}: {gap.reason}", "skipped", gap.reason)
    for gate in verdict.failed_gates:
        case("gates", gate.partition(":")[0], "failure", gate)
    if cut := len(verdict.findings) - len(findings):
        case(
            "not evaluated", "findings left out", "skipped", f"{cut:,} more findings are in the JSON report."
        )
    for element in (root, *suites.values()):
        for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")):
            element.set(attribute, str(sum(1 for _ in element.iter(tag))))
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + etree.tostring(root, encoding=str, pretty_print=True)
