"""GitHub's annotations. Each stands for a cause, since GitHub shows only a few."""

from collections import Counter
from typing import NamedTuple

from crawlcontract.judge.causes import Cause
from crawlcontract.judge.findings import Finding
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.display import printable, shortened
from crawlcontract.reports import outline
from crawlcontract.reports.ci import first_place, line_of, repository_path

_ANNOTATIONS = 10  # of each level; GitHub shows no more for one step


class _Subject(NamedTuple):
    cause: Cause | None  # an info has none
    findings: list[Finding]  # the one to show comes first

    @property
    def level(self) -> str:
        severities = {finding.severity for finding in self.findings if finding.new is not False}
        return next((level for level in ("error", "warning") if level in severities), "notice")


def github_report(verdict: Verdict) -> str:
    lines, counts, cut = [], Counter[str](), 0
    for subject in _subjects(verdict):
        counts[subject.level] += 1
        if counts[subject.level] <= _ANNOTATIONS:
            lines.append(_annotation(subject, verdict))
        else:
            cut += len(subject.findings)
    if cut:
        lines.append(
            f"{cut:,} more findings have no annotation, since GitHub shows {_ANNOTATIONS} of each level."
        )
    lines += [f"Not evaluated: {printable(line)}" for line in outline.not_evaluated(verdict)]
    lines += map(printable, filter(None, [outline.not_checked(verdict), *verdict.notices]))
    return "\n".join([*lines, outline.headline(verdict)]) + "\n"


def _subjects(verdict: Verdict) -> list[_Subject]:
    """The author's own come first, then the new ones, so that no backlog takes their turn."""
    subjects = [_Subject(cause, cause.findings) for cause in verdict.causes]
    subjects += [_Subject(None, [finding]) for finding in verdict.findings if not finding.cause]
    wanted = []
    for cause, findings in subjects:
        if kept := [one for one in findings if one.new is not False or not verdict.gate.fail_on_new]:
            wanted.append(_Subject(cause, sorted(kept, key=_worth_showing)))
    return sorted(wanted, key=lambda one: (one.level == "notice", not (one.cause and one.cause.is_changed)))


def _worth_showing(finding: Finding) -> tuple[bool, ...]:
    place = first_place(finding)
    return (
        finding.new is False,
        not place.is_changed,
        finding.severity != "error",
        not place.edit,
        not place.file,
    )


def _annotation(subject: _Subject, verdict: Verdict) -> str:
    cause, (finding, *_) = subject
    place = first_place(finding)
    file, line = repository_path(place, verdict), line_of(place)
    if cause and cause.edit:
        file, line = cause.edit.file, cause.edit.line
    text = outline.described(finding)
    if cause and cause.kind != "single":
        text = (
            f"{printable(shortened(cause.title, 1000))}\n{outline.extent(cause, verdict)}, such as:\n{text}"
        )
    properties = {
        "file": file,
        "line": file and line,
        "title": f"{finding.rule.id}: {finding.rule.header.title}",
    }
    written = ",".join(f"{name}={_property(value)}" for name, value in properties.items() if value)
    return f"::{subject.level} {written}::{_data(text)}"


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(value: object) -> str:
    return _data(printable(str(value))).replace(":", "%3A").replace(",", "%2C")
