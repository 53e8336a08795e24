import gzip
import json
import os
import re
from pathlib import Path
from urllib.parse import quote

import click
import jsonschema
import pytest
from lxml import etree
from markdown_it import MarkdownIt

import crawlcontract
from crawlcontract.reports import annotations, ci, data, markdown, terminal
from crawlcontract.web.standalone import html_report
from tests.support.command import run
from tests.support.golden import assert_golden
from tests.support.sites import ORIGIN, page, write

GOLDEN = Path(__file__).parent / "golden"
SARIF_SCHEMA = os.environ.get("SARIF_SCHEMA")
HOSTILE = "<img src=x onerror=alert(1)>`[a](http://evil.test) @team |\x1b[2J\u202e]]>\n::error::x ##[error]"


@pytest.fixture
def hostile(scan):
    text = HOSTILE.replace("<", "&lt;")
    links = f'<a href="/gone">{text}</a><a href="/#{text}">x</a><a href="http://[{text}">x</a>'
    folder = quote(HOSTILE, safe="")  # a cause's title decodes it
    links += "".join(f'<a href="/{folder}/{name}">x</a>' for name in "ab")
    head = f'<link rel="alternate" hreflang="{text}" href="/">'
    return scan({"index.html": page(head=head, body=links), "\x1b[2J,\n::a.html": page("/gone")})


