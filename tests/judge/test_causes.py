"""Each file of fixtures/causes/ has cases for the SQL file of its name.

A case has the `files` of a build, and perhaps those `before` it, `tracked` and `changed` sources, and
files `beside` it. `expect` has each cause that is more than a `single` finding.
"""

import json
import tomllib

import pytest

import crawlcontract
from crawlcontract.judge import causes
from crawlcontract.model.bundled import bundled_sql
from tests.support.command import run
from tests.support.git import commit
from tests.support.sites import ORIGIN, REPOSITORY, page, write

KINDS, CONSEQUENCES = (
    [path.stem for path in bundled_sql(f"sql/{name}")] for name in ("causes", "consequences")
)


def cases_of(name):
    return tomllib.loads((REPOSITORY / f"fixtures/causes/{name}.toml").read_text(encoding="utf-8"))["case"]


def described(cause):
    findings = sorted(f"{one.rule.id.removeprefix('CC-')} {one.relative_url}" for one in cause.findings)
    return {"title": cause.title, "findings": findings} | ({"edit": cause.edit.place} if cause.edit else {})


@pytest.mark.parametrize(
    ("name", "case"),
    [
        pytest.param(name, case, id=f"{name}: {case['name']}")
        for name in KINDS + CONSEQUENCES
        for case in cases_of(name)
    ],
)
def test_a_cause_meets_its_fixture(scan, name, case):
    if "tracked" in case:
        commit(case["tracked"])
        commit(case.get("changed", {}), "topic")
    write(".", case.get("beside", {}))
    if "before" in case:
        scan(case["before"], snapshot="before.duckdb")
    verdict = scan(case["files"], baseline="before.duckdb" if "before" in case else None)

    assert not any("could not be grouped" in notice for notice in verdict.notices)
    shared = [cause for cause in verdict.causes if cause.kind != "single"]
    assert list(map(described, shared)) == case["expect"]
    assert not shared or name in {cause.kind for cause in shared}
    serious = [finding for finding in verdict.findings if finding.severity != "info"]
    assert sum(len(cause.findings) for cause in verdict.causes) == len(serious) > 0
    checked = crawlcontract.check("crawlcontract.duckdb")
    assert list(map(described, checked.causes)) == list(map(described, verdict.causes))


@pytest.mark.parametrize("name", KINDS + CONSEQUENCES)
def test_a_fixture_has_a_cause(name):
    assert any(case["expect"] for case in cases_of(name))


SLASHES = {"index.html": page("/a", "/b", "/gone"), "a/index.html": page(), "b/index.html": page()}


def test_causes_that_fail_the_gate_come_first_and_then_the_largest(scan):
    assert [len(cause.findings) for cause in scan(SLASHES, host="github-pages").causes] == [1, 2]
    assert [
        len(cause.findings) for cause in scan(SLASHES, host="github-pages", fail_on="warning").causes
    ] == [2, 1]


def test_the_snapshot_and_the_json_report_have_the_same_causes(scan, ask):
    scan(SLASHES, host="github-pages", fail_on="warning")
    report = json.loads(run("check", "crawlcontract.duckdb", "--format", "json").stdout)
    assert [(one["id"], one["title"], one["findings"], one["pages"]) for one in report["causes"]] == ask(
        "SELECT id, title, findings, pages FROM causes"
    )
    assert [(one["findings"], one["pages"], one["clicks"]) for one in report["causes"]] == [
        (2, 1, None),
        (1, 1, None),
    ]
    assert [(one["cause"],) for one in report["findings"]] == ask("SELECT cause FROM findings")


def test_an_excluded_finding_is_in_no_cause(scan):
    exclusion = 'rule_id = "CC-LINK-TARGET-002"\nurl_pattern = "/a"\nreason = "Meant"'
    write(".", {"crawlcontract.toml": f"[[exclusions]]\n{exclusion}"})
    assert [cause.kind for cause in scan(SLASHES, host="github-pages").causes] == ["single", "single"]


def suggestions(verdict):
    return {
        one.relative_url: one.evidence.get("suggestion") for one in verdict.findings if one.severity != "info"
    }


def test_a_suggestion_keeps_the_fragment_of_its_links(scan):
    target = page(body='<p id="x"><p id="y">')
    verdict = scan(
        {"index.html": page("/a#x", "/b#x", "/b#y"), "a/index.html": target, "b/index.html": target},
        host="github-pages",
    )
    assert suggestions(verdict) == {"/a": f"{ORIGIN}/a/#x", "/b": f"{ORIGIN}/b/"}


def test_a_dead_link_is_told_where_the_release_moved_its_page(scan):
    moved = page(
        title="Winter care", body="<h1>Winter care</h1><p>Mulch the roots before the first frost comes."
    )
    scan({"index.html": page("/old/"), "old/index.html": moved}, snapshot="before.duckdb")
    verdict = scan(
        {"index.html": page("/old/", "/a"), "a.html": page(), "new/index.html": moved},
        baseline="before.duckdb",
    )
    [dead] = [one for one in verdict.findings if one.rule.id == "CC-LINK-TARGET-001"]
    assert dead.evidence["suggestion"] == f"{ORIGIN}/new/"
    assert [(cause.title, len(cause.findings)) for cause in verdict.causes] == [
        ("Replace `/old/` with `/new/`.", 3)
    ]


def test_a_kind_that_fails_leaves_the_verdict_as_it_is(scan, monkeypatch):
    monkeypatch.setattr(causes, "_insertions", lambda *_: ["SELECT error('too large')"])
    verdict = scan(SLASHES, host="github-pages")
    assert [cause.kind for cause in verdict.causes] == ["single"] * 3
    assert "could not be grouped" in verdict.notices[0]
