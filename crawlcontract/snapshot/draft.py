"""Builds a snapshot beside its destination, and puts it in place only when it is whole."""

import glob
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any
lazy import fcntl

import duckdb

from crawlcontract.model import limits
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import SnapshotError
from crawlcontract.snapshot import schema
from crawlcontract.snapshot.database import Database, damage_explained, literal
from crawlcontract.snapshot.host_answers import with_baseline
from crawlcontract.snapshot.loader import Loader
from crawlcontract.snapshot.reader import Row, Snapshot
from crawlcontract.snapshot.relations import all_relations, with_constants

# 1.4 is the oldest client that must open the file. A draft is thrown away after a crash, so it needs no log.
_FILE_OPTIONS = "TYPE duckdb, STORAGE_VERSION 'v1.4.0', BLOCK_SIZE 65536, RECOVERY_MODE 'no_wal_writes'"
# These need nothing but facts.
_READY_EARLY = "work.shells", "work.sparse", "work.breakdowns", "work.responses"


class Draft:
    def __init__(self, path: Path, file: Path | None, database: Database, baseline: Path | None) -> None:
        """Without a `file`, it stays in memory, and is never published."""
        self._path, self._file, self._database = path, file, database
        self._connection = database.connection
        self._connection.execute(
            f"ATTACH {literal(file)} AS candidate ({_FILE_OPTIONS})"
            if file
            else "ATTACH ':memory:' AS candidate"
        )
        self.baseline = None
        self.external_answers: list[Row] = []  # the good ones of the baseline and of the replaced snapshot
        if baseline:
            database.attach(baseline, "baseline")
            self.baseline = Snapshot(baseline, database, "baseline")
        database.isolate()
        if baseline:
            database.bring_up_to_date(baseline, "baseline")
        self._connection.execute("USE candidate")

    def receive(self, loader: Loader) -> None:
        schema.migrate(self._connection)
        loader.connect(self._connection, "facts")

    def ask_facts(self, sql: str, parameters: dict[str, object]) -> list[tuple[Any, ...]]:
        """Runs SQL on the facts of a crawl that has not ended. It may read `_READY_EARLY` too."""
        self._connection.execute("ATTACH ':memory:' AS work")
        for name in _READY_EARLY:
            self._connection.execute(all_relations()[name].code)
        rows = self._connection.execute(with_constants(sql), parameters).fetchall()
        self._connection.execute("DETACH work")
        return rows

    def derive(self) -> Snapshot:
        """Derives the public relations, and locks the database so that rules may run."""
        schema.derive(self._connection, with_comments=self._file is not None)  # they are for other clients
        self._database.lock(limits.QUERY_SECONDS)
        return with_baseline(Snapshot(self._path, self._database), self.baseline)

    def record(self, table: str, rows: Iterable[Row]) -> None:
        """For the facts that are learnt by judging."""
        loader = Loader().connect(self._connection, "facts")
        for row in rows:
            loader.add(table, **row)
        loader.flush()

    def store_findings(self) -> None:
        self._connection.execute(bundled_query("findings", "store"))

    def seal(self) -> None:
        """Does all of publishing that can fail for lack of room."""
        if not self._file:
            return
        self._connection.execute("CHECKPOINT candidate; USE memory; DETACH candidate")
        with self._file.open("rb+") as file:
            os.fsync(file.fileno())

    def publish(self) -> None:
        if not self._file:
            return
        if self._path.exists():
            shutil.copymode(self._path, self._file)
        Path(f"{self._path}.wal").unlink(missing_ok=True)
        self._file.replace(self._path)


@contextmanager
def drafting(path: Path | None, baseline: Path | None = None) -> Iterator[Draft]:
    """Without a `path`, nothing is stored."""
    name, drafted = path or Path("in memory"), _draft_file(path) if path else nullcontext()
    with _write_errors_explained(name), drafted as file, closing(Database()) as database:
        answers = _open_replaced(path, database) if path and path.exists() else []
        draft = Draft(name, file, database, baseline)
        answers += _good_answers(database, "baseline") if baseline else []
        draft.external_answers = sorted(answers, key=lambda answer: answer["checked_at"])
        yield draft


def migrate_file(path: Path) -> tuple[int, bool]:
    """Upgrades a stored snapshot. Returns the version that it had, and whether it changed."""
    with closing(Database()) as database:
        database.attach(path, "stored")
        with _write_errors_explained(path), _draft_file(path) as file:
            draft = Draft(path, file, database, None)
            version = database.version(path, "stored")
            with damage_explained(path):
                if database.is_current("stored"):
                    return version, False
                schema.rebuild(database.connection, "stored", version)
            database.detach(path, "stored")
            draft.seal()
            draft.publish()
    return version, True


def _good_answers(database: Database, name: str) -> list[Row]:
    cursor = database.connection.execute(
        bundled_query("external", "reusable").replace("earlier.", f"{name}.")
    )
    return [
        dict(zip((column[0] for column in cursor.description), row, strict=True)) for row in cursor.fetchall()
    ]


def _open_replaced(path: Path, database: Database) -> list[Row]:
    """Refuses a file that is no snapshot, and returns the good external answers of one that is."""
    try:
        database.attach(path, "old")
        database.version(path, "old")
    except SnapshotError as error:
        cause = str(error).removesuffix(" `scan` writes one.")
        raise SnapshotError(
            f"{cause}\nIt is left as it is: remove it, or choose another --snapshot."
        ) from None
    answers = []
    with suppress(duckdb.Error):  # it is from an older release, or damaged, and is replaced either way
        answers = _good_answers(database, "old")
    database.detach(path, "old")
    return answers


@contextmanager
def _write_errors_explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SnapshotError(f"Cannot write the snapshot {path}: {error.strerror}.") from None
    except duckdb.Error as error:
        raise SnapshotError(f"Cannot write the snapshot {path}: {error}") from None


@contextmanager
def _draft_file(path: Path) -> Iterator[Path]:
    prefix = f".{path.name}.draft-"
    path.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        for leftover in path.parent.glob(glob.escape(prefix) + "*"):
            with suppress(OSError), _locked(leftover):
                shutil.rmtree(leftover)
        # It gets a draft's name only once it is locked, so that no other scan sweeps it away.
        unnamed = Path(tempfile.mkdtemp(prefix=".crawlcontract-", dir=path.parent))
        held.enter_context(_locked(unnamed))
        folder = unnamed.rename(unnamed.with_name(prefix + unnamed.name[-8:]))
        held.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder / "snapshot.duckdb"


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """A lock that dies with its process tells a running scan's draft from a killed one's."""
    if sys.platform == "win32":  # where a file in use cannot be removed anyway
        yield
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise
        except OSError:
            pass  # a file system without locks
        yield
    finally:
        os.close(descriptor)
