"""Records a repository's Markdown files, and what their links to its other files lead to."""

import os
import re
import stat
from collections.abc import Callable, Hashable, Iterator

from crawlcontract.crawl.frontier import Visit
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.fetch.github_tree import GitHubTree
from crawlcontract.hosts.files import shown
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import FileBody, Response
from crawlcontract.model.records import Summary
from crawlcontract.model.repository import Repository, name_of, url_of
from crawlcontract.read.content import digest
from crawlcontract.read.reader import Job, Reader, Reading, Unreadable
from crawlcontract.read.workers import Readings, Workers

Follow = Callable[[Hashable, Response, Reading, Visit], None]
_BATCH_FILES = 64
_BARE_FOLDER = "a folder without a README"  # the key of a document that has no anchors
_GENERATOR = re.compile(  # the configuration of one
    r"(?<![^/])(?:(?:mkdocs|_config|_quarto|hugo|book|zensical)\.(?:ya?ml|toml)|config/_default/.*|conf\.py"
    r"|(?:docusaurus|astro|eleventy)\.config\.\w+|\.eleventy\.js|\.v(?:ite|ue)press/config.*|docfx\.json)$"
)


class MarkdownFiles:
    def __init__(self, repository: Repository, reader: Reader, workers: Workers, recorder: Recorder) -> None:
        """The workers start on the chosen files at once."""
        self._repository, self._reader, self._workers, self._recorder = repository, reader, workers, recorder
        self._tree = GitHubTree(repository)
        chosen = [name for name in repository.chosen if not reader.site.excludes(url_of(name))]
        self._chosen = sorted({self._tree.markdown_at(name) or name for name in chosen})
        self._readings = self._read([one for one in self._chosen if not reader.site.excludes(url_of(one))])

    @property
    def scope(self) -> list[str]:
        """Tells the scan of a few named files from any other."""
        names = os.fsencode("\0".join(self._repository.chosen))
        return [f"files:{digest(names)[:8]}"] if self._repository.is_named else []

    def record(self, follow: Follow) -> None:
        """`follow` records a document, and asks for its URLs on the site."""
        self._record_chosen(follow)
        ids = self._recorder.ids
        targets = [url for url, scope in zip(ids.urls, ids.scopes, strict=True) if scope == "repository"]
        self._record_anchors_of(targets)
        statuses = set(map(self._record_answer, targets))
        if 404 in statuses:  # one of these may be what was meant
            for name in sorted({*self._repository.names, *self._tree.folders}):
                self._recorder.add("repository_paths", url=url_of(name))
        for generator in filter(None, map(_GENERATOR.search, sorted(self._repository.names))):
            folder = generator.string[: generator.start()]
            self._recorder.add("generators", file=shown(generator.string), folder=url_of(folder))

    def _record_chosen(self, follow: Follow) -> None:
        recorder, unread = self._recorder, set(self._chosen)
        for name, reading in self._readings:
            url = url_of(name)
            follow(url, Response(url), reading, Visit(depth=0))
            recorder.add("markdown_files", url_id=recorder.ids[url])
            unread.remove(name)
        # A hook may name only files that the policy leaves out.
        if len(unread) == len(self._chosen) and (unread or not self._repository.is_named):
            raise ScanError("No Markdown file is left to check. Each is excluded, or is not a file here.")
        for name in sorted(unread):
            if not self._reader.site.excludes(url_of(name)):
                reason = "not checked out, or a symbolic link that leaves the repository's files"
                recorder.add("gaps", subject=shown(name), reason=reason)

    def _record_anchors_of(self, targets: list[str]) -> None:
        files = set(filter(None, (self._tree.markdown_at(name_of(url)) for url in targets)))
        for name, reading in self._read(
            sorted(one for one in files if url_of(one) not in self._recorder.documents)
        ):
            anchors_only = {table: rows for table, rows in reading.tables.items() if table != "links"}
            self._recorder.document(
                url_of(name), url_of(name), reading._replace(targets=[], tables=anchors_only)
            )
        self._recorder.summary(_BARE_FOLDER, Summary("markdown", body_hash=""))

    def _record_answer(self, url: str) -> int | None:
        name, tree = name_of(url), self._tree
        if reason := tree.reason_to_leave(name):
            self._recorder.state(self._recorder.ids.number(url), reason)
            return None
        response, markdown = tree.response(url), tree.markdown_at(name)
        is_bare = name in tree.folders and not tree.readme_of(name)
        self._recorder.response(response, _BARE_FOLDER if is_bare else markdown and url_of(markdown))
        return response.status

    def _read(self, names: list[str]) -> Iterator[tuple[str, Reading]]:
        path_of = self._tree.path_of
        sizes = {name: size for name in names if (size := _size_of(path_of(name))) is not None}
        names, batches = list(sizes), list[Readings]()
        for start in range(0, len(names), _BATCH_FILES):
            batch = names[start : start + _BATCH_FILES]
            jobs = [Job(FileBody(path_of(name)), url_of(name), format="markdown") for name in batch]
            batches.append(self._workers.submit(self._reader, jobs, sum(sizes[name] for name in batch)))
        return _readable(names, batches)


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
