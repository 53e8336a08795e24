"""A build directory, answering as its host would."""

import mimetypes
import os

from crawlcontract.fetch.base import Ready
from crawlcontract.hosts.files import Files, shown, url_path
from crawlcontract.hosts.host import Host, Route
from crawlcontract.model import urls
from crawlcontract.model.exchange import FileBody, Request, Response
from crawlcontract.model.site import Site

# Python's own table, since the system's differs from one machine to the next.
_CONTENT_TYPES = mimetypes.MimeTypes().types_map[True] | {
    f".{name}": f"application/{name}+xml" for name in ("xhtml", "rss", "atom")
}


class DirectoryTransport:
    def __init__(self, files: Files, host: Host, site: Site, made_up_url: str) -> None:
        self._files, self._host, self._site = files, host, site
        self.rules_met: set[object] = set()  # by their file and line
        self._own_origin = site.origin + "/"
        self._made_up_url, self._made_up = made_up_url, host.route(made_up_url)

    def fetch(self, request: Request) -> Ready:
        url = request.url
        if not url.startswith(self._own_origin):  # an allowed origin, of which no files are at hand
            return Ready(Response(url, unmodelled=True))
        route = self._host.route(url)
        response = Response(
            url, route.status, headers=self._host.headers(url), unmodelled=route.status is None
        )
        self.rules_met.add(route.rule)
        if route.file:
            self._serve(response, route.file, route)
        if route.rule and (response.catch_all or url == self._made_up_url or not route.file):
            response.file, response.line = route.rule
        elif route.rule:
            response.rewritten_by = route.rule
        if route.location:
            response.redirect(route.location)
            response.location = response.location and self._site.to_public(response.location)
        return Ready(response)

    def _serve(self, response: Response, file: str, route: Route) -> None:
        extension = "." + file.rpartition(".")[2].lower()
        response.content_type = _CONTENT_TYPES.get(extension, "application/octet-stream")
        response.file, response.body = shown(file), FileBody(self._files.path(file))
        try:
            response.size = os.stat(response.body.path).st_size  # noqa: PTH116 - a Path costs more than this
        except OSError as error:
            response.failure, response.error = "parsing_error", f"cannot be read: {error.strerror}"
        is_like_made_up = self._made_up.status == 200 and route.rule == self._made_up.rule
        response.catch_all = is_like_made_up and response.url != self._made_up_url

        # Where endless URLs can serve one file, links are resolved against the file, so that they end.
        listed, symlinks = self._files.listed_as(file)
        address = response.url.partition("?")[0]
        if symlinks > 1:
            response.base = self._site.url + url_path(listed)
        elif self._host.resolves_against_file or route.rule or "//" in urls.split_origin(address)[1]:
            response.base = self._site.url + url_path(file)
        else:
            response.base = address
