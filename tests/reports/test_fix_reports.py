import csv
import json
from pathlib import Path

import pytest

import crawlcontract
from tests.support.command import refusal, run
from tests.support.fixing import SITE, SNAPSHOT, scan_quince
from tests.support.sites import ORIGIN, page, problems

LINKS = "/dirt/#late-frost", "/loam/#late-frosts", "/gone/"


@pytest.fixture
def report():
    scan_quince("🍐 " + " ".join(f"[Notes]({link})" for link in LINKS), *LINKS)
    return lambda name: run("check", SNAPSHOT, "--format", name).stdout


def test_json_tells_a_fix_from_a_guess(report):
    assert [one["replacement"] for one in json.loads(report("json"))["findings"][:3]] == [
        {"url": f"{ORIGIN}/loam/#late-frost", "safe": False},
        None,
        {"url": f"{ORIGIN}/loam/", "safe": True},
    ]


def test_sarif_carries_the_safe_fixes_by_their_characters(report):
    [run_] = json.loads(report("sarif"))["runs"]
    [change] = [
        one for result in run_["results"] for fix in result.get("fixes", []) for one in fix["artifactChanges"]
    ]
    [replacement] = change["replacements"]
    region = replacement["deletedRegion"]
    line = Path(change["artifactLocation"]["uri"]).read_text().split("\n")[region["startLine"] - 1]
    assert run_["columnKind"] == "unicodeCodePoints"
    assert line[region["startColumn"] - 1 : region["endColumn"] - 1] == LINKS[0]
    assert replacement["insertedContent"] == {"text": "/loam/#late-frost"}


def test_gitlab_gets_each_finding_at_its_source_line(report):
    items = json.loads(report("gitlab"))[:3]
    assert [one["severity"] for one in items] == ["major", "major", "minor"]
    assert [one["location"] for one in items] == [{"path": "docs/fruit/quince.md", "lines": {"begin": 3}}] * 3
    assert len({one["fingerprint"] for one in items}) == 3


def test_csv_has_every_place_and_no_formula(scan):
    scan(SITE | {"index.html": page("=1+1", *["/dirt/"] * 150)})
    run("check", SNAPSHOT, "--output", "places.csv")
    rows = list(csv.DictReader(Path("places.csv").read_text().splitlines()))
    redirected = [row for row in rows if row["written"] == "/dirt/"]
    assert len(redirected) == 150
    assert {(row["replacement"], row["safe"]) for row in redirected} == {(f"{ORIGIN}/loam/", "true")}
    assert all(row["cause"] and row["fix"] for row in redirected)
    assert "'=1+1" in [row["written"] for row in rows]


@pytest.mark.parametrize("command", [("check", SNAPSHOT), ("sql", SNAPSHOT, "SELECT 1")])
def test_an_extension_that_names_no_format_is_refused(scan, command):
    scan({"index.html": page()})
    assert "names no format" in refusal(*command, "--output", "report.pdf")
    assert not Path("report.pdf").exists()
    assert run(*command, "--output", "report.TXT").returncode == 0
    assert run(*command, "--output", "report.pdf", "--format", "json").returncode == 0


@pytest.mark.parametrize("base", ["/", "/base/"])
def test_redirect_pages_keep_the_old_urls_and_replace_no_file(scan, base):
    def site(*names):
        pages = {
            name: page(title=f"On {topic}", body=f"{topic} " * 9)
            for name, topic in zip(names, ["figs", "plums", "limes"], strict=True)
        }
        return pages | {"index.html": page(*(name.removesuffix("index.html") for name in names))}

    settings = {"public_origin": ORIGIN + base, "host": "github-pages"}
    scan(site("a/index.html", "b é.html", "c/index.html"), snapshot="old.duckdb", **settings)
    scan(site("x/index.html", "y'/index.html", "z.html"), **settings)
    Path("site1/c").write_text("mine")
    result = run("redirects", "old.duckdb", SNAPSHOT, "--format", "html", "--output", "site1")
    assert (result.stdout, Path("site1/c").read_text()) == ("Wrote 2 redirect pages to site1.\n", "mine")
    assert f"{base}c/: another file is in its place" in result.stderr

    verdict = crawlcontract.scan("site1", baseline="old.duckdb", **settings)
    assert len(verdict.changes.moved_urls) == 2
    assert problems(verdict) == ["DIFF-LOSS-INDEXABLE /c/"]


def test_redirects_need_a_folder_for_pages_and_overwrite_no_file():
    Path("_redirects").write_text("mine")
    assert "--output" in refusal("redirects", "a", "b", "--format", "html")
    assert "_redirects exists" in refusal(
        "redirects", "a", "b", "--format", "netlify", "--output", "_redirects"
    )
