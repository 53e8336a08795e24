"""Finds the mistakes in a team's own rules before any crawling starts."""

import logging
from collections.abc import Iterable
from difflib import get_close_matches

import sqlglot
from sqlglot import exp

from crawlcontract.config.policy import VARIABLES
from crawlcontract.config.rule import Rule
from crawlcontract.judge.rule_rows import REQUIRED_COLUMNS
from crawlcontract.model.errors import QueryError, nearest
from crawlcontract.snapshot.opening import empty_snapshot
from crawlcontract.snapshot.reader import Snapshot
from crawlcontract.snapshot.relations import all_relations

_GENERATORS = {"range", "generate_series", "unnest", "json_each", "json_tree", "repeat"}
_MACROS = {name for name, relation in all_relations().items() if relation.kind == "MACRO"}
_PRIVATE = ("facts", "derived", "work")
# Where a private table's name is not that of the public relation which shows it.
_PUBLIC_FOR = {
    "documents": "pages",
    "responses": "urls",
    "links": "edges",
    "sources": "pages",
    "external": "external_links",
}
_CATALOGS = ("baseline", "candidate")


def lint(rules: Iterable[Rule]) -> None:
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    with empty_snapshot() as empty:
        columns: dict[str, list[str]] = {}
        for row in empty.query(
            "SELECT table_name, column_name FROM duckdb_columns() "
            "WHERE database_name = 'candidate' AND schema_name = 'main'"
        ):
            columns.setdefault(row["table_name"], []).append(row["column_name"])
        for rule in rules:
            _lint(rule, empty, columns)


def _lint(rule: Rule, empty: Snapshot, columns: dict[str, list[str]]) -> None:
    tree = _parse(rule)
    if tree:
        _check_relations(rule, tree, columns)
        _check_parameters(rule, tree)
    try:
        with empty.stream(rule.text, variables=rule.header.params) as result:
            returned = [name.lower() for name in result.columns]
    except QueryError as error:
        # DuckDB decides what is wrong; the parse tree says where.
        mistake = tree and _unknown_column(rule, tree, columns, str(error))
        raise QueryError(f"{mistake}\n{error}" if mistake else f"{rule.path}: {error}") from None
    for required in REQUIRED_COLUMNS:
        if required not in returned:
            line = _line(tree.selects[0]) if tree and tree.selects else ""
            raise QueryError(f"{rule.path}{line}: the query must return a column named `{required}`.")


def _parse(rule: Rule) -> exp.Query | None:
    """None where sqlglot does not know the syntax, of which DuckDB is the judge."""
    try:
        parsed = sqlglot.parse(rule.text, read="duckdb")
    except sqlglot.errors.SqlglotError, RecursionError:
        return None
    statements = [one for one in parsed if one and not isinstance(one, exp.Semicolon)]
    first = statements[0] if len(statements) == 1 else None
    if isinstance(first, exp.Pivot):
        first = exp.select("*").from_(exp.Subquery(this=first))
    if not isinstance(first, exp.Query) or first.find(exp.Insert, exp.Update, exp.Delete, exp.Merge):
        line = _line(statements[-1]) if statements else ""
        raise QueryError(f"{rule.path}{line}: a rule is one SELECT, and nothing else.")
    return first


def _line(node: exp.Expr) -> str:
    return next((f":{inner.meta['line']}" for inner in node.walk() if "line" in inner.meta), "")


def _check_relations(rule: Rule, tree: exp.Query, columns: dict[str, list[str]]) -> None:
    own = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
    for table in tree.find_all(exp.Table):
        where, name = f"{rule.path}{_line(table)}", table.name.lower()
        qualifier = (table.catalog or table.db).lower()
        if qualifier == "baseline" and rule.header.kind != "diff":
            raise QueryError(f'{where}: only a rule with kind = "diff" can read `baseline`.')
        if {table.db.lower(), table.catalog.lower()} & set(_PRIVATE):
            public = _PUBLIC_FOR.get(name) or next(iter(get_close_matches(name, columns)), "urls")
            raise QueryError(
                f"{where}: `{table.db}.{table.name}` is private, and changes between releases. "
                f"Read `{public}`."
            )
        if isinstance(table.this, exp.Func):
            function = table.this.sql("duckdb").partition("(")[0].lower()
            if function not in _GENERATORS | _MACROS:
                raise QueryError(
                    f"{where}: a rule reads the snapshot's relations, and cannot call `{function}`."
                )
        elif qualifier in ("", "main", *_CATALOGS) and name not in own and name not in columns:
            raise QueryError(f"{where}: there is no relation `{table.name}`. {nearest(name, columns)}")


def _check_parameters(rule: Rule, tree: exp.Query) -> None:
    """DuckDB reads an unknown variable as NULL, so the rule would find nothing."""
    known = {name.lower() for name in (*rule.header.params, *VARIABLES)}
    calls = (call for call in tree.find_all(exp.Anonymous) if call.name.lower() == "getvariable")
    for argument in (argument for call in calls for argument in call.expressions):
        if argument.is_string and argument.name.lower() not in known:
            raise QueryError(
                f"{rule.path}{_line(argument)}: there is no parameter `{argument.name}` under [params]. "
                f"{nearest(argument.name, rule.header.params)}"
            )


def _unknown_column(rule: Rule, tree: exp.Query, columns: dict[str, list[str]], complaint: str) -> str | None:
    in_reach = [name for table in tree.find_all(exp.Table) for name in columns.get(table.name.lower(), ())]
    for column in tree.find_all(exp.Column):
        if column.name.lower() not in in_reach and f'"{column.name}"' in complaint.partition("\n")[0]:
            place = f"{rule.path}{_line(column)}"
            return f"{place}: there is no column `{column.name}`. {nearest(column.name, in_reach)}"
    return None
