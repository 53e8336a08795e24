"""The `rules` commands: the catalogue, and a team's own rules."""

import re
from pathlib import Path
from typing import Any

import click

from crawlcontract.cli import options
from crawlcontract.cli.console import show
from crawlcontract.cli.files import writing
from crawlcontract.cli.gates import configured
from crawlcontract.config.locations import OWN_RULES
from crawlcontract.model.display import counted, printable, printable_lines
from crawlcontract.model.errors import InputError, naming, nearest
lazy from crawlcontract.api.rule_tests import run_fixture
lazy from crawlcontract.config.policy import check_policy, find_policy, read_policy
lazy from crawlcontract.config.rule import read_rule, rule_files
lazy from crawlcontract.judge.lint import lint
lazy from crawlcontract.reports.tables import WRITERS
lazy from crawlcontract.snapshot.reader import Result

_RULE = """/*
id = "{id}"
version = 1
severity = "warning"
title = "A page has no title"
why = "Search results and browser tabs show the title."
fix = "Give the page a <title>."
*/
SELECT url, 'The page has no title' AS message
FROM pages
WHERE indexable AND coalesce(title, '') = ''
"""
_FIXTURE = """# Each case is a small site, scanned as https://example.com. `expect` lists every finding.
[[case]]
name = "only the page without a title"
expect = ["/untitled"]

[case.files]
"index.html" = '<title>Home</title> <a href="/untitled">Next</a>'
"untitled.html" = '<!doctype html> <p>Text</p>'
"""


@click.group()
def rules() -> None:
    """List and show the rules; write and test your own."""


@rules.command("list")
@click.option(
    "--format",
    type=click.Choice(["table", "csv", "json", "markdown"]),
    default="table",
    show_default=True,
    help="How to print it.",
)
@options.flags("rules")
@options.policy
def list_rules(format: str, **flags: Any) -> None:
    """List each rule with the severity that the policy gives it."""
    configuration = configured(flags | {"format": None})
    rows = (
        (rule.id, rule.header.version, configuration.policy.severity_of(rule) or "off", rule.header.title)
        for rule in configuration.rules.values()
    )
    with writing(None) as out:
        WRITERS[format](Result(["id", "version", "severity", "title"], rows), out)


@rules.command("show")
@click.argument("rule_id", metavar="RULE")
@options.flags("rules")
@options.policy
def show_rule(rule_id: str, **flags: Any) -> None:
    """Show one rule's reason, fix and SQL."""
    known = configured(flags).rules
    wanted = rule_id.upper()
    rule = next(
        (one for one in known.values() if wanted in (one.id.upper(), one.id.upper().partition("-")[2])), None
    )
    if rule is None:
        raise InputError(f"There is no rule `{rule_id}`. {nearest(rule_id, known)}")
    header = rule.header
    lines = [
        click.style(printable(f"{rule.id}: {header.title}"), bold=True),
        f"{header.severity}, version {header.version}",
    ]
    for label, text in (
        ("Why", rule.why),
        ("Fix", rule.fix),
        ("Needs", ", ".join(header.needs)),
        ("Default parameters", ", ".join(f"{name} = {value}" for name, value in header.params.items())),
    ):
        if text:
            lines += ["", click.wrap_text(f"{click.style(f'{label}:', bold=True)} {printable(text)}", 100)]
    show("\n".join([*lines, "", printable_lines(rule.sql)]) + "\n")


@rules.command("new")
@click.argument("rule_id", metavar="RULE")
@click.option(
    "--rules",
    "folder",
    type=options.PATH,
    metavar="DIR",
    default=OWN_RULES,
    show_default=True,
    help="Where to put it.",
)
def new_rule(rule_id: str, folder: Path) -> None:
    """Write a rule and its fixture to start from.

    RULE is its id, such as SHOP-PRICE-001.
    """
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]*", rule_id):
        raise InputError(
            f"A rule's id is made of letters, digits and dashes, such as SHOP-PRICE-001, not `{rule_id}`."
        )
    files = {
        folder / f"{rule_id.lower()}.sql": _RULE.format(id=rule_id),
        folder / f"{rule_id.lower()}.toml": _FIXTURE,
    }
    for path in files:
        if path.exists():
            raise InputError(f"{path} exists, and is left as it is.")
    for path, text in files.items():
        with writing(path) as file:
            file.write(text)
        show(f"Wrote {path}\n")
    show(f"Edit both, then run: crawlcontract rules test {folder}\n")


@rules.command("test")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=options.PATH)
@click.option(
    "--fixtures",
    type=options.PATH,
    metavar="DIR",
    help="Where the fixtures are.  [default: beside the rules]",
)
@options.flags("rules")
@options.policy
def test_rules(
    paths: tuple[Path, ...], fixtures: Path | None, policy: Path | None, rules: tuple[Path, ...] | None
) -> int:
    """Run each rule against its fixture, the .toml file of the same name.

    PATH is a rule or a folder of rules; by default, the policy's folders, else crawlcontract-rules.
    """
    read = read_policy(policy := find_policy(policy))
    with naming(policy):
        check_policy(read)
    places = (*paths, *(rules or ())) or read.scan.get("rules") or (OWN_RULES,)
    tested = [
        read_rule(file) for place in places for file in ([place] if place.is_file() else rule_files(place))
    ]
    lint(tested)
    passed = failed = 0
    for rule in tested:
        for name, faults in run_fixture(
            rule, (fixtures or rule.path.parent) / f"{rule.path.stem}.toml", read
        ):
            mark = click.style("FAIL", fg="red", bold=True) if faults else click.style("ok  ", fg="green")
            show(
                f"{mark} {rule.id}: {printable(name)}\n"
                + "".join(f"       {printable(fault)}\n" for fault in faults)
            )
            passed, failed = passed + (not faults), failed + bool(faults)
    show(f"{counted(passed, 'case')} passed, {failed:,} failed.\n")
    return int(failed > 0)
