import gzip
import json
import shutil
from datetime import datetime
from pathlib import Path

import duckdb
import httpx
import pytest

import crawlcontract
from crawlcontract.api import configure
from crawlcontract.model.errors import InputError, SnapshotError
from crawlcontract.reports import outline
from crawlcontract.web.triage import Watcher
from tests.support.command import refusal, run, serving
from tests.support.sites import NOINDEX, ORIGIN, REPOSITORY, page, write

PRODUCT = '<script type="application/ld+json">{"@type": "Product", "name": "A"%s}</script>'


def site(*links, head=PRODUCT % ', "offers": {"price": 1}', body="one two"):
    return {"index.html": page("/a/", *links), "a/index.html": page(title="A", head=head, body=body)}


WEEKS = [
    site("/back"),
    site("/b/", head=PRODUCT % "") | {"b/index.html": page(title="B")},
    site("/back", "/x", "/b/", head=NOINDEX, body="one"),
    site("/back", "/x", "/y", head=NOINDEX, body="one"),
]


def change(path, sql):
    with duckdb.connect(path) as connection:
        connection.execute(sql)


def date(path, day):
    change(path, f"UPDATE scan SET scanned_at = '2027-01-{day:02}'")


@pytest.fixture(scope="module")
def weeks(tmp_path_factory):
    """Their names run against their dates."""
    folder = tmp_path_factory.mktemp("weeks")
    for day, (name, files) in enumerate(zip("dcba", WEEKS, strict=True), 1):
        path = folder / "crawls" / f"{name}.duckdb"
        crawlcontract.scan(write(folder / name, files), public_origin=ORIGIN, snapshot=path, no_sources=True)
        date(path, day)
    return write(folder / "crawls", {"notes.txt": "not a snapshot"})


@pytest.fixture
def crawls(weeks):
    return Path(shutil.copytree(weeks, "crawls"))


def order(snapshot, **more):
    rows = crawlcontract.query(
        snapshot, "SELECT snapshot FROM history.scans ORDER BY scan", history="crawls", **more
    )
    return "".join(row["snapshot"][0] for row in rows)


def test_scans_count_by_time_then_by_name_and_the_own_one_is_last(crawls):
    shutil.copy(crawls / "c.duckdb", crawls / "e.db")
    (crawls / "latest.duckdb").symlink_to("a.duckdb")
    assert order("crawls/a.duckdb", baseline="crawls/b.duckdb") == "dceba"
    assert order("crawls/d.duckdb") == "cebad"


def sightings(snapshot):
    verdict = crawlcontract.check(snapshot, history="crawls")
    return {
        one.relative_url: (one.first_seen.day, one.seen_again and one.seen_again.day)
        for one in verdict.findings
        if one.cause
    }


def test_a_finding_says_when_it_was_first_seen_and_when_it_came_back(crawls):
    assert sightings("crawls/a.duckdb") == {"/back": (1, 3), "/x": (3, None), "/y": (4, None)}
    verdict = crawlcontract.check("crawls/a.duckdb", history=crawls)
    extent = outline.extent(verdict.causes[0], verdict)
    assert extent == "1 error on 1 page, first seen 2027-01-01 and again since 2027-01-03"


def test_neither_a_later_scan_nor_an_incomplete_one_changes_that(crawls):
    assert sightings("crawls/d.duckdb") == {"/back": (1, None)}
    change(crawls / "c.duckdb", "UPDATE scan SET complete = false")
    assert sightings("crawls/a.duckdb")["/back"] == (1, None)


def test_the_reports_and_the_page_show_it(crawls):
    arguments = "crawls/a.duckdb", "--history", crawls
    assert "/x  (first seen 2027-01-03)" in run("check", *arguments).stdout
    report = json.loads(run("check", *arguments, "--format", "json").stdout)
    assert report["causes"][1]["first_seen"] == report["findings"][1]["first_seen"] == "2027-01-03T00:00:00Z"
    write(".", {"Pages.csv": f"Top pages,Clicks\n{ORIGIN}/,5\n"})
    with serving(*arguments, "--traffic", "Pages.csv") as address:
        assert "(5 clicks, first seen 2027-01-03)" in httpx.get(address + "findings", trust_env=False).text
        assert "history.urls" in httpx.get(address + "sql", trust_env=False).text
        (crawls / "b.duckdb").unlink()
        assert "first seen 2027-01-03" not in httpx.get(address + "findings", trust_env=False).text
    assert "history.findings" in run("sql", *arguments).stdout


def test_the_trend(crawls):
    rows = crawlcontract.history(crawls)
    whole = [
        (row["pages"], row["indexable"], row["errors"], row["new"]) for row in rows if not row["segment"]
    ]
    assert whole == [(2, 2, 1, 0), (3, 3, 0, 0), (2, 1, 3, 3), (2, 1, 3, 1)]
    for scan in range(1, 5):
        total, *segments = [row["pages"] for row in rows if row["scan"] == scan]
        assert total == sum(segments)
    table = run("history", crawls).stdout.splitlines()
    assert table[-1].split()[:4] == ["4", "2027-01-04", "00:00:00", "(whole"]  # no segment has changed


