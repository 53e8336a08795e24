"""Makes flags from the declared settings. One that is not given is None, so that the policy can set it."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from crawlcontract.config.settings import OPTIONS, CrawlSettings, GateSettings, Option

PATH = click.Path(path_type=Path)

CRAWL, GATE = (
    [option.name for option in OPTIONS.values() if option.group is group and option.help]
    for group in (CrawlSettings, GateSettings)
)
REPORT = ["format", "output", "show_all"]
TABLE_FORMATS = {".txt": "table", ".csv": "csv", ".json": "json", ".md": "markdown"}

snapshot = click.argument("snapshot", type=PATH)
policy = click.option(
    "--policy",
    type=PATH,
    metavar="FILE",
    help="The policy file.  [default: crawlcontract.toml, if it exists]",
)
history = click.option(
    "--history", type=PATH, metavar="DIR", help="A folder with the snapshots of earlier scans of this site."
)
table_format = click.option(
    "--format", type=click.Choice(list(TABLE_FORMATS.values())), help="[default: table]"
)


def flags[Command: Callable[..., Any]](*names: str) -> Callable[[Command], Command]:
    def apply(command: Command) -> Command:
        for name in reversed(names):
            command = _flag(OPTIONS[name])(command)
        return command

    return apply


def _flag[Command: Callable[..., Any]](option: Option) -> Callable[[Command], Command]:
    spellings = ["--" + option.name.replace("_", "-"), *filter(None, [option.alias])]
    help = (
        option.help
        if not option.is_repeatable or "[default" in str(option.help)
        else f"{option.help} Repeatable."
    )
    if option.metavar is None:
        return click.option(*spellings, help=help, is_flag=True, default=None)
    return click.option(
        *spellings,
        help=f"{help}  [default: {option.default}]" if option.default else help,
        metavar=option.metavar,
        type=PATH if option.value_type is Path else option.value_type,
        multiple=option.is_repeatable,
        callback=lambda _context, _option, value: None if value == () else value,
    )
