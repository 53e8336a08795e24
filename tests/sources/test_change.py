import os
from contextlib import chdir
from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.reports.annotations import github_report
from tests.support.command import run
from tests.support.git import commit, git
from tests.support.sites import ORIGIN, page, write

STORY = "The ferry leaves at nine and takes the cars across the sound in half an hour."
BACKLOG = [f"/old-{number}" for number in range(12)]
BEFORE = f"{STORY}\n\n" + "".join(f"[Link]({one})\n" for one in BACKLOG)
AFTER = BEFORE + "[Link](/typo)\n"
BUILD = {"index.html": page(*BACKLOG, "/typo", head=f"<p>{STORY}</p>")}


def own_lines(verdict):
    return [cause.line_to_edit.place for cause in verdict.causes if cause.is_changed]


@pytest.fixture
def topic():
    commit({"a.md": BEFORE})
    commit({"a.md": AFTER}, "topic")


def test_the_authors_line_is_annotated_before_a_backlog(topic, scan):
    assert github_report(scan(BUILD)).startswith("::error file=a.md,line=15,")
    assert (
        "(on a line that you changed)\n     edit --> a.md:15" in run("check", "crawlcontract.duckdb").stdout
    )


def test_what_the_default_branch_did_meanwhile_is_not_the_authors(topic, scan):
    git("checkout", "main")
    commit({"a.md": STORY})
    git("checkout", "topic")
    assert own_lines(scan(BUILD)) == ["a.md:15"]


def test_a_change_need_not_be_committed_and_line_ends_are_no_change(scan):
    commit({"a.md": BEFORE})
    assert own_lines(scan(BUILD)) == []
    write(".", {"a.md": AFTER.replace("\n", "\r\n")})
    assert own_lines(scan(BUILD)) == ["a.md:15"]


def test_since_names_another_commit(topic, scan):
    assert own_lines(scan(BUILD, since="HEAD")) == []
    git("checkout", "-B", "main")
    assert own_lines(scan(BUILD, since="HEAD~1")) == ["a.md:15"]


@pytest.mark.parametrize("since", ["nowhere", "--output=written"])
def test_a_since_that_names_no_commit_is_refused(topic, scan, since):
    with pytest.raises(crawlcontract.CrawlContractError, match="names no commit"):
        scan(BUILD, since=since)


@pytest.mark.parametrize(("depth", "lines", "notices"), [(2, ["a.md:15"], 0), (1, [], 1)])
def test_githubs_shallow_merge_commit_shows_the_change_or_says_why_not(
    topic, monkeypatch, depth, lines, notices
):
    git("checkout", "-b", "merged", "main")
    git("merge", "--no-ff", "topic")
    git("init", "-b", "unborn", "clone")
    git("fetch", f"--depth={depth}", Path.cwd().as_uri(), "merged", cwd="clone")
    git("checkout", "--detach", "FETCH_HEAD", cwd="clone")
    monkeypatch.setenv("GITHUB_REF", "refs/pull/1/merge")
    with chdir("clone"):
        verdict = crawlcontract.scan(write("site", BUILD), public_origin=ORIGIN)
    assert own_lines(verdict) == lines
    assert sum("too shallow" in notice for notice in verdict.notices) == notices
    assert crawlcontract.check("clone/crawlcontract.duckdb").notices == verdict.notices


def test_a_checkouts_configuration_runs_nothing(topic, scan):
    write(".", {".gitattributes": "* filter=own diff=own"})
    for setting in ("filter.own.clean", "diff.own.textconv", "diff.own.command", "core.fsmonitor"):
        git("config", setting, "touch ran; cat")
    git("config", "filter.own.required", "true")
    os.utime("a.md", (0, 0))
    assert own_lines(scan(BUILD)) == ["a.md:15"]
    assert not Path("ran").exists()


def test_a_deleted_folder_need_not_be_named_in_utf_8(scan):
    commit({"caf\udce9/a.md": "---\npermalink: /post/\n---\n"})
    commit({"caf\udce9/a.md": False}, "topic")
    assert own_lines(scan({"index.html": page("/post/")})) == ["caf\ufffd/a.md:1"]


def test_a_filter_that_cannot_be_turned_off_is_not_run_and_costs_no_source_line(topic, scan):
    write(".", {".gitattributes": "* filter=a=b"})
    git("config", "filter.a=b.clean", "touch ran; cat")
    os.utime("a.md", (0, 0))
    verdict = scan(BUILD)
    assert "cannot be turned off" in verdict.notices[0]
    assert {finding.sources[0].edit.file for finding in verdict.failing} == {"a.md"}
    assert not Path("ran").exists()


def test_a_folder_outside_the_named_sources_is_not_called_deleted(scan):
    commit({"docs/a.md": STORY} | {f"static/{name}.png": name for name in ("a", "b", "kept")})
    commit({"static/a.png": False, "static/b.png": False}, "topic")
    verdict = scan({"index.html": page("/a.png", "/b.png")}, sources=["docs"])
    assert [cause.title.split("`")[1] for cause in verdict.causes] == ["static/a.png", "static/b.png"]
