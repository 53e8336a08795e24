"""Answers from the journal where it can, and otherwise keeps what the server answers."""

from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from crawlcontract.fetch.base import Pending, Ready, Server
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.model.exchange import SECRET_HEADERS, Request, Response, bytes_of


class JournalTransport:
    def __init__(self, server: Server, journal: Journal) -> None:
        self._server, self._journal = server, journal

    def fetch(self, request: Request) -> Pending:
        if request.is_for_browser:
            return self._server.fetch(request)
        for has_body in (True, False):
            kept = self._journal.get(_kind(request, has_body), request.url, Response)
            if kept and request.wants_body_of(kept[0]) == has_body:
                return Ready(replace(kept[0], body=kept[1]))
        answered = self._server.fetch(request)
        # At once, and not in its turn, which may be long in coming behind a slow response.
        answered.add_done_callback(partial(self._keep, request))
        return answered

    def withdraw(self, url: str) -> None:
        """For a body that could not be read, and that its owner may mend."""
        self._journal.withdraw(_kind(Request(url), has_body=True), url)

    def _keep(self, request: Request, answered: Future[Response]) -> None:
        if answered.cancelled() or answered.exception() or not (response := answered.result()).is_answer:
            return
        headers = [header for header in response.headers if header.name not in SECRET_HEADERS]
        kind = _kind(request, request.wants_body_of(response))
        self._journal.put(
            kind, request.url, replace(response, headers=headers, body=b""), bytes_of(response.body)
        )


def _kind(request: Request, has_body: bool) -> str:
    """One URL may be asked for in several ways, and each gets another part of the response."""
    return f"body of {request.limit} bytes" if has_body else "headers"
