"""Refuses what the sandbox's settings cannot stop: functions that act on the process or ignore the time
limit.
"""

import re

import duckdb

from crawlcontract.snapshot.relations import all_relations

# `query` and `json_execute_serialized_sql` would run a statement that is built from text.
_REFUSED = re.compile(
    r'"?(sleep_ms|pg_sleep|(?:en|dis)able_\w+|(?:force_)?checkpoint|truncate_duckdb_logs|write_log|query'
    r'|json_execute_serialized_sql)"?\s*(?:\(|--|/\*)',
    re.I,
)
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


def refused_function(sql: str) -> str | None:
    if not _REFUSED.search(sql):
        return None
    encoded = sql.encode(errors="replace")  # tokens are placed by the byte
    for position, kind in duckdb.tokenize(sql):
        is_name = kind in (duckdb.token_type.identifier, duckdb.token_type.keyword)
        if is_name and (call := _REFUSED.match(encoded[position:].decode(errors="replace"))):
            return call[1].lower()
    return None


def foreign_code(connection: duckdb.DuckDBPyConnection, catalog: str) -> str | None:
    """Names stored SQL that crawlcontract cannot have written.

    A view in place of a table could run without end, and a macro could redefine a built-in function.
    """
    ours = {(relation.kind.lower(), name) for name, relation in all_relations().items()}
    for kind, name, sql in connection.execute(_STORED_CODE, {"name": catalog}).fetchall():
        name = name.removeprefix("main.")
        is_harmless_view = (
            kind == "view" and "." not in name and ("table", name) not in ours and name != "findings"
        )
        if not ((kind, name) in ours or is_harmless_view) or refused_function(sql or ""):
            return f"a {kind}, `{name}`"
    return None