def test_an_incomplete_scan_does_not_make_old_findings_new(crawls):
    change(crawls / "c.duckdb", "UPDATE scan SET complete = false")
    assert [row["new"] for row in crawlcontract.history(crawls) if not row["segment"]] == [0, 0, 2, 1]


def test_a_segment_keeps_its_row_under_a_new_name(crawls):
    change(crawls / "a.duckdb", "UPDATE pages SET segment = 'renamed'")
    segments = [(row["segment"], row["pages"]) for row in crawlcontract.history(crawls) if row["segment"]]
    assert segments == [("renamed", count) for count in (2, 3, 2, 2)]


def timeline(url):
    rows = crawlcontract.history("crawls", url=url)
    return {(row["scan"], row["what"]): (row["before"], row["after"]) for row in rows if row["scan"] > 1}


def test_the_changes_of_one_url(crawls):
    changes = timeline("www.example.com/a")
    assert changes.pop((3, "content_hash"))
    assert changes == {
        (2, "signals"): ("Product.offers, Product.offers.price", None),
        (3, "state"): ("indexable", "noindex"),
        (3, "words"): ("2", "1"),
    }


def test_a_url_that_the_last_scan_did_not_meet_has_a_history_too(crawls):
    changes = timeline("/b/")
    assert [changes[scan, "response"][1] for scan in (2, 3, 4)] == [
        "returns 200",
        "returns 404",
        "was not met",
    ]
    assert changes[3, "findings"] == (None, "CC-LINK-TARGET-001")
    with pytest.raises(InputError, match="None of these scans met /never"):
        timeline("/never")


def test_every_released_format_is_read_and_left_as_it_is():
    released = REPOSITORY / "fixtures/released"
    old = {f"{n}.duckdb": gzip.decompress((released / f"format-{n}.duckdb.gz").read_bytes()) for n in (1, 2)}
    write("crawls", old)
    crawlcontract.scan(released / "site", public_origin=ORIGIN, no_sources=True)
    query = "SELECT count(segment) AS pages FROM history.pages GROUP BY scan"
    counts = [row["pages"] for row in crawlcontract.query("crawlcontract.duckdb", query, history="crawls")]
    assert counts == [counts[0]] * 3 != [0] * 3
    first = crawlcontract.query("crawls/1.duckdb", "SELECT scanned_at, fingerprint FROM scan, findings")
    seen = {
        one.fingerprint: one.first_seen
        for one in crawlcontract.check("crawlcontract.duckdb", history="crawls").findings
    }
    assert {seen[row["fingerprint"]] for row in first} == {first[0]["scanned_at"]}
    assert crawlcontract.history("crawls", url="/")[0]["after"] == "returns 200"
    assert {path.name: path.read_bytes() for path in Path("crawls").iterdir()} == old


def test_another_sites_snapshot_is_refused_by_name(crawls, scan):
    scan(site(), public_origin="https://example.org", snapshot="crawls/other.duckdb")
    for command in (("history",), ("check", "crawls/a.duckdb", "--history")):
        message = refusal(*command, crawls)
        assert "crawls/other.duckdb" in message
        assert "https://example.org/" in message


@pytest.mark.parametrize(
    ("sql", "words"),
    [
        ("CREATE MACRO lower(text) AS 'x'", "c.duckdb holds a macro"),
        ("DROP TABLE pages; CREATE VIEW pages AS FROM range(1)", "c.duckdb holds a view"),
        ("UPDATE scan SET scanned_at = NULL", "c.duckdb is damaged"),
        ("UPDATE facts.version SET schema_version = 99", "c.duckdb has schema version 99"),
    ],
)
def test_a_strangers_snapshot_is_vetted(crawls, sql, words):
    change(crawls / "c.duckdb", sql)
    with pytest.raises(SnapshotError, match=words):
        crawlcontract.history(crawls)


def test_a_strangers_view_cannot_read_a_file(crawls):
    write(".", {"private.txt": "private-text"})
    change(crawls / "c.duckdb", "CREATE OR REPLACE VIEW urls AS FROM read_text('private.txt')")
    assert "private-text" not in refusal("history", crawls)


def test_bad_paths_are_named(crawls):
    write(".", {"empty/notes.txt": "", "crawls/cut.duckdb": "half"})
    assert "no snapshot in empty" in refusal("history", "empty")
    assert "cut.duckdb is not a crawlcontract snapshot" in refusal("history", crawls)
    assert "--history absent is not a folder" in refusal("check", "crawls/a.duckdb", "--history", "absent")
    verdict = crawlcontract.check("crawls/a.duckdb", history="empty")
    assert {one.first_seen for one in verdict.findings} == {datetime(2027, 1, 4)}


def test_only_a_query_that_fails_is_told_of_the_flag(demo):
    assert "--history" in refusal("sql", demo, "FROM history.scans")
    assert run("sql", demo, "SELECT 'from history.html' AS text").returncode == 0


def test_the_page_is_not_judged_again_for_other_files_in_the_folder(crawls):
    watcher = Watcher(crawls / "a.duckdb", configure, crawls)
    before = watcher.current()
    write(crawls, {"next.duckdb.resume": "the answers of a running scan"})
    assert watcher.current() is before
