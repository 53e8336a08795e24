"""Lets a preview answer for the public site."""

from dataclasses import replace

from crawlcontract.fetch.base import Amended, Pending, Ready, Transport
from crawlcontract.model.exchange import Request, Response
from crawlcontract.model.site import Site


class PreviewTransport:
    """It takes and gives public URLs. `site` may change while the entry's redirects are followed."""

    def __init__(self, server: Transport, site: Site) -> None:
        self._server, self.site = server, site
        self._read_ahead: dict[str, Response] = {}

    def fetch(self, request: Request) -> Pending:
        def as_public(response: Response) -> Response:
            location = response.location and self.site.to_public(response.location)
            if location == request.url and response.location and self.site.ignored_parameters:
                # The server insists on a parameter that is ignored.
                response = self._server.fetch(request._replace(url=response.location)).result()
                location = response.location and self.site.to_public(response.location)
            return replace(response, url=request.url, location=location)

        url = self.site.to_preview(request.url)
        pending = (
            Ready(self._read_ahead[url])
            if url in self._read_ahead
            else self._server.fetch(request._replace(url=url))
        )
        return Amended(pending, as_public)

    def fetch_ahead(self, request: Request) -> Response:
        """For a URL that is read ahead of the crawl, which then need not ask for it again."""
        response = self.fetch(request).result()
        is_whole = (response.size or 0) <= request.limit
        # A large sitemap is seldom asked for again, so it is not worth its memory.
        is_worth_keeping = response.is_html or (response.size or 0) <= 1_000_000
        if not response.deserves_last_try and ((is_whole and is_worth_keeping) or not response.body):
            location = response.location and self.site.to_preview(response.location)
            self._read_ahead[self.site.to_preview(request.url)] = replace(response, location=location)
        return response
