"""One in-memory DuckDB with snapshots attached, which can be locked against what a query might do."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from crawlcontract.model import limits
from crawlcontract.model.errors import SnapshotError
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.overwriting import is_duckdb
from crawlcontract.snapshot.sandbox import Sandbox
from crawlcontract.snapshot.vetting import Contents, contents

_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "allow_community_extensions": False,
    "allow_persistent_secrets": False,
    "python_enable_replacements": False,
    # By default it keeps hundreds of megabytes that a finished statement has freed.
    "allocator_flush_threshold": "8MB",
    "allocator_bulk_deallocation_flush_threshold": "8MB",
}
_UNITS = {"bytes": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40, "PiB": 2**50}


def quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def literal(path: Path) -> str:
    """Absolute, since DuckDB reads a prefix such as `md:` as the name of an extension."""
    return quoted(str(path.absolute()))


def connect(spill_to: str) -> duckdb.DuckDBPyConnection:
    """A new database in memory. With an empty `spill_to`, nothing of it reaches the disk."""
    connection = duckdb.connect(config={**_SETTINGS, "temp_directory": spill_to})
    return connection.execute("SET GLOBAL TimeZone = 'UTC'; SET enable_progress_bar = false")


def _default_memory(connection: duckdb.DuckDBPyConnection) -> int:
    [(limit,)] = connection.execute("SELECT current_setting('memory_limit')").fetchall()
    number, unit = limit.split()
    return int(float(number) * _UNITS[unit])


class Database:
    def __init__(self) -> None:
        # A locked database may still write here, so it gets a folder of its own.
        self._spill = tempfile.TemporaryDirectory(prefix="crawlcontract-")
        self.connection = connect(self._spill.name)
        # DuckDB would take four fifths of the machine or the container. Python needs room too.
        self._memory = _default_memory(self.connection) // 2
        self.connection.execute(f"SET memory_limit = '{self._memory}B'")
        self._files: list[Path] = []
        self._contents: Contents | None = None
        self.sandbox = Sandbox(self.connection, self._files)

    def attach(self, path: Path, name: str) -> None:
        """Attaches a snapshot read-only. Nothing in it is run before `isolate`."""
        try:
            is_database = is_duckdb(path)
        except OSError as error:
            raise SnapshotError(
                f"Cannot read the snapshot {path}: {error.strerror}. `scan` writes one."
            ) from None
        if not is_database:
            raise SnapshotError(f"{path} is not a crawlcontract snapshot. `scan` writes one.")
        self._files.append(path)
        self._contents = None
        with damage_explained(path):
            self.connection.execute(f"ATTACH {literal(path)} AS {name} (TYPE duckdb, READ_ONLY)")

    def detach(self, path: Path, name: str) -> None:
        self.connection.execute(f"DETACH {name}")
        self._files.remove(path)

    def isolate(self) -> None:
        self.connection.execute("SET enable_external_access = false")

    def lock(self, seconds: float) -> None:
        self.connection.execute(f"SET GLOBAL max_execution_time = {max(1, round(seconds * 1000))}")
        # A snapshot that was derived in memory is held there, beside what a query may use.
        [(held,)] = self.connection.execute("SELECT sum(memory_usage_bytes) FROM duckdb_memory()").fetchall()
        self.connection.execute(f"SET memory_limit = '{min(self._memory, held + limits.QUERY_BYTES)}B'")
        self.connection.execute(f"SET max_temp_directory_size = '{limits.SPILLED_BYTES}B'")
        self.connection.execute("SET lock_configuration = true")

    def version(self, path: Path, name: str) -> int:
        """The schema version of an attached file, which must be a snapshot that this release can read."""
        with damage_explained(path):
            if foreign := self._listed().foreign_code.get(name):
                raise SnapshotError(f"{path} holds {foreign}, that crawlcontract did not write.")
            if (name, "facts.version") not in self._listed().tables:
                raise SnapshotError(f"{path} is a DuckDB file, but not a crawlcontract snapshot.")
            [(version,)] = self.connection.execute(
                f"SELECT max(schema_version) FROM {name}.facts.version"
            ).fetchall()
        if not isinstance(version, int) or version < 1:
            raise SnapshotError(f"{path} is damaged: it has no schema version. Scan again.")
        if version > schema.current_version():
            raise SnapshotError(
                f"{path} has schema version {version}, from a newer crawlcontract; this one reads up to "
                f"{schema.current_version()}. Upgrade crawlcontract."
            )
        return version

    def bring_up_to_date(self, path: Path, name: str, only: Iterable[str] | None = None) -> None:
        """Where today's SQL differs from the snapshot's, swaps in a copy in memory. The file stays.

        `only` names the relations that the copy must keep.
        """
        version, run = self.version(path, name), self.connection.execute
        with damage_explained(path):
            if self.is_current(name):
                return
            run(f"ALTER DATABASE {name} SET ALIAS TO stored; ATTACH ':memory:' AS {name}; USE {name}")
            schema.rebuild(self.connection, "stored", version)
            run("USE memory; DETACH stored")
            if only is not None:
                run("ATTACH ':memory:' AS kept")
                for relation in only:
                    run(f"CREATE TABLE kept.{relation} AS FROM {name}.{relation}")
                run(f"DETACH {name}; ALTER DATABASE kept SET ALIAS TO {name}")

    def is_current(self, name: str) -> bool:
        if (name, "derived.stamp") not in self._listed().tables:
            return False
        stamps = self.connection.execute(f"SELECT stamp FROM {name}.derived.stamp").fetchall()
        return stamps == [(schema.current_stamp(),)]

    def _listed(self) -> Contents:
        """DuckDB lists all catalogs to list one, so a long history asks only once."""
        self._contents = self._contents or contents(self.connection)
        return self._contents

    def close(self) -> None:
        self.connection.close()
        self._spill.cleanup()


@contextmanager
def damage_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, UnicodeDecodeError) as error:
        cause = str(error).partition("\n")[0]
        raise SnapshotError(f"Cannot read the snapshot {path}, which may be damaged: {cause}") from None
