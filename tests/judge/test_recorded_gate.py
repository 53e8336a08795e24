"""The gates on links, and the gate that a snapshot keeps."""

from pathlib import Path

import pytest

import crawlcontract
from crawlcontract.reports.terminal import terminal_report
from tests.support.sites import page, problems


@pytest.mark.parametrize(
    ("href", "flag"), [("/gone", "fail_on_dead"), ("/#absent", "fail_on_dead"), ("/gone", "fail_on_non_200")]
)
def test_each_gate_on_links_fails_alone(scan, href, flag):
    files = {"index.html": page(href)}
    assert not scan(files, fail_on="never").failed
    assert scan(files, fail_on="never", **{flag: True}).failed
    assert crawlcontract.check("crawlcontract.duckdb").failed
    assert not scan({"index.html": page("/")}, fail_on="never", **{flag: True}).failed


def test_a_snapshot_keeps_what_its_known_file_and_its_baseline_excused(scan):
    scan({"index.html": page("/old", "/a"), "a.html": page()}, snapshot="old.duckdb")
    Path("known.txt").write_text("CC-LINK-TARGET-001 /accepted")
    settings = {"baseline": "old.duckdb", "known": "known.txt", "fail_on_new": True}
    scanned = scan({"index.html": page("/old", "/accepted", "/fresh")}, **settings)
    for name in ("old.duckdb", "known.txt"):
        Path(name).unlink()
    checked = crawlcontract.check("crawlcontract.duckdb")
    assert [one.relative_url for one in checked.failing] == ["/a", "/fresh"]
    assert terminal_report(checked) == terminal_report(scanned)


def test_the_scans_flags_outlast_its_policy_file_but_not_a_new_one(scan):
    policy = Path("crawlcontract.toml")
    policy.write_text(
        '[general]\nfail_on = "never"\n[rules]\nCC-ORPHAN-001 = "error"\n[scan]\nheader = '
        '"X-Key: hunter2hunter2"'
    )
    assert scan({"index.html": page(), "alone.html": page()}, fail_on="error").failed
    assert "hunter2" not in repr(crawlcontract.query("crawlcontract.duckdb", "FROM facts.gate"))
    assert crawlcontract.check("crawlcontract.duckdb").failed
    policy.write_text('[general]\nfail_on = "never"')
    assert not crawlcontract.check("crawlcontract.duckdb").failed
    policy.unlink()
    assert problems(crawlcontract.check("crawlcontract.duckdb")) == ["ORPHAN-001 /alone"]
    assert crawlcontract.check("crawlcontract.duckdb").failed
