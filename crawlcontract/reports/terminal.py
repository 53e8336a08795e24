"""The report for a terminal. It is always styled; the caller strips the colours where they are unwanted."""

from collections.abc import Iterator
from itertools import chain

from click import style

from crawlcontract.judge.causes import Cause
from crawlcontract.judge.findings import Finding
from crawlcontract.judge.verdict import Changes, Coverage, Verdict
from crawlcontract.model.display import counted, printable, shortened
from crawlcontract.reports import outline

COLOURS = {"error": "red", "warning": "yellow", "info": "blue"}
_FINDINGS_SHOWN = {"error": 10, "warning": 5, "info": 2}
_SOURCES_SHOWN = 3
_CHANGES_SHOWN = 10


def safe(text: str) -> str:
    return printable(shortened(text, 400))


def terminal_report(verdict: Verdict, show_all: bool = False) -> str:
    if verdict.coverage:
        parts = [_coverage(verdict.coverage)]
    else:
        findings = [finding for finding in verdict.findings if show_all or finding.new is not False]
        hidden_but_failing = [finding for finding in verdict.failing if finding.new is False and not show_all]
        findings += hidden_but_failing
        causes = outline.leading_causes(verdict, findings, show_all)
        numbers = {cause: number for number, cause in enumerate(causes, 1)}
        parts = [_causes(verdict, list(causes.values()))]
        parts += [_group(verdict, group, numbers, show_all) for group in outline.groups(findings)]
    if verdict.changes:
        parts.append(_changes(verdict.changes, show_all))
    parts.append(_closing(verdict, show_all))
    return "\n".join(chain(*parts)) + "\n"


def _causes(verdict: Verdict, causes: list[Cause]) -> Iterator[str]:
    if not causes:
        return
    yield style("Causes", bold=True) + style(f" ({outline.share(verdict, causes)})", dim=True)
    for number, cause in enumerate(causes, 1):
        own = style(f" ({outline.own_part(cause)})", fg="magenta", bold=True) if cause.is_changed else ""
        yield f"{style(f'{number:>3}.', fg='magenta', bold=True)} {style(safe(cause.title), bold=True)}"
        yield f"     {style(outline.extent(cause, verdict), fg=COLOURS[cause.findings[0].severity])}{own}"
        if edit := cause.line_to_edit:
            yield f"     {style('edit -->', fg='blue')} {style(safe(edit.place), fg='cyan')}"
    yield ""


def _group(
    verdict: Verdict, group: outline.Group, cause_numbers: dict[str, int], show_all: bool
) -> Iterator[str]:
    label = style(f"{group.severity}[{group.rule.id}]", fg=COLOURS[group.severity], bold=True)
    count = style(f" ({len(group.findings):,})", dim=True) if len(group.findings) > 1 else ""
    yield f"{label}: {style(safe(group.rule.header.title), bold=True)}{count}"
    samples = group.samples(None if show_all else _FINDINGS_SHOWN[group.severity])
    for finding, others in samples:
        yield from _finding(finding, outline.weight_and_age(finding, verdict), show_all)
        remarks = [f"number {cause_numbers[finding.cause]}"] if finding.cause in cause_numbers else []
        if others:
            remarks.append(f"shared with {counted(others, 'more finding')} of this rule")
        if remarks:
            yield f"    {style('   cause -->', fg='magenta')} {', '.join(remarks)}"
    if rest := group.left_out(samples):
        yield style(f"  ... and {rest:,} more; --show-all lists them", dim=True)
    if group.rule.fix:
        yield f"  {style('fix:', fg='green', bold=True)} {safe(group.rule.fix)}"
    yield ""


def _finding(finding: Finding, weight_and_age: str, show_all: bool) -> Iterator[str]:
    new = style(" new", fg="magenta", bold=True) if finding.new else ""
    aside = style(f"  ({weight_and_age})", dim=True) if weight_and_age else ""
    yield f"  {style(safe(finding.url), bold=True)}{new}{aside}"
    yield f"    {safe(finding.message)}"
    places, rest = finding.shown_places(None if show_all else _SOURCES_SHOWN)
    for role, place, remark in places:
        arrow = style(f"{role or '':>8} -->", fg="blue")
        note = style(f"  {printable(shortened(remark, 200))}", dim=True) if remark else ""
        yield f"    {arrow} {style(safe(place), fg='cyan')}{note}"
    if rest:
        yield style(f"{'':17}and {counted(rest, 'more place')}", dim=True)
    if finding.suggestion:
        verb, url = finding.suggestion
        yield f"    {style(f'{verb:>8} -->', fg='green')} {safe(url)}"


def _coverage(coverage: Coverage) -> Iterator[str]:
    yield f"CRAWLED {coverage.crawled}"
    yield f"SITEMAP_URLS {coverage.sitemap_urls}"
    yield f"EXTRA_COUNT {len(coverage.extra)}"
    yield f"MISSING_COUNT {len(coverage.missing)}"
    yield ""
    for title, urls in (
        ("Crawled, and in no sitemap:", coverage.extra),
        ("In a sitemap, and not reached:", coverage.missing),
    ):
        if urls:
            yield from (style(title, bold=True), *(f"  {printable(url)}" for url in urls), "")


def _changes(changes: Changes, show_all: bool) -> Iterator[str]:
    for title, shown in outline.change_lists(changes, None if show_all else _CHANGES_SHOWN).items():
        if not shown:
            continue
        count = changes.counts[title.lower()]
        yield style(f"{title} ({count:,})", bold=True)
        for url, remark in shown:
            yield f"  {safe(url)}" + (style(f"  {safe(remark)}", dim=True) if remark else "")
        if rest := count - len(shown):
            yield style(f"  ... and {rest:,} more; --show-all lists them", dim=True)
        yield ""


def _closing(verdict: Verdict, show_all: bool) -> Iterator[str]:
    if verdict.fixed and show_all:
        yield from (f"{style('fixed:', fg='green')} {safe(entry.line)}" for entry in verdict.fixed)
    for line in outline.not_evaluated(verdict):
        yield f"{style('not evaluated:', fg='yellow')} {safe(line)}"
    for notice in verdict.notices:
        yield f"{style('note:', fg='blue')} {safe(notice)}"
    yield style(safe(outline.scope(verdict)), dim=True)
    if configuration := outline.host_configuration(verdict):
        yield style(safe(configuration), dim=True)
    if sitemaps := outline.sitemaps_read(verdict, None if show_all else 5):
        yield style(printable(sitemaps), dim=True)
    if ranking := outline.ranking(verdict):
        yield style(ranking, dim=True)
    if verdict.changes:
        yield f"Since the baseline: {outline.change_counts(verdict.changes)}"
    if left := outline.not_checked(verdict):
        yield safe(left)
    if fixable := outline.fixable(verdict):
        yield fixable
    yield verdict_line(verdict)


def verdict_line(verdict: Verdict) -> str:
    return style(outline.headline(verdict), fg="red" if verdict.failed else "green", bold=True)
