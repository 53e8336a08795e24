"""Refuses what the sandbox's settings cannot stop: statements and functions that act on the process."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import duckdb

from crawlcontract.snapshot.relations import all_relations

# `query` and `json_execute_serialized_sql` would run a statement that is built from text.
_REFUSED = re.compile(
    r"sleep_ms|pg_sleep|(?:en|dis)able_\w+|(?:force_)?checkpoint|truncate_duckdb_logs|write_log|query"
    r"|json_execute_serialized_sql",
    re.I,
)
_WORD = re.compile(rb'"[^"]*"|[\w\x80-\xff]+|.', re.S)
_QUERY_STARTS = {"select", "with", "from", "values", "pivot", "pivot_wider", "describe", "summarize", "("}
_STORED = """
    SELECT database_name, 'view', schema_name || '.' || view_name, sql FROM duckdb_views() WHERE NOT internal
    UNION ALL
    SELECT database_name, 'macro', schema_name || '.' || function_name, macro_definition
    FROM duckdb_functions() WHERE database_name <> 'system'
    UNION ALL
    SELECT database_name, if(contains(sql, 'GENERATED ALWAYS'), 'generated column', 'table'),
        schema_name || '.' || table_name, ''
    FROM duckdb_tables()
"""


class Contents(NamedTuple):
    """Of the attached databases."""

    tables: set[tuple[str, str]]  # each with its catalog
    foreign_code: dict[str, str]  # by catalog, stored SQL that crawlcontract cannot have written


def _words(sql: str) -> list[str]:
    """The start of each token that is no comment, in lower case and without quotes."""
    encoded = sql.encode(errors="replace")  # tokens are placed by the byte
    return [
        word[0].decode(errors="replace").strip('"').lower()
        for start, kind in duckdb.tokenize(sql)
        if kind != duckdb.token_type.comment and (word := _WORD.match(encoded, start))
    ]


def is_query(connection: duckdb.DuckDBPyConnection, sql: str) -> bool:
    """Whether it is one SELECT, or the EXPLAIN of one."""
    kinds = [statement.type for statement in connection.extract_statements(sql)]
    if kinds not in ([duckdb.StatementType.EXPLAIN], [duckdb.StatementType.MULTI]):
        return kinds == [duckdb.StatementType.SELECT]
    # DuckDB makes several statements of a PIVOT, and does not say what kind the last one is.
    words = _words(sql)
    if words[0] == "explain":
        words = words[2:] if words[1] in ("analyze", "analyse") else words[1:]
        if words[0] == "(" and words[1] not in _QUERY_STARTS:  # its options
            words = words[words.index(")") + 1 :]
    return words[0] in _QUERY_STARTS


def refused_function(sql: str) -> str | None:
    if not _REFUSED.search(sql):
        return None
    calls = (name for name, following in pairwise(_words(sql)) if following == "(")
    return next(filter(_REFUSED.fullmatch, calls), None)


def contents(connection: duckdb.DuckDBPyConnection) -> Contents:
    found = Contents(set(), {})
    is_allowed = cache(_is_allowed)  # the snapshots of a history all hold the same
    for catalog, kind, name, sql in connection.execute(_STORED).fetchall():
        name = name.removeprefix("main.")
        if kind == "table":
            found.tables.add((catalog, name))
        elif not is_allowed(kind, name, sql or ""):
            found.foreign_code.setdefault(catalog, f"a {kind}, `{name}`")
    return found


def _is_allowed(kind: str, name: str, sql: str) -> bool:
    """A view in place of a table could run without end, and a macro could redefine a built-in function."""
    own_kind = relation.kind.lower() if (relation := all_relations().get(name)) else None
    is_table = own_kind == "table" or name in ("findings", "finding_places", "causes")
    is_harmless_view = kind == "view" and "." not in name and not is_table
    return (kind == own_kind or is_harmless_view) and not refused_function(sql)
