"""The snapshots that earlier releases wrote of fixtures/released/site, with the reports that they gave."""

import gzip
import json
from pathlib import Path

import duckdb
import pytest

import crawlcontract
from crawlcontract.reports.data import json_report
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.draft import migrate_file
from tests.support.sites import ORIGIN, REPOSITORY

RELEASED = REPOSITORY / "fixtures/released"


@pytest.fixture(params=[1, 2])
def version(request):
    return request.param


@pytest.fixture
def old(version):
    Path("old.duckdb").write_bytes(gzip.decompress((RELEASED / f"format-{version}.duckdb.gz").read_bytes()))
    return Path("old.duckdb")


def rows_of_each_released_relation(path):
    with duckdb.connect(path, read_only=True) as bare:
        names = bare.sql("SELECT name, column_names FROM (SHOW ALL TABLES) WHERE schema = 'main'")
        return {name: (columns, len(bare.table(name))) for name, columns in names.fetchall()}


def test_it_migrates_with_every_relation_column_and_row(old, version):
    before = rows_of_each_released_relation(old)
    assert migrate_file(old) == (version, True)
    after = rows_of_each_released_relation(old)
    for name, (columns, count) in before.items():
        assert after[name][0][: len(columns)] == columns
        has_grown = name in ("places", "kept_targets", "reasons") and after[name][1] > count
        assert after[name][1] == count or has_grown or name in ("notices", "gaps", "unmet_needs"), name
    assert crawlcontract.query(old, "SELECT schema_version, recorded_version FROM scan") == [
        {"schema_version": schema.current_version(), "recorded_version": version}
    ]


def test_its_findings_keep_their_fingerprints(old, version):
    released = {
        one["fingerprint"]
        for one in json.loads((RELEASED / f"report-{version}.json").read_text())["findings"]
    }
    assert len(released) > 8
    for verdict in (crawlcontract.check(old), crawlcontract.scan(RELEASED / "site", public_origin=ORIGIN)):
        assert released - {finding.fingerprint for finding in verdict.findings} == set()


def test_as_the_baseline_of_the_same_site_it_shows_no_change(old):
    verdict = crawlcontract.scan(RELEASED / "site", public_origin=ORIGIN, baseline=old, fail_on_new=True)
    assert [name for name, rows in vars(verdict.changes).items() if rows] == []
    assert verdict.failing == []


def test_the_diff_findings_that_format_2_kept_in_its_gate_become_rows():
    old = Path("old.duckdb")
    old.write_bytes(gzip.decompress((RELEASED / "format-2-compared.duckdb.gz").read_bytes()))
    released = json.loads((RELEASED / "report-2-compared.json").read_text())["findings"]
    now = [
        one
        for one in json.loads(json_report(crawlcontract.check(old)))["findings"]
        if "DIFF" in one["rule_id"]
    ]
    assert len(released) == 2
    for added in ("is_changed", "replacement"):
        assert not any(source.pop(added) for one in now for source in one["sources"])
    for field in ("fingerprint", "message", "evidence", "sources"):
        assert [one[field] for one in now] == [one[field] for one in released]
    assert {"file": "hid.html", "line": 1} in crawlcontract.query(
        old, "SELECT file, line FROM finding_places"
    )
