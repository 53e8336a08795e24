"""Runs one rule in the sandbox, and copies its rows to the table that all rules share."""

from collections.abc import Mapping

from crawlcontract.config.rule import Rule
from crawlcontract.model.errors import QueryError
from crawlcontract.snapshot.reader import Snapshot

REQUIRED_COLUMNS = ("url", "message")
_FINDING_COLUMNS = ("url", "key", "message", "cause", "stable_url", "about", "replacement", "safe")
_PLACE_COLUMNS = ("source", "source_file", "line", "role", "source_note", "written")
_BAD_PLACE = "`role` must be 'declared' or 'observed', and `line` a whole number."
# For each column, the condition on which a row is wrong.
_MISTAKES = {
    "url": (
        "url IS NULL OR typeof(url) NOT SIMILAR TO 'VARCHAR|ENUM.*'",
        "each row needs a `url` that is text.",
    ),
    "role": ("role::VARCHAR NOT IN ('declared', 'observed')", _BAD_PLACE),
    "line": ("line IS NOT NULL AND typeof(line) NOT LIKE '%INT%'", _BAD_PLACE),
    "safe": ("safe IS NOT NULL AND typeof(safe) <> 'BOOLEAN'", "`safe` must be true or false."),
}


def add_rule_rows(snapshot: Snapshot, rule: Rule, number: int, variables: Mapping[str, object]) -> None:
    try:
        with snapshot.staging(rule.text, variables) as cursor:
            has_rows = cursor.execute("FROM staged LIMIT 1").fetchone()
            columns = {column[0].lower(): column[0] for column in cursor.description}
            for required in REQUIRED_COLUMNS:
                if required not in columns:
                    raise QueryError(f"the query returns no `{required}` column.")
            if not has_rows:
                return
            for name, (condition, mistake) in _MISTAKES.items():
                if name in columns and cursor.execute(f"FROM staged WHERE {condition} LIMIT 1").fetchone():
                    raise QueryError(mistake)
            cursor.execute(_insertion(rule, number, columns))
    except QueryError as error:
        raise QueryError(f"The rule {rule.path} failed: {error}") from None


def _insertion(rule: Rule, number: int, columns: dict[str, str]) -> str:
    """`columns` has each name in lower case, and as the rule writes it."""
    known = [name for name in (*_FINDING_COLUMNS, *_PLACE_COLUMNS) if name in columns]
    evidence = {
        name: '"' + written.replace('"', '""') + '"' for name, written in columns.items() if name not in known
    }
    values: dict[str, object] = {"phrase" if name == "cause" else name: name for name in known}
    values |= {
        "rule": number,
        "key": "coalesce(key::VARCHAR, '')" if "key" in columns else "''",
        "evidence": f"to_json(struct_pack({', '.join(evidence.values())}))" if evidence else "NULL",
        "weight": f"try_cast({evidence.get((rule.header.order_by or '').lower(), 'NULL')} AS DOUBLE)",
        "is_place": any(name in columns for name in _PLACE_COLUMNS) or not rule.header.evidence,
    }
    selected = ", ".join(map(str, values.values()))
    return f"INSERT INTO verdict.rule_rows ({', '.join(values)}) SELECT {selected} FROM staged"
