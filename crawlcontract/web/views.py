"""The served views. Each has its own address."""

import io
import tempfile
from contextlib import AbstractContextManager
from itertools import islice
from urllib.parse import urlencode

from flask import Flask, Response, abort, g, request, send_file

from crawlcontract.model.errors import CrawlContractError, InputError, QueryError
from crawlcontract.reports.explain import explain
from crawlcontract.reports.redirect_files import FORMATS, propose_redirects
from crawlcontract.reports.tables import write_csv
from crawlcontract.snapshot.catalogue import saved_queries
from crawlcontract.snapshot.reader import Result
from crawlcontract.web.lists import PAGE_SIZE, Listing
from crawlcontract.web.rendering import templates
from crawlcontract.web.triage import Triage, Watcher

_CONSOLE_ROWS = 500
_FINDINGS_OF_A_URL = 20
CONSOLE_SECONDS = 10
Page = str | Response | tuple[str, int]


def href(view: str, **parameters: object) -> str:
    query = urlencode({name: value for name, value in parameters.items() if value not in (None, "")})
    return f"/{view}?{query}" if query else f"/{view}"


class Views:
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher

    @property
    def _triage(self) -> Triage:
        """The same one for the whole of a request."""
        if "triage" not in g:
            g.triage = self._watcher.current()
        triage: Triage = g.triage
        return triage

    def register(self, app: Flask) -> None:
        app.add_url_rule("/", view_func=self.overview)
        app.add_url_rule("/sql.csv", view_func=self.download)
        app.add_url_rule(
            "/<any(findings, links, pages, changes, listed, rendered):name>", view_func=self.list
        )
        for view in (self.places, self.url, self.sql, self.redirects):
            app.add_url_rule(f"/{view.__name__}", view_func=view)
        app.register_error_handler(
            CrawlContractError, lambda error: (self._render("error", error=error), 400)
        )
        app.register_error_handler(
            404, lambda _: (self._render("error", error="There is no such view."), 404)
        )

    def _render(self, view: str, template: str | None = None, **context: object) -> str:
        triage = self._triage
        return templates.get_template(f"{template or view}.html").render(
            triage.context,
            view=view,
            href=href,
            counts=triage.counts,
            has_baseline=bool(triage.snapshot.baseline),
            trouble=self._watcher.trouble,
            **context,
        )

    def _listed(self, listing: Listing, template: str, **context: object) -> Page:
        if request.args.get("format") == "csv":
            return _csv(listing.whole(), listing.name)
        rows, page = listing.page()
        return self._render(
            listing.name, template, listing=listing, rows=rows, page=page, page_size=PAGE_SIZE, **context
        )

    def overview(self) -> Page:
        return self._render("overview")

    def list(self, name: str) -> Page:
        template = name if name in ("findings", "changes") else "list"
        return self._listed(Listing(name, self._triage.snapshot, request.args), template, formats=FORMATS)

    def places(self) -> Page:
        fingerprint = request.args.get("finding", "")
        found = self._triage.snapshot.query(
            "SELECT position FROM triage.findings WHERE fingerprint = ?", [fingerprint]
        )
        if not found:
            raise InputError("This scan has no such finding. It may have been fixed.")
        finding = self._triage.verdict.findings[found[0]["position"]]
        subject = {"finding": fingerprint}
        listing = Listing("places", self._triage.snapshot, request.args, subject, subject)
        return self._listed(listing, "list", finding=finding)

    def url(self) -> Page:
        triage, typed = self._triage, request.args.get("u", "")
        changes = triage.snapshot.query(
            "SELECT kind, remark FROM triage.changes WHERE url = ? ORDER BY position", [typed]
        )
        try:
            explanation = explain(triage.snapshot, typed, with_sources=False)
        except InputError as error:
            return self._render(
                "url", "unknown", typed=typed, error=error, history=changes
            ), 200 if changes else 404
        address, anchor = explanation.verdict["url"], typed.partition("#")[2]
        about = {row["url"] for row in explanation.findings} | {address}
        findings = [
            one for one in triage.verdict.findings if one.url in about or one.url.startswith(address + "#")
        ]
        if anchor:
            findings = [one for one in findings if one.url.partition("#")[2] in ("", anchor)]
        listing = Listing(
            "url", triage.snapshot, request.args, {"u": typed}, {"address": address, "anchor": anchor}
        )
        lacks_anchor = bool(anchor) and any("#" in one.url for one in findings)
        return self._listed(
            listing,
            "url",
            it=explanation,
            anchor=anchor,
            lacks_anchor=lacks_anchor,
            history=changes,
            findings=findings[:_FINDINGS_OF_A_URL],
            finding_count=len(findings),
        )

    def redirects(self) -> Page:
        triage, format = self._triage, request.args.get("format", "")
        if format not in FORMATS or not (triage.snapshot.baseline and triage.verdict.changes):
            abort(404)
        text = propose_redirects(triage.snapshot, format, triage.verdict.policy).text
        return send_file(io.BytesIO(text.encode()), "text/plain", True, FORMATS[format].file_name)

    def sql(self) -> Page:
        query, parameters = self._console_query()
        columns, rows, error = None, [], None
        # Another site's link may show a query, but only the reader may run it.
        is_waiting = bool(query.strip()) and (g.is_foreign or not all(parameters.values()))
        if query.strip() and not is_waiting:
            try:
                with self._triage.snapshot.stream(
                    query, parameters or None, seconds=CONSOLE_SECONDS
                ) as result:
                    columns, rows = result.columns, [*islice(result.rows, _CONSOLE_ROWS + 1)]
            except QueryError as failure:
                error = str(failure)
        return self._render(
            "sql",
            query=query,
            parameters=parameters,
            columns=columns,
            rows=rows[:_CONSOLE_ROWS],
            is_cut=len(rows) > _CONSOLE_ROWS,
            is_waiting=is_waiting,
            error=error,
            saved=saved_queries(),
            relations=self._triage.relations,
        )

    def download(self) -> Page:
        query, parameters = self._console_query()
        if g.is_foreign or not all(parameters.values()):
            return self.sql()
        return _csv(self._triage.snapshot.stream(query, parameters or None), "query")

    def _console_query(self) -> tuple[str, dict[str, str]]:
        query = request.args.get("q", "")
        return query, {
            name: request.args.get(f"p_{name}", "") for name in self._triage.snapshot.parameter_names(query)
        }


def _csv(rows: AbstractContextManager[Result], name: str) -> Response:
    """Excel reads UTF-8 only after a byte order mark."""
    text = io.TextIOWrapper(tempfile.TemporaryFile(), encoding="utf-8-sig", newline="")  # noqa: SIM115
    with rows as result:
        write_csv(result, text)
    text.flush()
    file = text.detach()
    file.seek(0)
    return send_file(file, "text/csv", as_attachment=True, download_name=f"{name}.csv")
