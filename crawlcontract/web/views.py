"""The served views. Each has its own address, and DuckDB does its filtering, sorting and paging."""

import io
import tempfile
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, request, send_file

from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import CrawlContractError, QueryError
from crawlcontract.reports.explain import explain
from crawlcontract.reports.tables import write_csv
from crawlcontract.snapshot.catalogue import relations, saved_queries
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.web.rendering import shared_context, templates

_PAGE_SIZE = 50
_SOURCES_SHOWN = 200
_CONSOLE_ROWS = 500
CONSOLE_SECONDS = 10


def href(view: str, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")})
    return f"/{view}?{query}" if query else f"/{view}"


class Views:
    def __init__(self, snapshot: Snapshot, verdict: Verdict) -> None:
        self._snapshot, self._verdict = snapshot, verdict
        self._context = shared_context(verdict, snapshot)
        self._context.update(href=href, page_size=_PAGE_SIZE)
        self._relations = relations(snapshot)
        with snapshot.scratch(bundled_query("web", "tables"), "triage") as loader:
            for position, f in enumerate(verdict.findings):
                places = dict.fromkeys(
                    text for source in f.sources for text in (source.url, source.file) if text
                )
                words = " ".join((f.rule.id, f.url, f.message, *islice(places, 200))).lower()
                section = self._context["section_of"](f)
                loader.add(
                    "findings",
                    position=position,
                    rule_id=f.rule.id,
                    severity=f.severity,
                    url=f.url,
                    cause=f.cause,
                    section=section,
                    is_new=f.new,
                    words=words,
                )
            for kind, rows in self._context["changes"].items():
                for position, (url, remark) in enumerate(rows):
                    loader.add("changes", position=position, kind=kind, url=url, remark=remark)

    def register(self, app: Flask) -> None:
        app.add_url_rule("/", view_func=self.overview)
        app.add_url_rule("/sql.csv", view_func=self.download)
        for view in (self.findings, self.links, self.pages, self.url, self.changes, self.sql):
            app.add_url_rule(f"/{view.__name__}", view_func=view)
        app.register_error_handler(
            CrawlContractError, lambda error: (self._render("error", error=error), 400)
        )
        app.register_error_handler(
            404, lambda _: (self._render("error", error="There is no such view."), 404)
        )

    def _render(self, view: str, **context: object) -> str:
        return templates.get_template(f"{view}.html").render(self._context, view=view, **context)

    def _listing(self, view: str, defaults: dict[str, str]) -> dict[str, Any]:
        """One page of `sql/web/VIEW.sql`, filtered as the address says."""
        chosen = {name: request.args.get(name, default).strip() for name, default in defaults.items()}
        page = min(max(request.args.get("page", 1, type=int), 1), 10**9)
        paging = {"limit": _PAGE_SIZE, "offset": (page - 1) * _PAGE_SIZE}
        rows: list[Row] = self._snapshot.query(bundled_query("web", view), chosen | paging)
        return {"rows": rows, "chosen": chosen, "page": page, "total": rows[0]["total"] if rows else 0}

    def overview(self) -> str:
        return self._render("overview")

    def findings(self) -> str:
        listing = self._listing(
            "findings", dict.fromkeys(("q", "severity", "rule", "section", "new", "cause"), "")
        )
        for row in listing["rows"]:
            row["finding"] = self._verdict.findings[row["position"]]
        return self._render("findings", **listing)

    def links(self) -> str:
        sort = "severity" if request.args.get("show", "problems") == "problems" else "count"
        defaults = {"q": "", "show": "problems", "status": "", "sort": sort, "order": "desc"}
        return self._render("links", **self._listing("links", defaults))

    def pages(self) -> str:
        return self._render(
            "pages", **self._listing("pages", dict.fromkeys(("q", "state", "depth", "sitemap"), ""))
        )

    def changes(self) -> str:
        first = next((kind for kind, rows in self._context["changes"].items() if rows), "Lost")
        return self._render("changes", **self._listing("changes", {"q": "", "kind": first}))

    def url(self) -> str:
        explanation = explain(self._snapshot, request.args.get("u", ""), _SOURCES_SHOWN)
        rows = self._snapshot.query(bundled_query("web", "url_findings"), {"url": explanation.verdict["url"]})
        return self._render(
            "url", it=explanation, findings=[self._verdict.findings[row["position"]] for row in rows]
        )

    def sql(self) -> str:
        saved = saved_queries()
        query, parameters = self._console_query()
        columns, rows, error = None, [], None
        if query.strip() and all(parameters.values()):
            try:
                with self._snapshot.stream(query, parameters or None, seconds=CONSOLE_SECONDS) as result:
                    columns, rows = result.columns, list(islice(result.rows, _CONSOLE_ROWS + 1))
            except QueryError as failure:
                error = str(failure)
        return self._render(
            "sql",
            query=query,
            parameters=parameters,
            columns=columns,
            rows=rows[:_CONSOLE_ROWS],
            is_cut=len(rows) > _CONSOLE_ROWS,
            error=error,
            saved=saved,
            relations=self._relations,
        )

    def download(self) -> Response:
        query, parameters = self._console_query()
        text = io.TextIOWrapper(tempfile.TemporaryFile(), encoding="utf-8", newline="")  # noqa: SIM115
        with self._snapshot.stream(query, parameters or None, seconds=CONSOLE_SECONDS) as result:
            write_csv(result, text)
        text.seek(0)
        return send_file(text.detach(), "text/csv", as_attachment=True, download_name="query.csv")

    def _console_query(self) -> tuple[str, dict[str, str]]:
        query = request.args.get("q", "")
        return query, {
            name: request.args.get(f"p_{name}", "") for name in self._snapshot.parameter_names(query)
        }
