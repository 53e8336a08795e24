"""The files that may be sources: those that git tracks, or those of the named folders."""

import os
import stat
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from crawlcontract.config.locations import Project, repository_top
from crawlcontract.model import limits
from crawlcontract.sources.masking import PROSE_SUFFIXES
from crawlcontract.sources.source_file import SOURCE_SUFFIXES, SourceFile
from crawlcontract.sources.wording import words_of

_NO_SOURCES = {"node_modules", "vendor", "test", "tests", "__tests__", "testdata", "__snapshots__"}
_VOTES = 1_500


class Checkout:
    def __init__(self, top: Path, names: Iterable[str], build: Path | None) -> None:
        self.top, self.names = top, set(names)
        self._build = self.name_of(build) if build else None

    def name_of(self, path: Path) -> str:
        return Path(os.path.relpath(path.resolve(), self.top)).as_posix()

    def tracked(self, path: Path) -> str | None:
        name = self.name_of(path)
        return name if name in self.names else None

    def file(self, name: str) -> SourceFile | None:
        """None for what cannot be read, and for a link, which could lead to an untracked file."""
        path = self.top / name
        try:
            status = path.lstat()
            if not stat.S_ISREG(status.st_mode) or status.st_size > limits.SOURCE_BYTES:
                return None
            return SourceFile(name, path.read_bytes())
        except OSError:
            return None

    def named(self, base_name: str) -> list[SourceFile]:
        return list(filter(None, map(self.file, self._by_base_name.get(base_name, ()))))

    def holding(self, words: Iterable[str]) -> list[SourceFile]:
        """The files that have all of these words."""
        holders = sorted((self._index.get(word, []) for word in words), key=len)
        found = set(holders[0]).intersection(*holders[1:]) if holders else ()
        return sorted(file for file in found if not file.is_draft)

    def resembling(self, words: Iterable[str]) -> list[SourceFile]:
        """The few files that have the most of the rarest of these words."""
        votes, cast = Counter[SourceFile](), 0
        for holders in sorted(filter(None, map(self._index.get, sorted(set(words)))), key=len):
            votes.update(holders)
            if (cast := cast + len(holders)) > _VOTES:
                break
        most = max(votes.values(), default=0)
        return [file for file, count in votes.most_common(40) if count >= 0.6 * most and not file.is_draft]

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

    @cached_property
    def _index(self) -> dict[str, list[SourceFile]]:
        index = defaultdict(list)
        for name in self._outside_build:
            if _may_be_source(name) and (file := self.file(name)):
                for word in set(words_of(file.text)):
                    index[word].append(file)
        return index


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
        return _git(top, folder, "ls-files", "-z").split("\0")[:-1]
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("*"))
    return [name for name in names if "/." not in f"/{name}" and "node_modules/" not in name]


def _git(top: Path, folder: Path, *arguments: str) -> str:
    """Another user may own the checkout, as in a container job. Its configuration gets to run nothing."""
    command = ["git", "-c", "core.fsmonitor=false", "-c", f"safe.directory={top.as_posix()}", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode:
        raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
    return os.fsdecode(done.stdout)
