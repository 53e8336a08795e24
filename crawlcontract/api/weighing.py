"""Brings the files of --traffic to a snapshot."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from crawlcontract.config.configuration import Configuration
from crawlcontract.config.settings import GateSettings
from crawlcontract.model import urls
from crawlcontract.model.errors import InputError
from crawlcontract.model.site import Site
from crawlcontract.snapshot.reader import Snapshot
lazy from crawlcontract.traffic.files import TrafficSource, read_sources
lazy from crawlcontract.traffic.sums import Sums, summed


def add_traffic_of_flag(snapshot: Snapshot, configuration: Configuration) -> None:
    """The policy's files are the scan's, which has stored their sums."""
    if "traffic" in configuration.flags_given:
        add_traffic(snapshot, configuration.output.traffic, configuration.gate)


def add_traffic(snapshot: Snapshot, paths: Sequence[Path], gate: GateSettings | None = None) -> None:
    """While it is open, these files stand in for the traffic that its scan stored."""
    if paths:
        with summed_for(snapshot, read_sources(paths), gate) as sums:
            snapshot.notices += sums.notices
            snapshot.replace_relation("traffic", sums.rows)


def require_usable(sources: list[TrafficSource], site: Site, gate: GateSettings) -> None:
    """Reads them ahead of a crawl, so that a bad file cannot fail it hours later."""
    with summed(sources, site, gate.earlier_origin(site.url)):
        pass


def summed_for(
    snapshot: Snapshot, sources: list[TrafficSource], gate: GateSettings | None = None
) -> AbstractContextManager[Sums]:
    scan = snapshot.scan
    if scan["mode"] == "markdown":
        raise InputError(f"--traffic is for a site, and {snapshot.path} is of Markdown files.")
    [facts] = snapshot.query("SELECT coalesce(mounts, []) AS mounts, moved_from FROM facts.scan")
    site = Site(
        scan["site"],
        tuple(scan["allowed_origins"]),
        preview=scan["server_hostname"] and (f"http://{scan['server_hostname']}/", scan["site"]),
        mounts=tuple(mount.removeprefix(scan["site_origin"]) for mount in facts["mounts"]),
    )
    earlier_origin = (gate or GateSettings()).earlier_origin(site.url) or facts["moved_from"]
    return summed(sources, site, earlier_origin, _scanned_urls(snapshot, site))


def _scanned_urls(snapshot: Snapshot, site: Site) -> Iterator[str]:
    """The baseline's count too, since a page that is lost has the traffic that matters most."""
    for release in filter(None, (snapshot, snapshot.baseline)):
        origin = urls.split_origin(release.scan["site"])[0]
        with release.stream("SELECT url, origin FROM urls WHERE origin IS NOT NULL") as result:
            for url, its_origin in result.rows:
                if its_origin == origin:
                    yield site.origin + url.removeprefix(origin)
                elif site.serves(url):
                    yield url
