"""What each --traffic names: an export, a log, or a folder of those."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.tables import first_bytes
from crawlcontract.model.errors import InputError
from crawlcontract.traffic.exports import Export, read_export
from crawlcontract.traffic.logs import LogFormat, log_format


class TrafficSource(NamedTuple):
    path: Path
    exports: list[Export]
    logs: dict[LogFormat, list[Path]]


def read_sources(paths: Iterable[Path]) -> list[TrafficSource]:
    """A file counts once, however often it is named. Of a log, only the start is read yet."""
    sources, seen = [], set()
    for path in paths:
        source = TrafficSource(path, [], defaultdict(list))
        for file in _files(path):
            if file.resolve() in seen:
                continue
            seen.add(file.resolve())
            if format := log_format(file):
                source.logs[format].append(file)
            else:
                source.exports.append(read_export(file))
        if source.exports or source.logs:
            sources.append(source)
    return sources


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        files = [one for one in sorted(path.rglob("[!.]*")) if one.is_file()]
    elif path.exists() and not path.is_file():
        raise InputError(f"--traffic {path} is a pipe or a device. Name a file, which may be gzipped.")
    else:
        files = [path]
    # A log that was just rotated is empty.
    if filled := [file for file in files if first_bytes(file, 1)]:
        return filled
    raise InputError(f"--traffic {path} is empty.")
