"""The files that may be sources: those that git tracks, or those of the named folders."""

import os
import stat
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

from crawlcontract.config.locations import Project, repository_top
from crawlcontract.model import limits
from crawlcontract.model.decoding import decoded
from crawlcontract.sources.git import Git
from crawlcontract.sources.masking import PROSE_SUFFIXES
from crawlcontract.sources.source_file import SOURCE_SUFFIXES, SourceFile

_NO_SOURCES = {"node_modules", "vendor", "test", "tests", "__tests__", "testdata", "__snapshots__"}


class Checkout:
    def __init__(self, top: Path, names: Iterable[str], build: Path | None) -> None:
        self.top, self.names = top, set(names)
        self._build = self.name_of(build) if build else None
        self.file = cache(self.read)

    def name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), self.top)).as_posix()

    def body(self, name: str) -> bytes | None:
        """None for what cannot be read, and for a link, which could lead to an untracked file."""
        path = f"{self.top}/{name}"  # pathlib would take as long as the reading
        try:
            status = os.lstat(path)
            if not stat.S_ISREG(status.st_mode) or status.st_size > limits.SOURCE_BYTES:
                return None
            with open(path, "rb", buffering=0) as file:  # noqa: PTH123
                return file.read()
        except OSError:
            return None

    def read(self, name: str) -> SourceFile | None:
        """Unlike `file`, it does not keep it."""
        body = self.body(name)
        return None if body is None else SourceFile(name, decoded(body))

    def named(self, base_name: str) -> list[str]:
        return self._by_base_name.get(base_name, [])

    @cached_property
    def sources(self) -> list[str]:
        return list(filter(_may_be_source, self._outside_build))

    @cached_property
    def _outside_build(self) -> list[str]:
        if self._build == ".":
            return []
        return sorted(name for name in self.names if not name.startswith(f"{self._build}/"))

    @cached_property
    def _by_base_name(self) -> dict[str, list[str]]:
        names = defaultdict(list)
        for name in self._outside_build:
            names[name.rpartition("/")[2]].append(name)
        return names


def _may_be_source(name: str) -> bool:
    is_test = not _NO_SOURCES.isdisjoint(name.split("/"))
    return name.lower().endswith(PROSE_SUFFIXES if is_test else SOURCE_SUFFIXES)


def open_checkout(project: Project, folders: Sequence[Path], build: Path | None) -> Checkout | None:
    """None where nothing says which files are sources."""
    if not folders and not project.repository:
        return None
    root = project.root
    names: list[str] = []
    for folder in folders or [root]:
        prefix = os.path.relpath(folder.resolve(), root).replace(os.sep, "/") + "/"
        names += [(prefix + name).removeprefix("./") for name in _files_in(folder)]
    return Checkout(root, names, build)


def _files_in(folder: Path) -> list[str]:
    """Those that git tracks, or all that are not hidden if the folder is in no repository."""
    if top := repository_top(folder):
        return Git(top).names("-C", str(folder.resolve()), "ls-files", "--recurse-submodules", "-z")
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return [name for name in names if "/." not in f"/{name}" and "node_modules/" not in name]