@pytest.fixture(scope="module")
def flood(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flood")
    root = write(folder / "site", {"index.html": page(*(f"/gone/{n}/{'x' * 900}" for n in range(12_000)))})
    verdict = crawlcontract.scan(root, public_origin=ORIGIN, snapshot=folder / "flood.duckdb")
    return verdict, folder / "flood.duckdb"


@pytest.mark.parametrize("name", ["terminal", "json", "markdown", "sarif", "junit", "github", "links"])
def test_golden(demo, demo_before, name):
    result = run("check", demo, "--baseline", demo_before, "--format", name, env={"SOURCE_DATE_EPOCH": "0"})
    text = result.stdout.replace(crawlcontract.__version__, "VERSION")
    assert result.returncode == 1
    assert_golden(GOLDEN / f"{name}.txt", text)


def test_golden_explain_and_coverage(demo):
    assert_golden(GOLDEN / "explain.txt", run("explain", demo, "plants/blue-hosta/index.html").stdout)
    assert_golden(GOLDEN / "coverage.txt", run("coverage", demo).stdout)


@pytest.fixture(params=["demo", "live", "hostile", "flood"])
def sarif(request, serve):
    verdict = {
        "demo": lambda: crawlcontract.check(request.getfixturevalue("demo")),
        "live": lambda: crawlcontract.scan(serve({"/": page("/gone")}).url),
        "hostile": lambda: request.getfixturevalue("hostile"),
        "flood": lambda: request.getfixturevalue("flood")[0],
    }[request.param]()
    return json.loads(ci.sarif_report(verdict))


@pytest.mark.skipif(not SARIF_SCHEMA, reason="SARIF_SCHEMA names no copy of the 2.1.0 schema")
def test_sarif_is_valid(sarif):
    del sarif["runs"][0]["results"][100:]  # the rest are alike, and slow to validate
    validator = jsonschema.Draft4Validator(json.loads(Path(SARIF_SCHEMA).read_text()))
    assert [error.message for error in validator.iter_errors(sarif)] == []


def test_sarif_meets_githubs_further_rules(sarif):
    [one] = sarif["runs"]
    rules = {rule["id"]: rule for rule in one["tool"]["driver"]["rules"]}
    assert 0 < len(one["results"]) <= 5_000
    assert len(gzip.compress(json.dumps(sarif).encode())) < 10_000_000
    for result in one["results"]:
        rule, place = rules[result["ruleId"]], result["locations"][0]["physicalLocation"]
        assert all(
            0 < len(rule[key]["text"]) <= 1024 for key in ("shortDescription", "fullDescription", "help")
        )
        assert re.fullmatch(r"[^/:][^:]*", place["artifactLocation"]["uri"])
        assert place["region"]["startLine"] >= 1
        assert result["partialFingerprints"]["primaryLocationLineHash"]


def test_each_report_of_a_flood_keeps_its_limit_and_says_what_it_cut(flood):
    verdict, path = flood
    with crawlcontract.open(path) as snapshot:
        html = html_report(verdict, snapshot)
    for text, most_bytes, words in (
        (terminal.terminal_report(verdict), 10_000, "more findings of this rule"),
        (markdown.markdown_report(verdict), 65_536, "more findings with the same cause"),
        (ci.sarif_report(verdict), 30_000_000, "7,003 more findings are left out"),
        (ci.junit_report(verdict), 30_000_000, "2,003 more findings"),
        (annotations.github_report(verdict), 30_000, "12,000 errors"),
        (html, 5_000_000, "more are left out"),
    ):
        assert len(text.encode()) < most_bytes, words
        assert words in text
    assert terminal.terminal_report(verdict, show_all=True).count("Linked, but") == 12_000


def test_a_sites_text_cannot_act_on_a_terminal(hostile):
    for text in (
        terminal.terminal_report(hostile),
        data.json_report(hostile),
        annotations.github_report(hostile),
    ):
        assert "onerror" in text
        assert not re.search("[\x00-\x09\x0b-\x1f\u202e]", re.sub(r"\x1b\[\d+m", "", text))


def test_a_sites_text_is_no_command_in_a_ci_log(hostile):
    assert not re.search(r"##\[|^\s*::", click.unstyle(terminal.terminal_report(hostile)), re.M)


def test_a_sites_text_stays_text_in_markdown(hostile):
    rendered = etree.HTML(MarkdownIt().render(markdown.markdown_report(hostile)))
    assert "<img src=x onerror=alert(1)>" in "".join(rendered.itertext())
    assert rendered.xpath("//img | //a") == []
    assert "@team" not in "".join(rendered.xpath("//text()[not(parent::code)]"))


def test_a_sites_text_stays_text_in_junit(hostile):
    root = etree.fromstring(ci.junit_report(hostile).encode())
    names = root.xpath("//testcase/@name")
    assert (len(names), root.get("failures")) == (len(set(names)), str(len(hostile.failing)))
    assert "onerror" in "".join(root.xpath("//failure/text()"))


def test_a_sites_text_cannot_forge_an_annotation(hostile):
    commands = [
        line for line in annotations.github_report(hostile).splitlines() if line.lstrip().startswith("::")
    ]
    assert len(commands) == len(hostile.causes) + hostile.summary["infos"]
    assert all(re.match(r"::\w+ file=[^,:]+(,line=\d+)?,title=[^,:]+::", line) for line in commands)


def test_unrelated_findings_are_cut_and_counted_while_a_large_cause_takes_one_place(scan):
    verdict = scan(
        {"index.html": page(*(f"/api/{n}" for n in range(30)), *(f"/gone-{n}" for n in range(30)))}
    )
    lines = annotations.github_report(verdict).splitlines()
    assert "Restore the folder `/api/`" in lines[0]
    assert "21 more findings have no annotation, since GitHub shows 10 of each level." in lines
    assert "- and 11 more\n" in markdown.markdown_report(verdict)
    text = click.unstyle(terminal.terminal_report(verdict))
    assert text.startswith(
        "Causes (1 of 31, with 30 of the 60 errors and warnings)\n  1. Restore the folder `/api/`"
    )
    assert "... and 21 more; --show-all lists them" in text


def test_json_caps_sources_and_counts_them_all(scan):
    finding = json.loads(data.json_report(scan({"index.html": page(*["/gone"] * 150)})))["findings"][0]
    assert (len(finding["sources"]), finding["source_count"]) == (100, 150)
