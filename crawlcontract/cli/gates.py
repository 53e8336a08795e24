"""The commands that judge: scan, check, diff, coverage and accept."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from crawlcontract.cli import options
from crawlcontract.cli.console import progress_bar, show
from crawlcontract.paths import KNOWN

if TYPE_CHECKING:
    from crawlcontract.judge.judge import Judge

_MOST_WORKERS = 8  # beyond this, the one process that records the facts sets the pace


def configured(flags: dict[str, Any]) -> "Judge":
    """For the commands that write no snapshot, and so ignore where the policy sends a scan's report."""
    from crawlcontract.judge.judge import Judge

    return Judge.configure(**flags).with_settings(
        format=flags.get("format") or (), output=flags.get("output")
    )


@click.command()
@click.argument("source")
@options.site
@options.report
@options.gates
@options.live
def scan(source: str, **flags: Any) -> int:
    """Scan a build directory or crawl a URL, and gate it.

    SOURCE is a folder such as dist, or an address such as http://localhost:4000/. The scan is stored as a
    snapshot, which the other commands read.
    """
    from crawlcontract import api
    from crawlcontract.cli.reporting import report
    from crawlcontract.judge.judge import Judge

    judge = Judge.configure(**flags)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    judge = judge.with_settings(workers=judge.settings.workers or min(cores, _MOST_WORKERS))

    def run(use: api.Use) -> api.Verdict:
        with progress_bar() as progress:
            return api.scan(source, judge, progress=progress, use=use)

    return report(judge, [judge.settings.snapshot], run, root=Path(source))


@click.command()
@options.snapshot
@options.report
@options.gates
def check(snapshot: Path, **flags: Any) -> int:
    """Judge a stored snapshot again, by any policy, in any format."""
    from crawlcontract import api
    from crawlcontract.cli.reporting import report

    judge = configured(flags)
    return report(judge, [snapshot], lambda use: api.check(snapshot, judge, use=use))


@click.command()
@click.argument("old", metavar="BASELINE", type=options.PATH)
@click.argument("new", metavar="CANDIDATE", type=options.PATH)
@options.report
def diff(old: Path, new: Path, **flags: Any) -> int:
    """Compare two snapshots: lost, moved, gained and changed pages."""
    from crawlcontract import api
    from crawlcontract.cli.reporting import report

    judge = configured(flags)
    return report(judge, [old, new], lambda use: api.diff(old, new, judge, use=use))


@click.command()
@options.snapshot
@options.report
def coverage(snapshot: Path, **flags: Any) -> int:
    """Compare a snapshot's sitemaps with what its crawl reached."""
    from crawlcontract import api
    from crawlcontract.cli.reporting import report

    judge = configured(flags)

    def run(use: api.Use) -> api.Verdict:
        with api.open(snapshot) as opened:
            verdict = judge.coverage(opened)
            use(verdict, opened)
        return verdict

    return report(judge, [snapshot], run)


@click.command()
@options.snapshot
@options.option("--known", type=options.PATH, metavar="FILE", help=f"The file to write.  [default: {KNOWN}]")
@click.option("--prune", is_flag=True, help="Only drop the findings that are fixed.")
@options.policy
def accept(snapshot: Path, prune: bool, **flags: Any) -> None:
    """Write today's findings to a file, so that only new ones fail.

    Commit the file, and pass it to `scan` with --known.
    """
    from crawlcontract import api
    from crawlcontract.cli.files import refuse_inputs, writing
    from crawlcontract.cli.reporting import inputs_of
    from crawlcontract.judge import known
    from crawlcontract.text import counted, read_text

    judge = configured(flags)
    path = judge.settings.known or KNOWN
    refuse_inputs(path, [snapshot, *inputs_of(judge)])
    judge = judge.with_settings(
        known=path if prune or path.exists() else None, baseline=None, fail_on_new=False
    )
    before = judge.known() or set()
    verdict = api.check(snapshot, judge)
    entries = before - set(verdict.fixed or ())
    if not prune:
        entries |= set(map(known.entry_of, verdict.findings))
    with writing(path) as file:
        file.write(known.known_text(entries, read_text(path) if path.exists() else ""))
    changes = f"{len(entries - before):,} added, {len(before - entries):,} dropped"
    kept = "" if verdict.complete else " The snapshot is incomplete, so none counts as fixed."
    show(f"{path} holds {counted(len(entries), 'finding')}: {changes}.{kept} Pass it to scan with --known.\n")


COMMANDS = (scan, check, diff, coverage, accept)
