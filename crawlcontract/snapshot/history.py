"""Shows many snapshots of one site as the relations of `history`. A current one is not copied."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

from crawlcontract.model.errors import InputError, SnapshotError
from crawlcontract.snapshot.database import quoted
from crawlcontract.snapshot.overwriting import is_duckdb, is_same_file
from crawlcontract.snapshot.reader import Snapshot

# Each with the relation of one snapshot that it is made of.
_VIEWS = {"scans": "scan", "pages": "pages", "urls": "urls", "findings": "findings", "traffic": "traffic"}
RELATIONS = *_VIEWS.values(), "page_signals"  # all that is read of an earlier snapshot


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
    dated = sorted([own, *others], key=_time_and_name)
    own.history = sorted(dated, key=lambda scan: scan is own) if is_own_last else dated
    own.execute("ATTACH ':memory:' AS history")
    for view, relation in _VIEWS.items():
        parts = (_part(relation, number, scan) for number, scan in enumerate(own.history, 1))
        own.execute(
            f"CREATE VIEW history.{view} AS {' UNION ALL '.join(parts)};"
            f"COMMENT ON VIEW history.{view} IS 'The rows of `{relation}` in each scan.'"
        )


def _part(relation: str, number: int, snapshot: Snapshot) -> str:
    name = f"{quoted(snapshot.path.name)} AS snapshot," if relation == "scan" else ""
    return f"SELECT {number} AS scan, {name} * FROM {snapshot.catalog}.main.{relation}"


def _time_and_name(snapshot: Snapshot) -> tuple[datetime, str]:
    if not isinstance(time := snapshot.scan["scanned_at"], datetime):
        raise SnapshotError(f"{snapshot.path} is damaged: it does not say when it was scanned.")
    return time, snapshot.path.name
