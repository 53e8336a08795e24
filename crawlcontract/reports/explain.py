"""All that a snapshot knows of one URL."""

from collections.abc import Iterator
from dataclasses import dataclass

from click import style

from crawlcontract.model import urls
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import InputError
from crawlcontract.model.places import place
from crawlcontract.reports.terminal import COLOURS, safe
from crawlcontract.snapshot.reader import Row, Snapshot

_SHOWN = 8
_NEAREST = "SELECT url FROM urls ORDER BY jaro_winkler_similarity(url, ?) DESC, url LIMIT 1"


@dataclass
class Explanation:
    verdict: Row
    signals: list[Row]
    alternates: list[Row]
    findings: list[Row]
    path: list[Row]
    sources: list[Row]
    kept_out: list[Row]  # the crawlers that may not have it


def explain(snapshot: Snapshot, typed: str, with_sources: bool = True) -> Explanation:
    """`typed` is a URL, a path or the name of a file."""
    url = urls.resolve(typed.partition("#")[0], snapshot.scan["site"]) or typed
    found = snapshot.query("FROM find_url(?)", [typed]) or snapshot.query("FROM find_url(?)", [url])
    if not found:
        nearest = "".join(f" Did you mean {row['url']}?" for row in snapshot.query(_NEAREST, [url[:1000]]))
        raise InputError(f"The scan never met {url}: no file, link, sitemap or redirect names it.{nearest}")

    def ask(name: str, **more: object) -> list[Row]:
        return snapshot.query(bundled_query("reports", f"url_{name}"), found[0] | more)

    [verdict], referring = ask("verdict"), ask("sources", limit=_SHOWN) if with_sources else []
    return Explanation(
        verdict, ask("signals"), ask("alternates"), ask("findings"), ask("path"), referring, ask("crawlers")
    )


def explanation_text(explanation: Explanation) -> str:
    verdict = explanation.verdict
    lines = [
        style(safe(verdict["url"]), bold=True),
        style(safe(verdict["verdict"]), fg="red" if verdict["decided_by"] else "green", bold=True),
    ]
    chain = [*verdict["chain"], verdict["final_url"]] if verdict["chain"] else []
    path = [row["url"] for row in explanation.path]
    depth = f" (depth {verdict['depth']})" if verdict["depth"] is not None else ""
    total = explanation.sources[0]["total"] if explanation.sources else 0
    sections = {
        "Signals": list(_signals(explanation)),
        "Segment": [safe(verdict["segment"])] if verdict["segment"] else [],
        "Crawlers kept out": _capped(
            [f"{safe(row['agents'])}  {_place(row)}" for row in explanation.kept_out]
        ),
        "Redirects": list(map(safe, chain)),
        "Alternates": _capped([safe(_alternate(row)) for row in explanation.alternates]),
        "Findings": _capped(list(map(_finding, explanation.findings))) or ["none"],
        f"Click path{depth}": list(map(safe, path if len(path) <= _SHOWN else ["...", *path[-_SHOWN:]])),
        f"Referred to by ({total:,})": _capped(list(map(_source, explanation.sources)), total) or ["nothing"],
    }
    for title, rows in sections.items():
        if rows:
            lines += ["", style(title, bold=True), *(f"  {row}" for row in rows)]
    return "\n".join(lines) + "\n"


def _capped(rows: list[str], total: int | None = None) -> list[str]:
    rest = (total or len(rows)) - _SHOWN
    return rows[:_SHOWN] + [f"and {rest:,} more"] * (rest > 0)


def _place(row: Row) -> str:
    return style(safe(place(row["source"] or "", row["file"], row["line"])), fg="cyan")


def _signals(explanation: Explanation) -> Iterator[str]:
    for row in explanation.signals:
        where = f"  {_place(row)}" if row["source"] or row["file"] else ""
        decides = (
            style("  <- decides", fg="red") if row["signal"] == explanation.verdict["decided_by"] else ""
        )
        yield f"{row['label']:<11} {safe(row['note'])}{where}{decides}"


def _alternate(row: Row) -> str:
    back = "" if row["names_it_back"] else ", and does not name it back"
    return f"{row['code']:<11} {row['target']} {row['answer']}{back}"


def _finding(row: Row) -> str:
    label = style(safe(f"{row['severity']}[{row['rule_id']}]"), fg=COLOURS.get(row["severity"]))
    return f"{label} {safe(row['message'])}"


def _source(row: Row) -> str:
    text = f' "{row["text"]}"' if row["text"] else ""
    return f"{_place(row)}  {safe(row['kind'] + text)}"
