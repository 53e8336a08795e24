"""What can be asked of a snapshot: its relations, and the saved queries."""

from typing import NamedTuple

from crawlcontract.model.bundled import bundled_sql
from crawlcontract.snapshot.reader import Result, Row, Snapshot
from crawlcontract.snapshot.relations import all_relations, with_constants

_RELATIONS = """
    WITH relations AS (
        SELECT database_name, schema_name, table_name, comment FROM duckdb_tables()
        UNION ALL
        SELECT database_name, schema_name, view_name, comment FROM duckdb_views() WHERE NOT internal
    )
    SELECT
        if($catalog = 'candidate', '', $catalog || '.') || table_name AS name, r.comment,
        list({name: column_name, type: data_type, comment: c.comment} ORDER BY column_index) AS columns
    FROM relations r JOIN duckdb_columns() c USING (database_name, schema_name, table_name)
    WHERE database_name = $catalog AND schema_name = 'main'
    GROUP BY table_name, r.comment
"""


_BASIC = (
    "pages",
    "urls",
    "edges",
    "links",
    "headings",
    "sitemap_entries",
    "redirects",
    "findings",
    "finding_places",
    "scan",
)


class SavedQuery(NamedTuple):
    description: str
    sql: str


def relations(snapshot: Snapshot) -> list[Row]:
    """Those to start with come first. A macro is listed as it is called."""
    rows = snapshot.query(_RELATIONS, {"catalog": "candidate"})
    for name, macro in all_relations().items():
        if macro.kind == "MACRO":
            columns = [
                {"name": column, "type": "", "comment": text} for column, text in macro.columns.items()
            ]
            rows.append({"name": f"{name}()", "comment": macro.description, "columns": columns})
    if snapshot.history:
        rows += snapshot.query(_RELATIONS, {"catalog": "history"})
    ranks = {name: rank for rank, name in enumerate(_BASIC)}
    rows.sort(key=lambda row: (ranks.get(row["name"], len(ranks)), row["name"]))
    return [row | {"is_basic": row["name"] in ranks} for row in rows]


def saved_queries() -> dict[str, SavedQuery]:
    texts = {
        path.stem: with_constants(path.read_text(encoding="utf-8")) for path in bundled_sql("sql/queries")
    }
    return {
        name: SavedQuery(text.partition("\n")[0].removeprefix("-- "), text) for name, text in texts.items()
    }


def listing(snapshot: Snapshot) -> Result:
    rows = [("relation", relation["name"], relation["comment"]) for relation in relations(snapshot)]
    rows += [("saved query", name, saved.description) for name, saved in saved_queries().items()]
    return Result(["kind", "name", "description"], iter(rows))
