"""Brings the files of --traffic to a snapshot."""

from collections.abc import Sequence
from pathlib import Path

from crawlcontract.config.settings import GateSettings
from crawlcontract.model.errors import InputError
from crawlcontract.model.site import Site
from crawlcontract.snapshot.reader import Snapshot
lazy from crawlcontract.traffic.files import read_sources
lazy from crawlcontract.traffic.sums import TrafficSums


def add_traffic(snapshot: Snapshot, paths: Sequence[Path], gate: GateSettings | None = None) -> None:
    """While it is open, these files stand in for the traffic that its scan stored."""
    if not paths:
        return
    if snapshot.scan["mode"] == "markdown":
        raise InputError(f"--traffic is for a site, and {snapshot.path} is of Markdown files.")
    site = _site_of(snapshot)
    earlier = gate.earlier_origin(site.url) if gate else None
    with TrafficSums(read_sources(paths), site, earlier) as sums:
        snapshot.notices += sums.sum_for(snapshot)
        snapshot.replace_relation("traffic", sums.rows())


def _site_of(snapshot: Snapshot) -> Site:
    scan = snapshot.scan
    [row] = snapshot.query("SELECT coalesce(mounts, []) AS mounts FROM facts.scan")
    return Site(
        scan["site"],
        tuple(scan["allowed_origins"]),
        preview=scan["server_hostname"] and (f"http://{scan['server_hostname']}/", scan["site"]),
        mounts=tuple(mount.removeprefix(scan["site_origin"]) for mount in row["mounts"]),
    )
