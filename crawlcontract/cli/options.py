"""Flags that several commands share. One that is not given is None, so that the policy can set it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)


def option(*names: str, help: str, **more: Any) -> Callable[[Command], Command]:
    if "metavar" not in more and "type" not in more:
        return click.option(*names, help=help, is_flag=True, default=None)
    return click.option(
        *names, help=help, callback=lambda _, __, value: None if value == () else value, **more
    )


def combined(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for one in reversed(options):
            command = one(command)
        return command

    return apply


def _at_least(least: int) -> click.IntRange:
    return click.IntRange(min=least)


snapshot = click.argument("snapshot", type=PATH)
baseline = option(
    "--baseline", type=PATH, metavar="SNAPSHOT", help="The last release's snapshot, to compare with."
)
output = option(
    "--output", "--out", type=PATH, metavar="FILE", help="Write here; its extension picks the format."
)
known = option(
    "--known", type=PATH, metavar="FILE", help="Fail only on findings that `accept` did not write here."
)
policy = combined(
    option(
        "--policy",
        type=PATH,
        metavar="FILE",
        help="The policy.  [default: crawlcontract.toml, if there is one]",
    ),
    option(
        "--rules", type=PATH, metavar="DIR", multiple=True, help="A folder of your own SQL rules. Repeatable."
    ),
)
report = combined(
    option(
        "--format",
        metavar="F[,F]",
        multiple=True,
        help="terminal, and at most one of json, markdown, sarif, junit, github, html and links.",
    ),
    output,
    option("--show-all", help="List every finding and every place in the terminal."),
    option(
        "--fail-on",
        metavar="SEVERITY",
        multiple=True,
        help="error, warning, info or never.  [default: error]",
    ),
    known,
    policy,
)
gates = combined(
    baseline,
    option("--fail-on-new", help="Fail only on findings that the baseline does not have."),
    option("--fail-on-dead", help="Also fail on a dead link: 404, 410, no answer, or a missing anchor."),
    option("--fail-on-non-200", help="Also fail on a link that ends at any status but 200."),
)
site = combined(
    option("--public-origin", metavar="URL", help="The published address, with its base path if it has one."),
    option(
        "--snapshot",
        type=PATH,
        metavar="FILE",
        help="Where to store the scan.  [default: crawlcontract.duckdb]",
    ),
    option(
        "--host",
        metavar="NAME",
        help="Serve a directory as generic, nginx, github-pages, netlify, cloudflare-pages or vercel would.",
    ),
    option("--entry", metavar="PATH", help="The page where reachability starts.  [default: the home page]"),
    option("--sitemap", metavar="URL", multiple=True, help="A further sitemap. Repeatable."),
    option("--path-prefix", metavar="/PATH/", help="Skip whatever lies outside this folder."),
    option("--no-assets", help="Leave images, scripts and styles unchecked."),
    option("--robots-agent", metavar="NAME", help="Whose robots verdict to model.  [default: googlebot]"),
    option(
        "--robots-txt", type=PATH, metavar="FILE", help="Use this file in place of the served robots.txt."
    ),
    option(
        "--workers",
        type=_at_least(1),
        metavar="N",
        help="Processes that parse.  [default: one for each core]",
    ),
)
live = combined(
    option(
        "--max-pages", type=_at_least(1), metavar="N", help="Page budget.  [default: 10000 live, else none]"
    ),
    option(
        "--max-depth",
        type=_at_least(0),
        metavar="N",
        help="Stop this many clicks in; the scan is then partial.",
    ),
    option("--allow-partial", help="Record failed requests and a spent budget, rather than exit with 2."),
    option("--concurrency", type=_at_least(1), metavar="N", help="Requests at once.  [default: 8]"),
    option("--timeout", metavar="TIME", help="Limit on one whole request.  [default: 15s]"),
    option(
        "--retries",
        type=_at_least(0),
        metavar="N",
        help="After no answer, 429, 502, 503 or 504.  [default: 2]",
    ),
    option(
        "--max-requests-per-second", type=click.FloatRange(min=0), metavar="N", help="[default: 0, no limit]"
    ),
    option("--allow-host", metavar="ORIGIN", multiple=True, help="A further origin to crawl. Repeatable."),
    option("--local-root", type=PATH, metavar="DIR", help="Also request each HTML file of this build."),
    option(
        "--header", metavar="'NAME: VALUE'", multiple=True, help="Sent only to the typed origin. Repeatable."
    ),
    option("--user-agent", metavar="TEXT", help="[default: crawlcontract/VERSION]"),
    option("--ignore-robots", help="Request what robots.txt denies, without its Crawl-delay."),
    option("--ignore-preview-noindex", help="Discount the X-Robots-Tag: noindex that preview hosts add."),
)
