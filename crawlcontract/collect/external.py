"""Asks for the site's references to other sites, and records each try."""

import re
import time
from collections.abc import Callable, Collection
from concurrent.futures import as_completed
from contextlib import closing

from crawlcontract.collect.recorder import Recorder
from crawlcontract.collect.target import Target
from crawlcontract.model import hostnames, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Response
from crawlcontract.snapshot.reader import Row
from crawlcontract.transport.external import ExternalSites, is_absent
from crawlcontract.transport.public_addresses import Resolver

_WITNESSES = 5


def check_external(
    target: Target,
    wanted: Collection[str],
    earlier: list[Row],
    recorder: Recorder,
    progress: Callable[[int, int], None],
) -> None:
    """`earlier` holds the good answers of earlier scans, oldest first."""
    settings, allowed = target.settings, target.settings.external_origins

    def is_wanted(url: str) -> bool:
        is_example = re.fullmatch(hostnames.EXAMPLE_HOST, urls.hostname(url))
        return (not is_example or urls.split_origin(url)[0] in allowed) and not target.site.excludes(url)

    def has_secret(url: str) -> bool:
        return target.redactor.text(url) != url

    def may_ask(url: str) -> bool:
        return is_wanted(url) and not has_secret(url)

    oldest = time.time() - settings.external_max_age_seconds
    fresh = {row["url"]: row for row in earlier if row["checked_at"] > oldest}
    askable = list(filter(may_ask, wanted))
    remembered = [url for url in askable if url in fresh]
    for url in remembered:
        answer = {name: value for name, value in fresh[url].items() if name != "url"}
        recorder.add("external", url_id=recorder.ids[url], position=0, **answer)

    own = (
        [target.site.origin] if target.site_from == "flag" else []
    )  # the user typed it, so it may be private
    resolver = Resolver(map(urls.hostname, (*remembered, *askable)))
    with closing(ExternalSites(settings, [*allowed, *own], may_ask, resolver)) as sites:
        asked = {sites.tries(url): url for url in askable if url not in fresh}
        for done, _ in enumerate(as_completed(asked), 1):
            progress(done, len(asked) - done)
        tries = {url: future.result() for future, url in asked.items()}
        failed = [one[-1] for one in tries.values() if one[-1].failure != "private_address"]
        if failed and not sites.was_connected:
            _require_network(sites, remembered, failed[0])
    for url in filter(has_secret, filter(is_wanted, wanted)):
        tries[url] = [Response(url, failure="secret", error="contains a secret, and is not requested")]
    for url, responses in tries.items():
        for position, response in enumerate(responses):
            recorder.add(
                "external",
                url_id=recorder.ids[url],
                position=position,
                status=response.status,
                is_absent=is_absent(response),
                final_url=response.url,
                failure=response.failure,
                error=response.error,
                checked_at=time.time(),
            )


def _require_network(sites: ExternalSites, remembered: list[str], example: Response) -> None:
    """Without a network, every host would seem not to exist. Hosts that answered before can tell."""
    witnesses = list({urls.hostname(url): url for url in remembered}.values())[:_WITNESSES]
    for future in list(map(sites.tries, witnesses)):
        future.result()
    if not sites.was_connected:
        raise ScanError(
            f"No external host could be connected to, so the network seems to be down: {example.url} "
            f"{example.describe()}. "
            "Check the connection and the proxy variables, or scan without --external."
        )
