"""The parts of the manual that are made from the product."""

import html
import json
import re
import tomllib

import click
import pytest

import crawlcontract
from crawlcontract.cli.app import app
from crawlcontract.config.locations import Project
from crawlcontract.config.rule import bundled_rules
from crawlcontract.hosts.choice import HOSTS
from crawlcontract.hosts.files import Files
from crawlcontract.model.display import printable_lines
from crawlcontract.model.site import Site
from crawlcontract.snapshot.catalogue import relations, saved_queries
from tests.support.golden import assert_golden
from tests.support.sites import ORIGIN, REPOSITORY, write


def table(head, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def prose(text):
    """Markdown would take a bare <head> for a tag."""
    return re.sub(r"(`[^`]*`)|<", lambda match: match[1] or "&lt;", text)


def rules(_):
    def severity(rule):
        return rule.header.severity if rule.header.enabled else "off"

    rows = [(f"[{r.id}](#{r.id.lower()})", severity(r), prose(r.header.title)) for r in bundled_rules()]
    yield table(["Rule", "Default", "Finds"], rows)
    for rule in bundled_rules():
        needs = "".join(f", needs `{need}`" for need in rule.header.needs)
        yield f"## {rule.id}"
        yield f"**{prose(rule.header.title)}** ({severity(rule)}, version {rule.header.version}{needs})"
        yield f"{prose(rule.why)}\n\nFix: {prose(rule.fix)}"
        if rule.header.params:
            yield "Parameters: " + ", ".join(
                f"`{name} = {value}`" for name, value in rule.header.params.items()
            )
        yield from examples(rule)


def examples(rule):
    """The first case of its fixture that fails, and the first that passes."""
    fixture = REPOSITORY / f"fixtures/rules/{rule.path.stem}.toml"
    cases = tomllib.loads(fixture.read_text(encoding="utf-8"))["case"]
    for label, fails in (("Fails", True), ("Passes", False)):
        case = next(case for case in cases if bool(case["expect"]) == fails)
        summary = f"<summary>{label}: {html.escape(case['name'])}</summary>"
        yield f"<details>{summary}\n\n```text\n{listed(case)}\n```\n\n</details>"


def listed(case):
    def shown(content):
        return (
            content.strip()
            if isinstance(content, str)
            else f"{content['text'][:60]!r} {content['times']:,} times"
        )

    notes = {"before": " (in the baseline)", "files": "", "served": " (on the server)"}
    parts = [
        f"--- {name}{note}\n{shown(text)}"
        for key, note in notes.items()
        for name, text in case.get(key, {}).items()
    ]
    parts += [f"--- {key}\n{json.dumps(case[key])}" for key in ("external", "policy") if case.get(key)]
    return printable_lines("\n".join(parts))


def schema(demo):
    with crawlcontract.open(demo) as snapshot:
        was_basic = True
        for relation in relations(snapshot):
            rows = [(f"`{c['name']}`", c["type"], prose(c["comment"])) for c in relation["columns"]]
            if relation["name"] == "pages" or (not relation["is_basic"] and was_basic):
                yield "## Start with these" if relation["is_basic"] else "## Further relations"
            was_basic = relation["is_basic"]
            yield f"### {relation['name']}\n\n{prose(relation['comment'])}"
            yield table(["Column", "Type", "Meaning"], rows)


def commands(_, group=app, path=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(_, command, (name,))
        else:
            words = " ".join((*path, name))
            context = click.Context(command, info_name=f"crawlcontract {words}", terminal_width=110)
            yield f"## {words}\n\n```text\n{command.get_help(context)}\n```"


def hosts(_):
    paths = "/a", "/a/", "/a.html", "/d", "/d/", "/d/index.html"

    def row(name, label="", **project):
        files = dict.fromkeys(["a.html", "d/index.html"], "") | {"vercel.json": json.dumps(project)}
        host = HOSTS[name](Files(write("site", files)), Site(ORIGIN + "/"), Project.here())
        routes = (host.route(ORIGIN + path) for path in paths)
        return [f"`{name}`{label}", *(f"→ `{r.location}`" if r.location else str(r.status) for r in routes)]

    rows = [*map(row, HOSTS), row("vercel", " with `cleanUrls`", cleanUrls=True)]
    yield table(["Host", *(f"`{path}`" for path in paths)], rows)


def sql(_):
    yield table(
        ["Saved query", "Lists"], ((f"`{name}`", one.description) for name, one in saved_queries().items())
    )


@pytest.mark.parametrize("make", [rules, schema, commands, hosts, sql], ids=lambda make: make.__name__)
def test_a_generated_part_is_current(demo, make):
    path = REPOSITORY / f"docs/{make.__name__}.md"
    before, _, after = re.split("<!-- /?generated -->", path.read_text(encoding="utf-8"))
    part = "\n\n".join(make(demo))
    assert_golden(path, f"{before}<!-- generated -->\n\n{part}\n\n<!-- /generated -->{after}")
