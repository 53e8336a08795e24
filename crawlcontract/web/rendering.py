"""The templates, and what the served and the standalone page both show."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, groupby
from operator import itemgetter
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from crawlcontract import __version__
from crawlcontract.judge.findings import Finding
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.display import counted, printable, shortened
from crawlcontract.model.places import place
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
templates.globals.update(version=__version__, outline=outline, place=place, counted=counted)
templates.filters.update(
    number=lambda number: f"{number:,}".removesuffix(".0"),
    shown=lambda text: printable(shortened(urls.readable(str(text)), 500)),
    verbatim=lambda text: printable(shortened(text, 500)),
    cell=cell_text,
)
templates.filters["pick"] = lambda row, *names: [templates.getitem(row, name) for name in names]
templates.filters["runs"] = lambda rows, name: [(key, [*run]) for key, run in groupby(rows, itemgetter(name))]
templates.filters["prose"] = lambda text: Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))
templates.tests["http"] = urls.is_http


class SitePart(NamedTuple):
    section: str
    segment: str


def search_words(finding: Finding, places: int | None = None) -> str:
    """All that a finding can be found by, shown or not."""
    texts = (
        text
        for source in finding.sources[:places]
        for text in (source.url, source.place, source.note, source.edit.place if source.edit else None)
    )
    own = finding.rule.id, finding.rule.header.title, finding.url, finding.message
    return normalize("NFC", unquote("\n".join(dict.fromkeys(filter(None, chain(own, texts))))).lower())


def exclusion_of(finding: Finding) -> str | None:
    """The table of a policy file that excuses it."""
    if not urls.is_http(finding.url):
        return None
    origin, path = urls.split_origin(finding.url)
    pattern = path if finding.site.startswith(origin + "/") else finding.url
    rule_id, url_pattern = json.dumps(finding.rule.id), json.dumps(pattern, ensure_ascii=False)
    key = f"key = {json.dumps(finding.relative_key, ensure_ascii=False)}\n" if finding.key else ""
    reason = 'reason = "Accepted in triage"'
    return f"[[exclusions]]\nrule_id = {rule_id}\nurl_pattern = {url_pattern}\n{key}{reason}"


def change_lists(verdict: Verdict) -> dict[str, list[tuple[str, str]]]:
    lists = outline.change_lists(verdict.changes) if verdict.changes else {}
    if verdict.fixed is not None:
        base = verdict.scan["site"].removesuffix("/")
        titles = {rule.id: rule.header.title for rule in verdict.evaluated}
        lists["New findings"] = [
            (f.url, f"{f.rule.header.title}: {f.message}") for f in verdict.findings if f.new
        ]
        lists["Fixed findings"] = [
            (
                base * entry.url.startswith("/") + entry.url,
                f"{titles.get(entry.rule_id, entry.rule_id)} {entry.key}",
            )
            for entry in verdict.fixed
        ]
    return lists


def shared_context(verdict: Verdict, snapshot: Snapshot) -> dict[str, Any]:
    charts: dict[str, list[Row]] = {"state": [], "segment": [], "depth": [], "sitemap": []}
    for bar in snapshot.query(bundled_query("web", "charts")):
        charts[bar["chart"]].append(bar)
    with snapshot.stream(bundled_query("web", "site_parts")) as result:
        part_by_url = {url: SitePart(section, segment) for url, section, segment in result.rows}

    def part_of(finding: Finding) -> SitePart:
        part = part_by_url.get(finding.url.partition("#")[0], SitePart("elsewhere", ""))
        # A finding about a whole segment stands at the entry page.
        return part._replace(segment=str(finding.evidence.get("segment", part.segment)))

    parts = list(map(part_of, verdict.findings))
    return {
        "verdict": verdict,
        "summary": verdict.summary,
        "scanned": f"{verdict.scan['scanned_at']:%Y-%m-%d %H:%M:%S} UTC",
        "headline": outline.headline(verdict),
        "groups": outline.groups(verdict.findings),
        "causes": {cause.id: cause for cause in verdict.causes},
        "leading_causes": list(outline.leading_causes(verdict, verdict.findings).values()),
        "page_sections": _commonest(part.section for part in part_by_url.values()),
        "search_words": search_words,
        "exclusion_of": exclusion_of,
        "sections": _commonest(part.section for part in parts),
        "segments": _commonest(part.segment for part in parts),
        "part_of": part_of,
        "changes": change_lists(verdict),
        "charts": charts,
    }


def _commonest(names: Iterable[str]) -> list[str]:
    return sorted(name for name, _ in Counter(filter(None, names)).most_common(200))
