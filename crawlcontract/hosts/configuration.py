"""Finds a host's configuration: in the build, in the folders above it, or in the working directory."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from crawlcontract.config.locations import Project, repository_top
from crawlcontract.hosts.files import Files, shown
from crawlcontract.model.decoding import decoded
from crawlcontract.model.errors import ScanError


class HostFile(NamedTuple):
    name: str  # as places show it: from the top of the build if it is there, and otherwise of the project
    path: Path
    text: str
    is_in_build: bool


class HostConfiguration:
    def __init__(self, files: Files, project: Project) -> None:
        self._files, self._build, self._project = files, files.root.resolve(), project
        here = project.working_directory
        self.folders = list(dict.fromkeys([*_folders_above(self._build, here), here]))
        self.used: list[HostFile] = []
        self.gaps: list[tuple[str, str]] = []

    def build_text(self, name: str) -> str:
        """For a file that the host reads only in the build. It is empty if there is none."""
        if name not in self._files:
            return ""
        self.used.append(_read(name, self._files.root / name, is_in_build=True))
        return self.used[-1].text

    def find(self, names: Sequence[str], publishes: Callable[[HostFile], str | None]) -> HostFile | None:
        """The nearest such file that is meant for this build. `publishes` gives the folder that one names."""
        if name := next((name for name in names if name in self._files), None):
            self.build_text(name)
            return self.used[-1]
        for path in (folder / name for folder in self.folders for name in names):
            if not path.is_file():
                continue
            file = _read(shown(self._project.name_of(path) or path.name), path, is_in_build=False)
            published = publishes(file)
            if published is None or self._is_in(published, path.parent):
                self.used.append(file)
                return file
            self.gaps.append((file.name, f"it publishes `{published}` and not this build, so it is not used"))
        return None

    def note_absence(self, *names: str) -> None:
        """For a host that usually has one of these files."""
        if not any(file.path.name in names for file in self.used):
            where = "in the build, the folders above it or the working directory"
            self.gaps.append((names[0], f"none for this build was found {where}, so defaults apply"))

    def _is_in(self, published: str, home: Path) -> bool:
        """In a monorepo, the host's own settings may have the path start further up than the file."""
        starts = (home, *(folder for folder in self.folders if folder in home.parents))
        return any(self._build.is_relative_to((start / published.lstrip("/")).resolve()) for start in starts)


def _folders_above(build: Path, here: Path) -> list[Path]:
    """Up to the repository's top. Without one, up to the working directory, or else only the next."""
    if build == here and build == repository_top(build):
        return []
    top = repository_top(build.parent) or (here if here in build.parents else build.parent)
    return [folder for folder in build.parents if folder.is_relative_to(top)]


def _read(name: str, path: Path, is_in_build: bool) -> HostFile:
    try:
        return HostFile(name, path, decoded(path.read_bytes()), is_in_build)
    except OSError as error:
        raise ScanError(f"Cannot read {path}: {error.strerror}.") from None
