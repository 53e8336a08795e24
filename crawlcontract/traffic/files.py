"""What each --traffic names: an export, a log, or a folder of those."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from crawlcontract.config.tables import first_bytes
from crawlcontract.model.errors import InputError
from crawlcontract.traffic.exports import Export, read_export
from crawlcontract.traffic.logs import LogFormat, log_format

_LOGS = "A log must be in the combined, Caddy, CloudFront or Cloudflare format, and plain or gzipped."


@dataclass
class TrafficSource:
    path: Path
    exports: list[Export] = field(default_factory=list)
    logs: dict[LogFormat, list[Path]] = field(default_factory=lambda: defaultdict(list))
    other_files: dict[Path, InputError] = field(default_factory=dict)  # such as error.log


def read_sources(paths: Iterable[Path]) -> list[TrafficSource]:
    """A file counts once, however often it is named. Of a log, only the start is read yet."""
    sources, seen = [], set[Path]()
    for path in paths:
        files = {file.resolve(): file for file in _files(path) if file.resolve() not in seen}
        seen.update(files)
        if files:
            sources.append(_read(path, files.values()))
    return sources


def _read(path: Path, files: Iterable[Path]) -> TrafficSource:
    source = TrafficSource(path)
    for file in files:
        if format := log_format(file):
            source.logs[format].append(file)
            continue
        try:
            source.exports.append(read_export(file))
        except InputError as error:
            source.other_files[file] = error
    if not (source.exports or source.logs):
        raise InputError(f"{next(iter(source.other_files.values()))} {_LOGS}")
    return source


def _files(path: Path) -> list[Path]:
    if path.is_dir():
        shown = (one for one in path.rglob("*") if "/." not in f"/{one.relative_to(path).as_posix()}")
        files = sorted(filter(Path.is_file, shown))
    elif path.exists() and not path.is_file():
        raise InputError(f"--traffic {path} is a pipe or a device. Name a file, which may be gzipped.")
    else:
        files = [path]
    # A log that was just rotated is empty.
    if filled := [file for file in files if first_bytes(file, 1)]:
        return filled
    raise InputError(f"--traffic {path} is empty.")
