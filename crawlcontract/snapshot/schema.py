"""Makes a snapshot's tables: the stored facts by migrations/, all else by sql/relations/."""

import hashlib
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from functools import cache
from graphlib import TopologicalSorter

import duckdb
from duckdb import DuckDBPyConnection

from crawlcontract.model.bundled import bundled_sql
from crawlcontract.snapshot.relations import all_relations, code_of, dependencies

_STATEMENTS_AT_ONCE = 2  # DuckDB plans a statement on one core, and on a small site planning is all the work
_MANY_LINKS = 1_000_000  # from here one statement fills the cores, and a second only adds memory


@cache
def migrations() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in bundled_sql("migrations")]


def current_version() -> int:
    return len(migrations())


def current_stamp() -> str:
    """Tells whether a snapshot's derived tables are what today's SQL would make."""
    code = [*map(code_of, migrations()), *(relation.code for relation in all_relations().values())]
    return hashlib.sha256("\n".join(code).encode()).hexdigest()[:16]


def migrate(connection: DuckDBPyConnection, start: int = 0, end: int | None = None) -> None:
    """Takes the catalog in use from one schema version to a later one, by default the current."""
    for version, migration in enumerate(migrations()[start:end], start + 1):
        connection.execute(migration)
        connection.execute(f"DELETE FROM facts.version; INSERT INTO facts.version VALUES ({version})")


def derive(connection: DuckDBPyConnection, with_comments: bool = True) -> None:
    """Makes each relation in the catalog in use, as soon as those that it reads exist."""
    [(catalog,)] = connection.execute("SELECT current_database()").fetchall()
    connection.execute("ATTACH ':memory:' AS work; CREATE SCHEMA derived")
    order = TopologicalSorter(dependencies())
    order.prepare()
    unmade = dict(dependencies())
    running: dict[Future[None], tuple[str, DuckDBPyConnection]] = {}
    [(links,)] = connection.execute("SELECT count(*) FROM facts.links").fetchall()
    with ThreadPoolExecutor(_STATEMENTS_AT_ONCE if links < _MANY_LINKS else 1) as pool:
        try:
            while order.is_active():
                for name in order.get_ready():
                    cursor = connection.cursor()
                    running[pool.submit(_create, cursor, catalog, name, with_comments)] = name, cursor
                for finished in wait(running, return_when=FIRST_COMPLETED).done:
                    finished.result()
                    made = running.pop(finished)[0]
                    order.done(made)
                    _drop_spent(connection, unmade.pop(made), unmade)
        except BaseException:
            pool.shutdown(wait=False, cancel_futures=True)
            for _, cursor in running.values():
                with suppress(duckdb.Error):
                    cursor.interrupt()
            raise
    connection.execute(f"CREATE TABLE derived.stamp AS SELECT '{current_stamp()}' AS stamp; DETACH work")


def _drop_spent(connection: DuckDBPyConnection, read: list[str], unmade: dict[str, list[str]]) -> None:
    """Work tables are held in memory, so each goes as soon as nothing is left to read it."""
    for name in set(read).difference(*unmade.values()):
        if name.startswith("work."):
            connection.execute(f"DROP TABLE {name}")


def _create(cursor: DuckDBPyConnection, catalog: str, name: str, with_comments: bool) -> None:
    relation = all_relations()[name]
    with closing(cursor):
        cursor.execute(
            ";\n".join([f"USE {catalog}", relation.code, *(relation.comments if with_comments else ())])
        )


def rebuild(connection: DuckDBPyConnection, stored: str, version: int) -> None:
    """Fills the empty catalog in use with the facts of `stored`, brought up to date."""
    migrate(connection, end=version)
    tables = connection.execute(
        "SELECT schema_name, table_name FROM duckdb_tables() WHERE database_name = current_database()"
    ).fetchall()
    for schema, table in tables:
        if table != "version":
            connection.execute(f"INSERT INTO {schema}.{table} BY NAME FROM {stored}.{schema}.{table}")
    migrate(connection, start=version)
    derive(connection)
