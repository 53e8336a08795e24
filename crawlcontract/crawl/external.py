"""Asks for the site's references to other sites, and records each try."""

import re
import time
from collections.abc import Callable, Collection, Container
from concurrent.futures import as_completed
from contextlib import closing
from typing import NamedTuple

from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.external import ExternalSites, is_absent, may_recover
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.fetch.public_addresses import Resolver
from crawlcontract.model import hostnames, limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Response, bytes_of
from crawlcontract.model.records import Summary
from crawlcontract.read.external_page import Anchors, Opening, read_anchors, read_opening
from crawlcontract.snapshot.reader import Row

_WITNESSES = 5


class _Try(NamedTuple):
    """In the columns of `facts.external`, but for `anchors`."""

    status: int | None
    final_url: str
    checked_at: float
    is_absent: bool | None = None
    failure: str | None = None
    error: str | None = None
    final_fragment: str | None = None
    moved_to: str | None = None
    title: str | None = None
    heading: str | None = None
    word_count: int | None = None
    anchors: Anchors | None = None

    @classmethod
    def of(cls, response: Response, with_anchors: bool = False) -> _Try:
        body = bytes_of(response.body, limits.EXTERNAL_PAGE_BYTES)
        opening = (
            read_opening(body[: limits.EXTERNAL_START_BYTES], response.content_type) if body else Opening()
        )
        is_whole = with_anchors and 0 < len(body) <= limits.EXTERNAL_PAGE_BYTES
        return cls(
            status=response.status,
            final_url=response.url,
            checked_at=time.time(),
            is_absent=is_absent(response),
            failure=response.failure,
            error=response.error,
            final_fragment=response.location_fragment,
            moved_to=response.moved_to,
            anchors=read_anchors(body, response.content_type) if is_whole else None,
            **opening._asdict(),
        )


def check_external(
    target: Target,
    settings: CrawlSettings,
    wanted: Collection[str],
    with_anchors: Container[str],
    earlier: list[Row],
    journal: Journal,
    recorder: Recorder,
    progress: Callable[[int, int], None],
) -> None:
    """`earlier` holds the good answers of earlier scans, oldest first."""
    allowed = settings.external_origins

    def is_wanted(url: str) -> bool:
        is_example = re.fullmatch(hostnames.EXAMPLE_HOST, urls.hostname(url))
        return (not is_example or urls.split_origin(url)[0] in allowed) and not target.site.excludes(url)

    def may_ask(url: str) -> bool:
        return is_wanted(url) and target.redactor.text(url) == url

    oldest = time.time() - settings.external_max_age_seconds
    fresh = {row["url"]: row for row in earlier if row["checked_at"] > oldest}
    tries, unanswered = {}, []
    for url in filter(is_wanted, wanted):
        if not may_ask(url):
            tries[url] = [
                _Try.of(Response(url, failure="secret", error="contains a secret, and is not requested"))
            ]
        elif url in fresh and url not in with_anchors:
            tries[url] = [_Try(**{name: value for name, value in fresh[url].items() if name != "url"})]
        elif kept := journal.get("external", url, list[_Try]):
            tries[url] = kept[0]
        else:
            unanswered.append(url)

    heard = [url for url, known in tries.items() if known[-1].status]
    own = (
        [target.site.origin] if target.site_from == "flag" else []
    )  # the user typed it, so it may be private
    resolver = Resolver(map(urls.hostname, (*heard, *unanswered)))
    with closing(ExternalSites(settings, [*allowed, *own], may_ask, resolver)) as sites:
        asked = {
            sites.tries(
                url, limits.EXTERNAL_PAGE_BYTES if url in with_anchors else limits.EXTERNAL_START_BYTES
            ): url
            for url in unanswered
        }
        for done, future in enumerate(as_completed(asked), 1):
            url, last = asked[future], future.result()[-1]
            tries[url] = [_Try.of(one, url in with_anchors) for one in future.result()]
            last.body = b""  # or all pages would be held to the end
            if (last.status and not may_recover(last)) or (is_absent(last) and sites.was_connected):
                journal.put("external", url, tries[url])
            progress(done, len(asked) - done)
        failed = [last for future in asked if (last := future.result()[-1]).failure != "private_address"]
        if failed and not sites.was_connected:
            _require_network(sites, heard, failed[0])
    for url in filter(tries.__contains__, wanted):
        for position, one in enumerate(tries[url]):
            row = one._asdict()
            document = _record_anchors(recorder, url, row.pop("anchors"))
            recorder.add("external", url_id=recorder.ids[url], position=position, document_id=document, **row)


def _record_anchors(recorder: Recorder, url: str, anchors: Anchors | None) -> int | None:
    if not anchors:
        return None
    summary = Summary(
        "external", body_hash="", runs_script=anchors.runs_script, word_count=anchors.word_count
    )
    number = recorder.summary(("external", url), summary)
    for name in anchors.names:
        recorder.add("anchors", document_id=number, name=name)
    return number


def _require_network(sites: ExternalSites, heard: list[str], example: Response) -> None:
    """Without a network, every host would seem not to exist. Hosts that answered before can tell."""
    witnesses = list({urls.hostname(url): url for url in heard}.values())[:_WITNESSES]
    for future in list(map(sites.tries, witnesses)):
        future.result()
    if not sites.was_connected:
        raise ScanError(
            f"No external host could be connected to, so the network seems to be down: {example.url} "
            f"{example.describe()}. "
            "Check the connection and the proxy variables, or scan without --external."
        )
