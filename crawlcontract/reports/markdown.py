"""A summary that fits a pull request comment."""

import html
import re
from collections.abc import Iterator

from crawlcontract.judge.causes import Cause
from crawlcontract.judge.findings import Finding
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.display import counted, printable, shortened
from crawlcontract.reports import outline

_BUDGET_BYTES = 60_000  # GitHub refuses a comment of over 65,536 characters
_ITEMS_SHOWN = 20
_FOLDED_FROM = 6
_ICONS = {"error": "❌", "warning": "⚠️", "info": "💬"}
# The joiner after @ and # keeps GitHub from notifying a user or linking an issue.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8288;", "#": "#&#8288;"}


def escaped(text: str) -> str:
    return re.sub(
        r"[&<>@]|#(?=\d)|[\\`*_\[\]|~$!]", lambda c: _ENTITIES.get(c[0], "\\" + c[0]), printable(text)
    )


def _text(text: str) -> str:
    return escaped(shortened(text, 300))


def _code(text: str) -> str:
    return _text(text) if re.search("[`<|]|^$", text) else f"`{printable(shortened(text, 300))}`"


def _prose(text: str) -> str:
    """Text in which backticks mark code."""
    pieces = re.split("`([^`]+)`", text)
    return "".join(_code(piece) if number % 2 else _text(piece) for number, piece in enumerate(pieces))


def markdown_report(verdict: Verdict) -> str:
    head = [f"## {_ICONS['error'] if verdict.failed else '✅'} crawlcontract", ""]
    head += [f"**{_text(outline.headline(verdict))}**", "", _text(outline.scope(verdict)) + "."]
    if verdict.changes:
        head += ["", f"Since the baseline: {outline.change_counts(verdict.changes)}."]
    notes = list(filter(None, [outline.not_checked(verdict)]))
    notes += [f"Not evaluated: {line}" for line in outline.not_evaluated(verdict)] + verdict.notices
    notes += filter(
        None, [outline.host_configuration(verdict), outline.sitemaps_read(verdict), outline.ranking(verdict)]
    )
    tail = _listed([f"- {_text(note)}" for note in notes[:8]], len(notes))

    blocks = ["\n".join(head)]
    room = _BUDGET_BYTES - len(f"{blocks[0]}{tail}".encode())
    left_out = 0
    for block in _blocks(verdict):
        if len(block.encode()) < room:
            blocks.append(block)
            room -= len(block.encode()) + 2
        else:
            left_out += 1
    if left_out:
        blocks.append(
            f"{counted(left_out, 'section')} left out to fit a comment. The JSON report has everything."
        )
    return "\n\n".join([*blocks, *filter(None, [tail])]) + "\n"


def _blocks(verdict: Verdict) -> Iterator[str]:
    fresh = [finding for finding in verdict.findings if finding.new is not False]
    if causes := outline.leading_causes(verdict, fresh + verdict.failing).values():
        items = [_cause(cause, verdict) for cause in causes]
        yield f"### Causes\n\n{outline.share(verdict, causes)}:\n\n" + "\n".join(items)
    if fresh and (causes or verdict.fixed is not None):
        yield "### Findings" if verdict.fixed is None else "### New findings"
    for group in outline.groups(fresh):
        yield _group(group, verdict, is_folded=group.severity == "info")
    for title, rows in (outline.change_lists(verdict.changes) if verdict.changes else {}).items():
        if rows:
            items = [f"- {_code(url)} {_text(remark)}".rstrip() for url, remark in rows[:_ITEMS_SHOWN]]
            is_folded = title != "Lost" or len(rows) >= _FOLDED_FROM
            yield _section(f"{title} URLs ({len(rows):,})", _listed(items, len(rows)), is_folded)
    if verdict.fixed:
        items = [f"- {_code(entry.line)}" for entry in verdict.fixed[:_ITEMS_SHOWN]]
        yield _section(f"Fixed findings ({len(verdict.fixed):,})", _listed(items, len(verdict.fixed)), True)
    if unchanged := [finding for finding in verdict.findings if finding.new is False]:
        yield "### Unchanged findings"
        for group in outline.groups(unchanged):
            yield _group(group, verdict, is_folded=True)


def _cause(cause: Cause, verdict: Verdict) -> str:
    edit = f", at {_code(cause.line_to_edit.place)}" if cause.line_to_edit else ""
    own = f" ({outline.own_part(cause)})" if cause.is_changed else ""
    icon = _ICONS[cause.findings[0].severity]
    return f"1. {icon} {_prose(cause.title)} **{outline.extent(cause, verdict)}**{edit}{own}"


def _group(group: outline.Group, verdict: Verdict, is_folded: bool) -> str:
    samples = group.samples(_ITEMS_SHOWN)
    body = [
        _listed([_finding(*sample, verdict) for sample in samples], len(samples) + group.left_out(samples))
    ]
    if group.rule.fix:
        body.append(f"Fix: {_prose(group.rule.fix)}")
    title = f"{_ICONS[group.severity]} {group.rule.id}: {group.rule.header.title} ({len(group.findings):,})"
    return _section(title, "\n\n".join(body), is_folded or len(samples) >= _FOLDED_FROM)


def _finding(finding: Finding, others: int, verdict: Verdict) -> str:
    aside = f" ({text})" if (text := outline.weight_and_age(finding, verdict)) else ""
    lines = [f"- {_code(finding.url)}{aside}: {_text(finding.message)}"]
    places, rest = finding.shown_places(3)
    lines += [
        f"  - {role or 'found'} at {_code(place)} {_text(remark)}".rstrip() for role, place, remark in places
    ]
    if rest:
        lines.append(f"  - and {counted(rest, 'more place')}")
    if finding.suggestion:
        verb, url = finding.suggestion
        lines.append(f"  - {verb} {_code(url)}")
    if others:
        lines.append(f"  - and {counted(others, 'more finding')} with the same cause")
    return "\n".join(lines)


def _listed(items: list[str], total: int) -> str:
    return "\n".join(items + [f"- and {total - len(items):,} more"] * (total > len(items)))


def _section(title: str, body: str, is_folded: bool) -> str:
    if not is_folded:
        return f"**{_text(title)}**\n\n{body}"
    return (
        f"<details><summary>{html.escape(printable(shortened(title, 300)))}</summary>\n\n{body}\n\n</details>"
    )
