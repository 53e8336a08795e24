"""The macros that most diff rules call are called once for a comparison, and kept as tables in memory."""

import hashlib

from crawlcontract.config.policy import Policy
from crawlcontract.snapshot.reader import Snapshot

SHARED_CALLS = ("candidate.fates()", "candidate.lost_signals()")


def with_shared_calls(own_sql: str, snapshot: Snapshot, policy: Policy) -> str:
    """The query with a table in place of each such call. As it is written, it runs in any client."""
    variables = policy.variables()
    for call in (call for call in SHARED_CALLS if call in own_sql):
        table = "shared_" + hashlib.sha256(f"{call}{variables}".encode()).hexdigest()[:16]
        if not snapshot.query(
            "FROM duckdb_tables() WHERE database_name = 'memory' AND table_name = ?", [table]
        ):
            snapshot.execute(f"CREATE TABLE memory.main.{table} AS FROM {call}", **variables)
        own_sql = own_sql.replace(call, f"memory.main.{table}")
    return own_sql
