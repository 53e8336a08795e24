"""Makes a snapshot's tables: the stored facts by migrations/, all else by sql/derive/."""

import hashlib
from functools import cache

from duckdb import DuckDBPyConnection

from crawlcontract.bundled import bundled_sql

MACROS = ["fates"]


@cache
def migrations() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in bundled_sql("migrations")]


@cache
def _derivations() -> list[str]:
    return [path.read_text(encoding="utf-8") for path in bundled_sql("sql/derive")]


def current_version() -> int:
    return len(migrations())


def current_stamp() -> str:
    """Tells whether a snapshot's derived tables are what today's SQL would make."""
    return hashlib.sha256("".join(migrations() + _derivations()).encode()).hexdigest()[:16]


def migrate(connection: DuckDBPyConnection, start: int = 0, end: int | None = None) -> None:
    """Takes the catalog in use from one schema version to a later one, by default the current."""
    for version, migration in enumerate(migrations()[start:end], start + 1):
        connection.execute(migration)
        connection.execute(f"DELETE FROM facts.version; INSERT INTO facts.version VALUES ({version})")


def derive(connection: DuckDBPyConnection) -> None:
    connection.execute("ATTACH ':memory:' AS work")
    for derivation in _derivations():
        connection.execute(derivation)
    connection.execute(f"CREATE TABLE derived.stamp AS SELECT '{current_stamp()}' AS stamp; DETACH work")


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
