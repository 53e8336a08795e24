"""Takes a rendered page from the journal where it can, and otherwise keeps what the browser makes of it."""

from concurrent.futures import Future
from dataclasses import replace

from crawlcontract.fetch.browser.renderer import Browser, Rendered
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.model.exchange import bytes_of


def render_once(url: str, browser: Browser, journal: Journal) -> Future[Rendered]:
    def keep(done: Future[Rendered]) -> None:
        if not done.cancelled() and not done.exception() and (rendered := done.result()).is_final:
            page = rendered.response
            journal.put(
                "rendered", url, rendered._replace(response=replace(page, body=b"")), bytes_of(page.body)
            )

    if kept := journal.get("rendered", url, Rendered):
        future = Future[Rendered]()
        future.set_result(kept[0]._replace(response=replace(kept[0].response, body=kept[1])))
    else:
        future = browser.render(url)
        future.add_done_callback(keep)
    return future
