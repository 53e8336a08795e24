"""Opens stored snapshots for reading."""

from collections.abc import Sequence
from pathlib import Path

from crawlcontract.model import limits
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.database import Database
from crawlcontract.snapshot.history import RELATIONS, join_history
from crawlcontract.snapshot.host_answers import with_baseline
from crawlcontract.snapshot.overwriting import is_same_file
from crawlcontract.snapshot.reader import Snapshot


def open_snapshot(
    path: Path,
    baseline: Path | None = None,
    seconds: float = limits.QUERY_SECONDS,
    history: Sequence[Path] | None = None,
    is_last: bool = True,
) -> Snapshot:
    """`history` holds the other snapshots of its site. Unless it `is_last`, it is among them by its time."""
    database = Database()
    try:
        files = {"candidate": path} | ({"baseline": baseline} if baseline else {})
        # DuckDB attaches a file only once.
        earlier = {
            "baseline" if baseline and is_same_file(file, baseline) else f"earlier_{number}": file
            for number, file in enumerate(history or ())
        }
        for name, file in (earlier | files).items():
            database.attach(file, name)
        database.isolate()
        for name, file in (earlier | files).items():
            database.bring_up_to_date(file, name, None if name in files else RELATIONS)
        database.lock(seconds)
        snapshot = Snapshot(path, database)
        if history is not None:
            others = [Snapshot(file, database, name) for name, file in earlier.items()]
            join_history(snapshot, others, is_last)
        return with_baseline(snapshot, Snapshot(baseline, database, "baseline") if baseline else None)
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
