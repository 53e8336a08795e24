"""The commands that judge: scan, markdown, check, diff, coverage and accept."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import click

from crawlcontract.cli import options
from crawlcontract.cli.console import show, warn
from crawlcontract.cli.progress import showing_progress
from crawlcontract.config.locations import KNOWN
from crawlcontract.config.settings import ONLY_FLAGS_OF_MARKDOWN, SHARED_WITH_MARKDOWN
lazy from crawlcontract import api
lazy from crawlcontract.api import accepting
lazy from crawlcontract.cli.files import refuse_inputs, writing
lazy from crawlcontract.cli.reporting import Announce, inputs_of, report
lazy from crawlcontract.config.configuration import Configuration

_MOST_WORKERS = 8  # beyond this, the one process that records the facts sets the pace


def configured(flags: dict[str, Any], is_whole: bool = True) -> Configuration:
    """For the commands that write no snapshot, and so ignore where the policy sends a scan's report."""
    return api.configure(is_whole=is_whole, **flags).with_settings(
        format=flags.get("format") or (), output=flags.get("output")
    )


@click.command()
@click.argument("source")
@options.flags(*options.CRAWL, *options.GATE, "snapshot", "sources", "since", "no_sources")
@options.flags("traffic", *options.REPORT)
@options.policy
def scan(source: str, **flags: Any) -> int:
    """Scan a build directory or crawl a URL, and gate it.

    SOURCE is a folder such as dist, or an address such as http://localhost:4000/. The scan is stored as a
    snapshot, which the other commands read.
    """
    return _scan(partial(api.scan, source), api.configure(**flags), root=Path(source))


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=options.PATH)
@options.flags(*SHARED_WITH_MARKDOWN, *(name for name in ONLY_FLAGS_OF_MARKDOWN if name != "snapshot"))
@click.option(
    "--snapshot", type=options.PATH, metavar="FILE", help="Store the scan here.  [default: nowhere]"
)
@options.policy
def markdown(files: tuple[Path, ...], **flags: Any) -> int:
    """Check the links, images and anchors of Markdown files, as GitHub shows them.

    It reads the files that git tracks, or the files and folders that you name, and needs no build.
    """
    return _scan(partial(api.markdown, files), api.configure(**flags).for_markdown(), inputs=files)


def _scan(
    scan: Callable[..., object],
    configuration: Configuration,
    root: Path | None = None,
    inputs: Sequence[Path] = (),
) -> int:
    """Runs it on all cores, with a progress bar, and reports."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    configuration = configuration.with_settings(
        workers=configuration.crawl.workers or min(cores, _MOST_WORKERS)
    )

    def run(use: api.Use, announce: Announce) -> None:
        with ExitStack() as bar:

            def finish(verdict: api.Verdict) -> None:
                bar.close()
                announce(verdict)

            progress = bar.enter_context(showing_progress())
            scan(configuration, progress=progress, note=partial(warn, "note"), use=use, announce=finish)

    return report(configuration, [configuration.output.snapshot, *inputs], run, root)


@click.command()
@options.snapshot
@options.flags(*options.GATE, "traffic", *options.REPORT)
@options.history
@options.policy
def check(snapshot: Path, history: Path | None, **flags: Any) -> int:
    """Judge a stored snapshot again.

    It starts from the gate that the scan recorded. A flag or a policy file replaces the parts that it sets.
    """
    configuration = configured(flags, is_whole=False)
    return report(
        configuration,
        [snapshot],
        lambda use, announce: announce(api.check(snapshot, configuration, history=history, use=use)),
    )


@click.command()
@click.argument("old", metavar="BASELINE", type=options.PATH)
@click.argument("new", metavar="CANDIDATE", type=options.PATH)
@options.flags("moved_from", "fail_on", "known", "rules", "traffic", *options.REPORT)
@options.policy
def diff(old: Path, new: Path, **flags: Any) -> int:
    """Compare two snapshots: lost, moved, gained and changed pages."""
    configuration = configured(flags)
    return report(
        configuration, [old, new], lambda use, announce: announce(api.diff(old, new, configuration, use=use))
    )


@click.command()
@options.snapshot
@options.flags("fail_on", "known", "rules", *options.REPORT)
@options.policy
def coverage(snapshot: Path, **flags: Any) -> int:
    """Compare a snapshot's sitemaps with what its crawl reached."""
    configuration = configured(flags)
    return report(
        configuration,
        [snapshot],
        lambda use, announce: announce(api.coverage(snapshot, configuration, use=use)),
    )


@click.command()
@options.snapshot
@click.option("--known", type=options.PATH, metavar="FILE", help=f"The file to write.  [default: {KNOWN}]")
@click.option("--prune", is_flag=True, help="Only drop the findings that are fixed.")
@click.option(
    "--rule", "rule_ids", metavar="ID", multiple=True, help="Accept only this rule's findings. Repeatable."
)
@click.option(
    "--url", "addresses", metavar="URL", multiple=True, help="Accept only this URL's or path's. Repeatable."
)
@click.option(
    "--key", "keys", metavar="KEY", multiple=True, help="Accept only those with this key. Repeatable."
)
@options.flags("rules")
@options.policy
def accept(
    snapshot: Path,
    prune: bool,
    rule_ids: tuple[str, ...],
    addresses: tuple[str, ...],
    keys: tuple[str, ...],
    **flags: Any,
) -> None:
    """Write today's findings to a file, so that only new ones fail.

    Commit the file, and pass it to `scan` with --known.
    """
    configuration = configured(flags, is_whole=False)
    path = configuration.gate.known or KNOWN
    refuse_inputs(path, [snapshot, *inputs_of(configuration)])
    accepted = accepting.accept(snapshot, path, configuration, prune, rule_ids, addresses, keys)
    with writing(path) as file:
        file.write(accepted.text)
    show(f"{path} holds {accepted.summary}. Pass it to scan with --known.\n")


COMMANDS = (scan, markdown, check, diff, coverage, accept)
