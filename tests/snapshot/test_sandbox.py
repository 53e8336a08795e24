"""A query may come from a stranger's rule, and a snapshot from a stranger's pull request."""

import shutil
from pathlib import Path

import duckdb
import pytest

import crawlcontract
from crawlcontract.model.errors import QueryError, SnapshotError
from crawlcontract.snapshot.opening import open_snapshot
from tests.support.sites import page

ENDLESS = "SELECT count(*) FROM range(1_000_000_000_000) WHERE hash(range) = 1"


@pytest.mark.parametrize(
    "sql",
    [
        "DELETE FROM pages",
        "WITH gone AS (DELETE FROM pages RETURNING url) SELECT 1",
        "SELECT 1; DROP TABLE pages",
        "CREATE TEMP TABLE pages AS SELECT 1",
        "COPY pages TO 'out.csv'",
        "ATTACH 'out.duckdb'",
        "SET enable_external_access = true",
        "LOAD httpfs",
        "EXPLAIN ANALYZE CREATE TEMP TABLE notes AS SELECT 1",
        "EXPLAIN (ANALYZE) DELETE FROM pages",
        "CREATE TEMP TABLE notes AS PIVOT pages ON state",
        "WITH states AS (PIVOT pages ON state) DELETE FROM pages",
        "FROM read_text('private.csv')",
        "FROM 'private.csv'",
        "FROM glob('*')",
        "FROM query('FROM read_csv(''private.csv'')')",
        "FROM read_csv('{server}a.csv')",
        "SELECT getenv('HOME')",
        "FROM enable_logging(storage = 'file', storage_path = 'logs')",
        "FROM enable_profiling(save_location = 'profile.json', format = 'json')",
        'SELECT system.main."sleep_ms" /* é */ (100000)',
        "FROM query('SELECT sleep' || '_ms(100000)')",
        "FROM query_table('(SELECT sleep' || '_ms(100000))')",
        "SELECT len(list(range)) FROM range(2_000_000_000)",
    ],
)
def test_a_query_cannot_write_read_files_or_connect(demo, serve, sql):
    Path("private.csv").write_text("a\n1\n")
    server, before = serve({}), demo.read_bytes()
    with crawlcontract.open(demo) as snapshot:
        with pytest.raises(QueryError):
            snapshot.query(sql.format(server=server.url))
        assert snapshot.query("SELECT count(*) AS pages FROM pages") == [{"pages": 11}]
    assert ([path.name for path in Path().iterdir()], server.paths) == (["private.csv"], [])
    assert demo.read_bytes() == before


def test_a_query_cannot_write_to_the_draft_of_a_scan():
    def tamper(verdict, snapshot):
        snapshot.query("WITH gone AS (DELETE FROM pages RETURNING url) SELECT 1")

    Path("site").mkdir()
    Path("site/index.html").write_text("<title>Home</title>")
    with pytest.raises(QueryError, match="read-only"):
        crawlcontract.scan("site", use=tamper)


def test_a_query_cannot_see_pythons_variables(demo):
    relation = duckdb.sql("SELECT 1")  # noqa: F841
    with pytest.raises(QueryError, match="does not exist"):
        crawlcontract.query(demo, "FROM relation")


def test_a_query_is_stopped_at_its_time_limit(demo):
    with open_snapshot(demo, seconds=0.3) as snapshot, pytest.raises(QueryError, match="time limit"):
        snapshot.query(ENDLESS)
    with open_snapshot(demo) as snapshot, pytest.raises(QueryError, match="time limit"):  # noqa: SIM117
        with snapshot.stream(ENDLESS, seconds=0.3) as result:
            list(result.rows)


def test_a_query_that_streams_without_end_is_stopped_too(demo):
    with open_snapshot(demo, seconds=0.5) as snapshot, pytest.raises(QueryError, match="time limit"):  # noqa: SIM117
        with snapshot.stream("FROM range(1_000_000_000_000)") as result:
            sum(1 for _ in result.rows)


def tampered(demo, sql):
    with duckdb.connect(shutil.copy(demo, "stranger.duckdb")) as connection:
        connection.execute(sql)
    return "stranger.duckdb"


def test_a_snapshot_cannot_redefine_a_function(demo):
    with pytest.raises(SnapshotError, match="holds a macro, `lower`"):
        crawlcontract.check(tampered(demo, "CREATE MACRO lower(text) AS 'x'"))


@pytest.mark.parametrize("table", ["pages", "derived.stamp", "facts.version"])
def test_a_snapshots_view_cannot_read_a_file(demo, table):
    Path("private.csv").write_text("a\nprivate-text\n")
    path = tampered(demo, f"DROP TABLE {table}; CREATE VIEW {table} AS FROM read_csv('private.csv')")
    try:
        seen = crawlcontract.query(path, "FROM pages")
    except crawlcontract.CrawlContractError as error:
        seen = error
    assert "private-text" not in str(seen)


@pytest.mark.parametrize(
    "sql",
    [
        (
            f"UPDATE derived.stamp SET stamp = ''; DROP TABLE facts.gaps; CREATE VIEW "
            f"facts.gaps(subject) AS {ENDLESS}"
        ),
        "CREATE OR REPLACE VIEW headers AS FROM enable_logging(storage = 'file', storage_path = 'logs')",
    ],
)
def test_a_snapshot_with_code_of_its_own_is_refused(demo, sql):
    with pytest.raises(SnapshotError, match="holds a view"):
        crawlcontract.check(tampered(demo, sql))


def test_the_name_of_a_refused_function_may_stand_in_a_string(demo):
    assert crawlcontract.query(demo, "SELECT 'query(' AS query") == [{"query": "query("}]


@pytest.mark.parametrize(
    "sql",
    [
        "SELECT 1 AS query -- a comment\n",
        'SELECT "query" /* a comment */ FROM (SELECT 1 AS query)',
        "PIVOT pages ON state USING count(*) GROUP BY section",
        "SELECT * FROM (PIVOT pages ON state)",
        "EXPLAIN SELECT 1",
        "explain analyze (SELECT 1)",
        "EXPLAIN (FORMAT json) FROM pages",
    ],
)
def test_any_query_that_only_reads_is_run(demo, sql):
    assert crawlcontract.query(demo, sql)


def test_a_value_that_python_cannot_hold_is_an_error_of_the_query(demo):
    with pytest.raises(QueryError, match="Cast it"):
        crawlcontract.query(demo, "SELECT INTERVAL 2000000000 DAY")


def test_the_letter_case_of_a_query_makes_no_difference(scan):
    scan({"index.html": page("/a"), "a.html": page(title="A")}, snapshot="old.duckdb")
    scan({"index.html": page("/b/a"), "b/a.html": page(title="A"), "_redirects": "/:name /b/:name"})
    query = "SELECT FATE AS fate FROM CANDIDATE.FATES() WHERE URL LIKE '%/a'"
    assert crawlcontract.query("crawlcontract.duckdb", query, baseline="old.duckdb") == [{"fate": "moved"}]
