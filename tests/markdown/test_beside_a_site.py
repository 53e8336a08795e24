"""Markdown files in a scan, and the `markdown` command under a site's policy."""

import json
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract import CrawlContractError
from tests.support.command import run
from tests.support.git import commit
from tests.support.sites import ORIGIN, page, problems, write

SITE = {"index.html": page("/guide/"), "guide/index.html": '<title>G</title><h2 id="use">Use</h2>'}
README = f"[a]({ORIGIN}/guide/#use) [b]({ORIGIN}/guide/#gone)\n{ORIGIN}/old/ [c](gone.md) {ORIGIN}/lonely/"
FAULTS = ["LINK-FRAGMENT-001 /guide/#gone", "LINK-TARGET-001 /old/", "LINK-TARGET-001 repo:/gone.md"]


def test_links_into_the_site_are_checked_and_reach_no_orphan(scan):
    commit({"README.md": README, "docs/a.md": "[x](nowhere.md)"})
    verdict = scan(SITE | {"lonely/index.html": page()}, markdown="*.md")
    assert problems(verdict) == [*FAULTS, "ORPHAN-001 /lonely/"]
    assert [one.sources[0].edit.place for one in verdict.failing] == [
        "README.md:1",
        "README.md:2",
        "README.md:2",
    ]
    assert verdict.pages == 3


def test_a_live_scan_asks_its_server_for_them(serve):
    commit({"README.md": README})
    server = serve(SITE | {"lonely/index.html": page()})
    verdict = crawlcontract.scan(server.url, public_origin=ORIGIN, markdown="README.md")
    assert problems(verdict) == [*FAULTS, "ORPHAN-001 /lonely/"]
    assert not any("gone.md" in path for path in server.paths)


@pytest.mark.parametrize(
    ("pattern", "count"), [("*.md", 1), ("**/*.md", 2), ("sub", 1), ("/*.md", 1), ("/**", 3), ("../**", 3)]
)
def test_a_pattern_starts_at_the_working_directory(scan, monkeypatch, pattern, count):
    commit(dict.fromkeys(["a.md", "docs/b.md", "docs/sub/c.md"], ""))
    monkeypatch.chdir("docs")
    assert scan(SITE, markdown=pattern).scan["markdown_files"] == count


def test_a_pattern_that_matches_nothing_is_no_pass(scan):
    commit({"a.md": ""})
    with pytest.raises(CrawlContractError, match="matches no Markdown file"):
        scan(SITE, markdown="docs/*.md")


def test_a_release_need_not_keep_the_files_that_its_readme_linked(scan):
    commit({"README.md": "[a](a.txt)", "a.txt": ""})
    scan(SITE, markdown="*.md", snapshot="old.duckdb")
    commit({"README.md": "", "a.txt": False})
    assert problems(scan(SITE, markdown="*.md", baseline="old.duckdb")) == []


def test_the_command_leaves_the_snapshot_and_the_report_of_the_site_alone():
    policy = """
        [scan]
        snapshot = "site.duckdb"
        output = "site.json"
        baseline = "absent.duckdb"
        render = true
        exclude = ["/docs/**", "repo:/vendor/**"]
        [[exclusions]]
        rule_id = "CC-LINK-TARGET-001"
        url_pattern = "/docs/**"
        reason = "Of the site"
    """
    commit(
        {"crawlcontract.toml": policy, "docs/a.md": "[a](gone.md) [b](/vendor/x)", "vendor/b.md": "[a](y)"}
    )
    before = set(Path().iterdir())
    report = json.loads(run("markdown", "--format", "json").stdout)
    assert [one["url"] for one in report["findings"]] == ["repo:/docs/gone.md"]
    assert (report["notices"], report["markdown_files"], set(Path().iterdir())) == ([], 1, before)


def test_one_known_file_serves_both_and_neither_prunes_the_others_lines():
    commit({"a.md": "[a](gone.md)", "b.md": "[b](lost.md)"})
    scan = "scan", write("site", {"index.html": page("/gone.md")}), "--public-origin", ORIGIN
    runs = scan, ("markdown",), ("markdown", "a.md")
    for command in (*runs, scan):
        run(*command, "--snapshot", "x.duckdb")
        run("accept", "x.duckdb")
    assert Path("crawlcontract-known.txt").read_text().count("CC-LINK-TARGET-001") == 3
    for command in runs:
        assert "0 new, 0 fixed" in run(*command, "--known", "crawlcontract-known.txt").stdout
    commit({"a.md": "", "b.md": "", "site/index.html": page()})
    for command, count in zip(runs, (1, 2, 0), strict=True):
        assert f"0 new, {count} fixed" in run(*command, "--known", "crawlcontract-known.txt").stdout


@pytest.mark.parametrize("name", ["markdown", "sarif", "junit", "github", "gitlab", "csv", "html", "links"])
def test_each_format_reports_a_markdown_file(name):
    commit({"docs/a.md": "\n[a](gone.md)"})
    result = run("markdown", "--format", name)
    assert (result.returncode, "docs/a.md" in result.stdout, "gone.md" in result.stdout) == (1, True, True)
