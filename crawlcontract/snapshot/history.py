"""Shows many snapshots of one site as the relations of `history`. A current one is not copied."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from crawlcontract.model.errors import InputError, SnapshotError
from crawlcontract.snapshot.database import quoted
from crawlcontract.snapshot.overwriting import is_duckdb, is_same_file
from crawlcontract.snapshot.reader import Snapshot

# Each with the relation of one snapshot that it is made of.
RELATIONS = {"scans": "scan"} | {
    name: name for name in ("pages", "urls", "findings", "page_signals", "traffic")
}


class _Scan(NamedTuple):
    time: datetime
    name: str
    catalog: str


def history_of(snapshot: Path, folder: Path | None) -> list[Path] | None:
    """The other snapshots in the folder of --history."""
    if folder is None:
        return None
    if not folder.is_dir():
        raise InputError(f"--history {folder} is not a folder.")
    return [file for file in snapshots_in([folder]) if not is_same_file(file, snapshot)]


def snapshots_in(paths: Iterable[Path]) -> list[Path]:
    """Each snapshot that is named or lies in a named folder, once."""
    found: dict[Path, Path] = {}
    for path in paths:
        try:
            files = sorted(filter(_is_snapshot, path.iterdir())) if path.is_dir() else [path]
        except OSError as error:
            raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _is_snapshot(path: Path) -> bool:
    """A damaged one counts by its name, so that it is refused and not passed over."""
    return path.is_file() and not path.name.startswith(".") and (path.suffix == ".duckdb" or is_duckdb(path))


def join_history(own: Snapshot, others: list[Snapshot], is_own_last: bool) -> None:
    for other in others:
        if other.scan["site"] != own.scan["site"]:
            raise SnapshotError(
                f"{other.path} is a snapshot of {other.scan['site']}, and {own.path} of {own.scan['site']}. "
                "A history is of one site: move the other away."
            )
    scans = sorted(map(_scan_of, others if is_own_last else [own, *others]))
    scans += [_scan_of(own)] if is_own_last else []
    statements = ["ATTACH ':memory:' AS history"]
    for name, relation in RELATIONS.items():
        parts = (
            f"SELECT {number} AS scan, {f'{quoted(scan.name)} AS snapshot,' if name == 'scans' else ''} * "
            f"FROM {scan.catalog}.main.{relation}"
            for number, scan in enumerate(scans, 1)
        )
        statements.append(f"CREATE VIEW history.{name} AS {' UNION ALL '.join(parts)}")
        statements.append(f"COMMENT ON VIEW history.{name} IS 'The rows of `{relation}` in each scan.'")
    own.execute(";".join(statements))
    own.has_history = True


def _scan_of(snapshot: Snapshot) -> _Scan:
    if not isinstance(time := snapshot.scan["scanned_at"], datetime):
        raise SnapshotError(f"{snapshot.path} is damaged: it does not say when it was scanned.")
    return _Scan(time, snapshot.path.name, snapshot.catalog)
