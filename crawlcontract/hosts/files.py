"""An index of a build directory. Only what it lists can be read, so no URL leads out of the directory."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote_to_bytes

from crawlcontract.model import urls
from crawlcontract.model.errors import ScanError

_HOPS_THROUGH_SYMLINKS = 40
_SITEMAP_FILE = re.compile(r"(^|/)sitemap[^/]*\.xml(\.gz)?$")


def url_path(file: str) -> str:
    return urls.encode_path(os.fsencode(file))


def file_path(path: str) -> str:
    return os.fsdecode(unquote_to_bytes(path)) if "%" in path else path


def shown(file: str) -> str:
    """A file name as valid Unicode, which not every name is."""
    return file if file.isascii() else os.fsencode(file).decode(errors="replace")


def is_html_file(file: str) -> bool:
    return file.lower().endswith((".html", ".htm", ".xhtml"))


class Files:
    """Names are relative, with forward slashes, and match in their exact letter case on every system."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            problem = "is not a directory" if root.exists() else "does not exist"
            name = urls.without_credentials(str(root))
            raise ScanError(
                f"{name} {problem}. Give the folder that your build writes, or a URL with its http://."
            )
        self.root = root
        self._files: set[str] = set()
        self._folders: dict[str, str] = {}  # by real path
        self._aliases: dict[str, str] = {}  # a symlink to a folder that is listed under another name
        self._walk()
        self._folder_names = set(self._folders.values())
        self._mounts: dict[str, Path] = {}  # the innermost first
        self._index()

    def mount(self, folder: str, other: Files) -> None:
        """Puts another build in that folder, whose name ends in a slash. It hides what was there."""

        def merged(ours: Iterable[str], theirs: Iterable[str]) -> set[str]:
            return {name for name in ours if not name.startswith(folder)} | {folder + name for name in theirs}

        above = (folder[: slash.end()] for slash in re.finditer("/", folder))
        self._files = merged(self._files, other._files)
        self._folder_names = merged(self._folder_names, other._folder_names).union(above)
        self._aliases = {name: real for name, real in self._aliases.items() if not name.startswith(folder)}
        self._aliases |= {folder + name: folder + real for name, real in other._aliases.items()}
        self._mounts = {folder: other.root} | self._mounts
        self._index()

    def is_mounted(self, file: str) -> bool:
        return file.startswith(tuple(self._mounts))

    def _index(self) -> None:
        self.html = sorted(filter(is_html_file, self._files), key=lambda file: file.rpartition("/"))
        self.sitemaps = sorted(
            file for file in self._files if "sitemap" in file and _SITEMAP_FILE.search(file)
        )

    def _walk(self) -> None:
        top = self.root.resolve()
        folders, linked = [("", str(top))], deque[tuple[str, str]]()
        while folders or linked:
            folder, real = folders.pop() if folders else linked.popleft()
            if real in self._folders:
                self._aliases[folder] = self._folders[real]
                continue
            self._folders[real] = folder
            try:
                entries = sorted(os.scandir(real), key=lambda entry: entry.name)
            except OSError as error:
                raise ScanError(f"Cannot list {self.root / folder}: {error.strerror}.") from None
            for entry in entries:
                if entry.is_symlink():
                    target = Path(os.path.realpath(entry))
                    if os.path.isfile(target):  # noqa: PTH113 - Path raises where this answers no
                        self._files.add(folder + entry.name)
                    elif os.path.isdir(target) and target not in top.parents:  # noqa: PTH112
                        linked.append((f"{folder}{entry.name}/", str(target)))
                elif entry.is_file():
                    self._files.add(folder + entry.name)
                elif entry.is_dir() and entry.name != ".git":
                    folders.append((f"{folder}{entry.name}/", entry.path))

    def sitemap_urls(self, base: str) -> list[str]:
        return [base + url_path(file) for file in self.sitemaps]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __contains__(self, file: str) -> bool:
        return file in self._files or (bool(self._aliases) and self.listed_as(file)[0] in self._files)

    def has_folder(self, folder: str) -> bool:
        return self.listed_as(folder)[0] in self._folder_names

    def listed_as(self, name: str) -> tuple[str, int]:
        """The name under which a file or folder is listed, and how many symlinks lead there."""
        if not self._aliases:
            return name, 0
        *folders, last = name.split("/")
        listed, hops = "", 0
        for folder in folders:
            listed += folder + "/"
            if listed in self._aliases and hops < _HOPS_THROUGH_SYMLINKS:
                listed, hops = self._aliases[listed], hops + 1
        return listed + last, hops

    def path(self, file: str) -> str:
        name = self.listed_as(file)[0]
        for folder, root in self._mounts.items():
            if name.startswith(folder):
                return f"{root}/{name.removeprefix(folder)}"
        return f"{self.root}/{name}"
