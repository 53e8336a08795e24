"""What can be asked of a snapshot: its relations, and the saved queries."""

from typing import NamedTuple

from crawlcontract.model.bundled import bundled_sql
from crawlcontract.snapshot.reader import Result, Row, Snapshot

_RELATIONS = """
    WITH relations AS (
        SELECT database_name, schema_name, table_name, comment FROM duckdb_tables()
        UNION ALL
        SELECT database_name, schema_name, view_name, comment FROM duckdb_views() WHERE NOT internal
    )
    SELECT
        table_name AS name, r.comment,
        list({name: column_name, type: data_type, comment: c.comment} ORDER BY column_index) AS columns
    FROM relations r JOIN duckdb_columns() c USING (database_name, schema_name, table_name)
    WHERE database_name = 'candidate' AND schema_name = 'main'
    GROUP BY table_name, r.comment
    ORDER BY list_position(['pages', 'urls', 'edges', 'links', 'findings', 'scan'], name), name
"""


class SavedQuery(NamedTuple):
    description: str
    sql: str


def relations(snapshot: Snapshot) -> list[Row]:
    return snapshot.query(_RELATIONS)


def saved_queries() -> dict[str, SavedQuery]:
    texts = {path.stem: path.read_text(encoding="utf-8") for path in bundled_sql("sql/queries")}
    return {
        name: SavedQuery(text.partition("\n")[0].removeprefix("-- "), text) for name, text in texts.items()
    }


def listing(snapshot: Snapshot) -> Result:
    rows = [("relation", relation["name"], relation["comment"]) for relation in relations(snapshot)]
    rows += [("saved query", name, saved.description) for name, saved in saved_queries().items()]
    return Result(["kind", "name", "description"], iter(rows))
