"""The commands that mend a site: fix and redirects."""

import sys
from pathlib import Path
from typing import Any

import click

from crawlcontract.cli import options
from crawlcontract.cli.console import drop_output, show, warn
from crawlcontract.cli.gates import configured
from crawlcontract.model.display import counted, printable_lines
from crawlcontract.model.errors import InputError
lazy from crawlcontract import api
lazy from crawlcontract.cli.files import writing
lazy from crawlcontract.judge import judge
lazy from crawlcontract.reports.patch import patch, summary
lazy from crawlcontract.reports.redirect_files import propose_redirects
lazy from crawlcontract.reports.redirect_pages import write_redirect_pages


@click.command()
@options.snapshot
@click.option("--write", is_flag=True, help="Change the files, and print no diff.")
@click.option("--unsafe", is_flag=True, help="Add the guesses.")
@click.option("--rule", metavar="ID", multiple=True, help="Fix only this rule's findings. Repeatable.")
@options.flags("rules", "show_all")
@options.policy
def fix(snapshot: Path, write: bool, unsafe: bool, rule: tuple[str, ...], **flags: Any) -> int:
    """Correct the addresses whose replacement is certain.

    It prints a diff of the source files, and lists on stderr what it left and why. Run it in the checkout
    that was scanned. The exit code is 1 if a file has changed since the scan and was left.
    """
    configuration = configured(flags, is_whole=False)
    result = api.fix(snapshot, configuration, write=write, unsafe=unsafe, rule=rule)
    if not write:
        _show_patch(patch(result))
    show(summary(result, write, configuration.output.show_all), err=True)
    return int(bool(result.changed_files))


def _show_patch(patch: bytes) -> None:
    """A program gets the very bytes."""
    if sys.stdout.isatty():
        for line in printable_lines(
            patch.replace(b"\0", b"").decode(errors="replace").replace("\r\n", "\n")
        ).splitlines():
            show(click.style(line, fg={"+": "green", "-": "red", "@": "cyan"}.get(line[:1])) + "\n")
        return
    try:
        click.echo(patch, nl=False)
    except BrokenPipeError:
        drop_output()


@click.command()
@click.argument("old", metavar="BASELINE", type=options.PATH)
@click.argument("new", metavar="CANDIDATE", type=options.PATH)
@click.option(
    "--format",
    "form",
    type=click.Choice(["netlify", "cloudflare", "vercel", "nginx", "html", "csv"]),
    default="csv",
    show_default=True,
    help="The form of the redirects. html is for hosts without rules.",
)
@click.option(
    "--output",
    "place",
    type=options.PATH,
    metavar="PATH",
    help="Write here. For html, the folder of the site's top.",
)
@options.flags("moved_from")
@options.policy
def redirects(old: Path, new: Path, form: str, place: Path | None, **flags: Any) -> None:
    """Print a redirect for each lost URL that has a clear successor.

    The other lost URLs are listed on stderr. Review the redirects before you publish them.
    """
    if form == "html" and (not place or place.is_file()):
        raise InputError("--format html writes a page for each redirect. Name their folder with --output.")
    if form != "html" and place and place.is_file():
        raise InputError(
            f"{place} exists, and may hold your own redirects. Choose another file, or append with >>."
        )
    configuration = configured(flags)
    with api.open(new, old) as opened:
        judge.require_complete_pair(opened, configuration)
        if place and form == "html":
            written, left = write_redirect_pages(opened, configuration.policy, place)
            show(f"Wrote {counted(written, 'redirect page')} to {place}.\n")
        else:
            text, left = propose_redirects(opened, form, configuration.policy)
            with writing(place) as file:
                file.write(text)
    for url, reason in left:
        warn("no redirect", f"{url}: {reason}")


COMMANDS = (fix, redirects)
