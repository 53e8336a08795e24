"""`findings` and `finding_places` hold what the reports show."""

import subprocess
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.model.errors import QueryError
from tests.support.command import run
from tests.support.sites import DEMO, NOINDEX, ORIGIN, page, problems, write


def test_they_hold_each_finding_with_its_places_those_of_a_diff_too(demo_before, ask):
    verdict = crawlcontract.scan(DEMO, public_origin=ORIGIN, baseline=demo_before)
    assert any(finding.rule.header.kind == "diff" for finding in verdict.findings)
    assert ask("SELECT fingerprint, source_count FROM findings") == [
        (finding.fingerprint, len(finding.sources)) for finding in verdict.findings
    ]
    assert ask("SELECT fingerprint, role, url, file, line FROM finding_places") == [
        (finding.fingerprint, one.role, one.url, one.file, one.line)
        for finding in verdict.findings
        for one in finding.sources
    ]
    assert crawlcontract.check("crawlcontract.duckdb").findings == verdict.findings


def test_every_place_is_stored_with_its_source_line_though_a_report_shows_few(ask):
    write("site", {"index.html": page(*["/gone"] * 150)})
    subprocess.run("git init -q && git add site", shell=True, check=True)
    run("scan", "site", "--public-origin", ORIGIN)
    places = "findings JOIN finding_places USING (fingerprint) WHERE severity = 'error'"
    assert ask(f"SELECT count(DISTINCT line), min(edit_file), min(edit_line) FROM {places}") == [
        (150, "site/index.html", 3)
    ]


@pytest.mark.parametrize(
    ("columns", "mistake"),
    [
        ("1 AS url", "`url` that is text"),
        ("url, 'said' AS role", "`role` must be"),
        ("url, 1.5 AS line", "whole number"),
    ],
)
def test_a_row_of_the_wrong_kind_is_named(scan, columns, mistake):
    header = '/*\nid = "OWN"\nversion = 1\nseverity = "error"\ntitle = "Own"\n*/\n'
    write("rules", {"own.sql": f"{header}SELECT {columns}, 'Wrong' AS message FROM pages"})
    with pytest.raises(QueryError, match=f"own.sql.*{mistake}"):
        scan({"index.html": page()}, rules=Path("rules"))


def test_check_repeats_the_places_of_a_diff_rule_that_has_evidence(scan):
    pages = {f"{number}.html": page(title=number) for number in range(30)} | {"index.html": page()}
    scan(pages, snapshot="old.duckdb")
    verdict = scan(pages | {"1.html": page(head=NOINDEX)}, baseline="old.duckdb")
    assert "DIFF-LOSS-PAGE /1" in problems(verdict)
    assert crawlcontract.check("crawlcontract.duckdb").findings == verdict.findings
