import os
import shutil
import subprocess
from pathlib import Path

import duckdb
import pytest

import crawlcontract
from crawlcontract.model.errors import SnapshotError
from crawlcontract.reports.data import json_report
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.catalogue import relations
from crawlcontract.snapshot.draft import migrate_file

OLDEST_CLIENT = os.environ.get("DUCKDB_1_4_PYTHON")


@pytest.fixture
def stored(demo):
    return Path(shutil.copy(demo, "stored.duckdb"))


@pytest.fixture
def next_release(demo, demo_before, monkeypatch):
    migrations = [*schema.migrations(), "UPDATE facts.documents SET title = upper(title)"]
    monkeypatch.setattr(schema, "migrations", lambda: migrations)


def home(path):
    return crawlcontract.query(path, "SELECT schema_version, title FROM scan JOIN pages ON url = entry_page")[
        0
    ]


def test_an_older_snapshot_is_read_as_it_is(stored, demo_before, next_release):
    before = stored.read_bytes()
    assert home(stored)["title"].isupper()
    assert crawlcontract.check(stored).summary["errors"] == 4
    assert len(crawlcontract.diff(demo_before, stored).changes.lost_urls) == 2
    assert stored.read_bytes() == before


def test_migrate_upgrades_once_and_loses_nothing(stored, next_release):
    report, findings = json_report(crawlcontract.check(stored)), crawlcontract.query(stored, "FROM findings")
    assert [migrate_file(stored), migrate_file(stored)] == [(3, True), (4, False)]
    with duckdb.connect(stored, read_only=True) as bare:
        assert bare.sql("SELECT schema_version FROM scan").fetchall() == [(4,)]
    assert json_report(crawlcontract.check(stored)) == report
    assert crawlcontract.query(stored, "FROM findings") == findings
    assert list(Path().iterdir()) == [stored]


def test_a_failed_migration_leaves_the_file_as_it_was(stored, monkeypatch):
    before, migrations = stored.read_bytes(), [*schema.migrations(), "SELECT error('no')"]
    monkeypatch.setattr(schema, "migrations", lambda: migrations)
    with pytest.raises(SnapshotError):
        migrate_file(stored)
    assert stored.read_bytes() == before


def test_relations_from_other_sql_are_derived_afresh(stored):
    with duckdb.connect(stored) as connection:
        connection.execute("UPDATE derived.stamp SET stamp = 'old'; DELETE FROM pages")
    assert crawlcontract.check(stored).pages == 11


def _newer(path):
    with duckdb.connect(path) as connection:
        connection.execute("UPDATE facts.version SET schema_version = 99")


def _foreign(path):
    path.unlink()
    with duckdb.connect(path) as connection:
        connection.execute("CREATE TABLE notes AS SELECT 1")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (Path.unlink, "No such file"),
        (lambda path: path.write_text("{}"), "not a crawlcontract snapshot"),
        (_foreign, "a DuckDB file, but not"),
        (_newer, "Upgrade crawlcontract"),
        (lambda path: path.write_bytes(path.read_bytes()[:100_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:12_288].ljust(path.stat().st_size)), "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(stored, demo, spoil, message):
    spoil(stored)
    for use in (crawlcontract.check, migrate_file, lambda path: crawlcontract.diff(path, demo)):
        with pytest.raises(SnapshotError, match=message) as refusal:
            use(stored)
        assert "stored.duckdb" in str(refusal.value)


def test_each_relation_and_column_has_a_comment(demo):
    with crawlcontract.open(demo) as snapshot:
        described = [item for relation in relations(snapshot) for item in (relation, *relation["columns"])]
    assert len(described) > 100
    assert [item["name"] for item in described if not item["comment"]] == []


@pytest.mark.skipif(not OLDEST_CLIENT, reason="DUCKDB_1_4_PYTHON names no Python that has DuckDB 1.4")
def test_duckdb_1_4_reads_every_relation(demo):
    with crawlcontract.open(demo) as snapshot:
        names = [one["name"] for one in relations(snapshot) if not one["name"].endswith("()")]
        counts = {name: len(snapshot.query(f"FROM {name}")) for name in names}
    script = f"""
import duckdb
assert duckdb.__version__.startswith("1.4.")
connection = duckdb.connect({str(demo)!r}, read_only=True)
assert connection.sql("FROM find_url('/guides')").fetchall() == [("https://example.com/guides/",)]
print({{name: len(connection.table(name).fetchall()) for name in {list(counts)}}})
"""
    assert subprocess.check_output([OLDEST_CLIENT, "-c", script], text=True).strip() == str(counts)
