"""Which derived relations a piece of SQL reads."""

import re

import sqlglot
from sqlglot import exp

from crawlcontract.snapshot.relations import all_relations


def relations_read(sql):
    # sqlglot knows neither this form of recursion nor table macros, whose tables are named in strings.
    sql = re.sub(r"USING KEY \(\w+\)|^CREATE MACRO .*?\) AS( TABLE)?", "", sql)
    sql = re.sub(r"query_table\((?:coalesce\(.*?, )?\w+ \|\| '\.([\w.]+)'\)(?:\)$)?", r"\1", sql)
    tree = sqlglot.parse_one(sql, read="duckdb")
    query = tree.expression if isinstance(tree, exp.Create) else tree
    own = {cte.alias for cte in query.find_all(exp.CTE)}
    names = set(
        re.findall(
            r"\b(fates|host_answers|find_url|old_urls|successors|lost_signals|blind_spots|derived\.\w+)\(",
            sql,
        )
    )
    for table in query.find_all(exp.Table):
        if table.db in ("derived", "work", "facts"):
            names.add(f"{table.db}.{table.name}")
        elif table.db or table.name not in own:
            names.add(table.name)
    return sorted(names & all_relations().keys())
