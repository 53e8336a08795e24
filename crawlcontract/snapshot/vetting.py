"""Refuses what the sandbox's settings cannot stop: statements and functions that act on the process."""

import re
from itertools import pairwise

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
_STORED_CODE = """
    SELECT 'view', schema_name || '.' || view_name, sql
    FROM duckdb_views() WHERE database_name = $name AND NOT internal
    UNION ALL
    SELECT 'macro', schema_name || '.' || function_name, macro_definition
    FROM duckdb_functions() WHERE database_name = $name
    UNION ALL
    SELECT 'generated column', schema_name || '.' || table_name, sql FROM duckdb_tables()
    WHERE database_name = $name AND contains(sql, 'GENERATED ALWAYS')
"""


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


def foreign_code(connection: duckdb.DuckDBPyConnection, catalog: str) -> str | None:
    """Names stored SQL that crawlcontract cannot have written.

    A view in place of a table could run without end, and a macro could redefine a built-in function.
    """
    ours = {(relation.kind.lower(), name) for name, relation in all_relations().items()}
    for kind, name, sql in connection.execute(_STORED_CODE, {"name": catalog}).fetchall():
        name = name.removeprefix("main.")
        is_table = ("table", name) in ours or name in ("findings", "finding_places")
        is_harmless_view = kind == "view" and "." not in name and not is_table
        if not ((kind, name) in ours or is_harmless_view) or refused_function(sql or ""):
            return f"a {kind}, `{name}`"
    return None
