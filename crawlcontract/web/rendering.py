"""The templates, and what the served and the standalone page both show."""

import re
from collections import Counter
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from crawlcontract import __version__
from crawlcontract.judge.findings import Finding, capped, place
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.display import counted, printable, shortened
from crawlcontract.reports import outline
from crawlcontract.reports.tables import cell_text
from crawlcontract.snapshot.reader import Row, Snapshot

templates = Environment(
    loader=PackageLoader("crawlcontract.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(version=__version__, outline=outline, capped=capped, place=place, counted=counted)
templates.filters.update(
    number="{:,}".format, shown=lambda text: printable(shortened(str(text), 500)), cell=cell_text
)
templates.filters["pick"] = lambda row, *names: [row[name] for name in names]
templates.filters["prose"] = lambda text: Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))
templates.tests["http"] = urls.is_http


def change_lists(verdict: Verdict) -> dict[str, list[tuple[str, str]]]:
    lists = outline.change_lists(verdict.changes) if verdict.changes else {}
    if verdict.fixed is not None:
        base = verdict.scan["site"].removesuffix("/")
        lists["New findings"] = [(f.url, f"{f.rule.id}: {f.message}") for f in verdict.findings if f.new]
        lists["Fixed findings"] = [
            (base * entry.url.startswith("/") + entry.url, f"{entry.rule_id} {entry.key}")
            for entry in verdict.fixed
        ]
    return lists


def shared_context(verdict: Verdict, snapshot: Snapshot) -> dict[str, Any]:
    charts: dict[str, list[Row]] = {"state": [], "depth": [], "sitemap": []}
    for bar in snapshot.query(bundled_query("web", "charts")):
        charts[bar["chart"]].append(bar)
    with snapshot.stream(bundled_query("web", "sections")) as result:
        section_by_url: dict[str, str] = dict(result.rows)

    def section_of(finding: Finding) -> str:
        return section_by_url.get(finding.url.partition("#")[0], "elsewhere")

    sections = Counter(map(section_of, verdict.findings))
    return {
        "verdict": verdict,
        "summary": verdict.summary,
        "headline": outline.headline(verdict),
        "groups": outline.groups(verdict.findings),
        "sections": sorted(section for section, _ in sections.most_common(200)),
        "section_of": section_of,
        "changes": change_lists(verdict),
        "charts": charts,
    }
