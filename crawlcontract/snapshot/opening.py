"""Opens stored snapshots for reading."""

from pathlib import Path

from crawlcontract.model import limits
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.database import Database
from crawlcontract.snapshot.host_answers import with_baseline
from crawlcontract.snapshot.reader import Snapshot


def open_snapshot(
    path: Path, baseline: Path | None = None, seconds: float = limits.QUERY_SECONDS
) -> Snapshot:
    database = Database()
    try:
        files = {"candidate": path} | ({"baseline": baseline} if baseline else {})
        for name, file in files.items():
            database.attach(file, name)
        database.isolate()
        for name, file in files.items():
            database.bring_up_to_date(file, name)
        database.lock(seconds)
        return with_baseline(
            Snapshot(path, database), Snapshot(baseline, database, "baseline") if baseline else None
        )
    except BaseException:
        database.close()
        raise


def empty_snapshot() -> Snapshot:
    """A candidate and a baseline with every relation and no site, against which a query can be bound."""
    database = Database()
    database.isolate()
    database.connection.execute(
        "ATTACH ':memory:' AS candidate; ATTACH ':memory:' AS baseline; USE candidate"
    )
    schema.migrate(database.connection)
    schema.derive(database.connection)
    database.connection.execute("COPY FROM DATABASE candidate TO baseline")
    database.lock(limits.QUERY_SECONDS)
    return Snapshot(Path("an empty snapshot"), database)
