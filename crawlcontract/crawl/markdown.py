"""Reads a repository's Markdown files, and answers their links to its other files as GitHub would."""

import os
import re
import stat
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property

from crawlcontract.crawl.frontier import Visit
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.hosts.files import shown
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import FileBody, Response
from crawlcontract.model.records import Summary
from crawlcontract.model.repository import (
    Repository,
    is_github_page,
    is_markdown,
    is_shown_as_markdown,
    name_of,
    url_of,
)
from crawlcontract.read.content import digest
from crawlcontract.read.reader import Job, Reader, Reading, Unreadable
from crawlcontract.read.workers import Readings, Workers

Follow = Callable[[Hashable, Response, Reading, Visit], None]
_BATCH_FILES = 64
_README = re.compile(r"(?:^|/)readme(?:\.\w+)?$", re.I)
_GENERATOR = re.compile(  # the configuration of one
    r"(?<![^/])(?:(?:mkdocs|_config|_quarto|hugo|book|zensical)\.(?:ya?ml|toml)|config/_default/.*|conf\.py"
    r"|(?:docusaurus|astro|eleventy)\.config\.\w+|\.eleventy\.js|\.v(?:ite|ue)press/config.*|docfx\.json)$"
)
_NO_README = "/"  # names the document of a folder that has none, and so has no anchors
_README_FOLDERS = ".github/", "", "docs/"  # where GitHub looks for that of the whole repository


class MarkdownFiles:
    def __init__(self, repository: Repository, reader: Reader, workers: Workers, recorder: Recorder) -> None:
        """The workers start on the chosen files at once."""
        self._repository, self._reader, self._workers, self._recorder = repository, reader, workers, recorder
        self._chosen = [name for name in repository.chosen if not reader.site.excludes(url_of(name))]
        self._readings = self._read(self._chosen)

    @property
    def scope(self) -> list[str]:
        """Tells the scan of a few named files from any other."""
        names = os.fsencode("\0".join(self._repository.chosen))
        return [f"files:{digest(names)[:8]}"] if self._repository.is_named else []

    def record(self, follow: Follow) -> None:
        """`follow` records a document, and asks for its URLs on the site."""
        recorder, checked = self._recorder, set[str]()
        for name, reading in self._readings:
            follow(url_of(name), Response(url_of(name)), reading, Visit(depth=0))
            recorder.add("markdown_files", url_id=recorder.ids[url_of(name)])
            checked.add(name)
        for name in set(self._chosen) - checked:
            if not os.path.lexists(self._path(name)):
                recorder.add("gaps", subject=shown(name), reason="a Markdown file that is not checked out")
        ids = recorder.ids
        targets = [url for url, scope in zip(ids.urls, ids.scopes, strict=True) if scope == "repository"]
        shows = {url: self._markdown_at(name_of(url)) for url in targets}
        for name, reading in self._read(sorted(set(filter(None, shows.values())) - {*checked, _NO_README})):
            anchors_only = {table: rows for table, rows in reading.tables.items() if table != "links"}
            recorder.document(url_of(name), url_of(name), reading._replace(targets=[], tables=anchors_only))
        recorder.summary(url_of(_NO_README), Summary("markdown", body_hash=""))
        statuses = {self._answer(url, shown_there) for url, shown_there in shows.items()}
        for name in sorted(self._repository.names):
            if generator := _GENERATOR.search(name):
                recorder.add("generators", file=shown(name), folder=url_of(name[: generator.start()]))
        if 404 in statuses:  # one of them may be what was meant
            for name in sorted({*self._repository.names, *self._folders}):
                recorder.add("repository_paths", url=url_of(name))

    def _answer(self, url: str, markdown: str | None) -> int | None:
        name, repository = name_of(url), self._repository
        if name in repository.names:
            response = Response(url, 200, file=shown(name))
        elif name in self._folders or name in repository.submodules:
            response = Response(url, 200)
        elif reason := self._reason_to_leave(name):
            self._recorder.state(self._recorder.ids.number(url), reason)
            return None
        else:
            response = Response(url, 404, error=self._absence_of(name))
        self._recorder.response(response, markdown and url_of(markdown))
        return response.status

    def _reason_to_leave(self, name: str) -> str | None:
        if any(name.startswith(f"{submodule}/") for submodule in self._repository.submodules):
            return "submodule"
        return "github_page" if is_github_page(name, self._top_level) else None

    def _absence_of(self, name: str) -> str:
        if name.partition("/")[0] == "..":
            return "is outside the repository"
        # The disk of macOS or Windows also finds a tracked file in another letter case.
        is_untracked = os.path.lexists(self._path(name)) and name.lower() not in self._in_lower_case
        return "git does not track it" if is_untracked else "is not in the repository"

    def _markdown_at(self, name: str) -> str | None:
        """The file that GitHub shows there. For a folder, that is its README."""
        if name in self._repository.names:
            return name if is_shown_as_markdown(name) else None
        if name not in self._folders:
            return None
        readmes = map(self._readmes.get, [f"{name}/"] if name else _README_FOLDERS)
        readme = next(filter(None, readmes), None)
        return self._markdown_at(readme) if readme else _NO_README

    def _read(self, names: list[str]) -> Iterator[tuple[str, Reading]]:
        sizes = {name: size for name in names if (size := _size_of(self._path(name))) is not None}
        names, batches = list(sizes), list[Readings]()
        for start in range(0, len(names), _BATCH_FILES):
            batch = names[start : start + _BATCH_FILES]
            jobs = [Job(FileBody(self._path(name)), url_of(name), format="markdown") for name in batch]
            batches.append(self._workers.submit(self._reader, jobs, sum(map(sizes.__getitem__, batch))))
        return _readable(names, batches)

    def _path(self, name: str) -> str:
        return f"{self._repository.top}/{name}"

    @cached_property
    def _folders(self) -> set[str]:
        folders = {""}
        for name in (*self._repository.names, *self._repository.submodules):
            while (name := name.rpartition("/")[0]) not in folders:
                folders.add(name)
        return folders

    @cached_property
    def _top_level(self) -> set[str]:
        return {name.partition("/")[0] for name in self._repository.names}

    @cached_property
    def _in_lower_case(self) -> set[str]:
        return set(map(str.lower, (*self._repository.names, *self._folders)))

    @cached_property
    def _readmes(self) -> dict[str, str]:
        """By their folders, which end in a slash. One in Markdown wins over one in another format."""
        found = filter(_README.search, self._repository.names)
        ranked = sorted(found, key=lambda name: (is_markdown(name), name))
        return {name[: name.rfind("/") + 1]: name for name in ranked}


def _size_of(path: str) -> int | None:
    """None for a symbolic link, which could lead anywhere, and for what a sparse checkout lacks."""
    try:
        status = os.lstat(path)
    except FileNotFoundError:
        return None
    except OSError:
        return 0  # the reader says what is wrong
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _readable(names: list[str], batches: list[Readings]) -> Iterator[tuple[str, Reading]]:
    readings = (reading for batch in batches for reading in batch())
    for name, reading in zip(names, readings, strict=True):
        if isinstance(reading, Unreadable):
            raise ScanError(
                f"{shown(name)} {reading.reason}. To leave it out, pass --exclude '{url_of(name)}'."
            )
        yield name, reading
