"""The judged snapshot that the page shows. It follows the files when a new scan replaces them."""

import shutil
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from crawlcontract.api.weighing import add_traffic_of_flag
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.locations import POLICY
from crawlcontract.judge import judge
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import CrawlContractError, SnapshotError
from crawlcontract.snapshot.catalogue import relations
from crawlcontract.snapshot.history import history_of
from crawlcontract.snapshot.opening import open_snapshot
from crawlcontract.web.rendering import search_words, shared_context

_DOWNLOAD_SECONDS = 900


class Triage:
    def __init__(self, path: Path, configuration: Configuration, history: Path | None) -> None:
        # It reads copies, since a file that is overwritten while it is open looks damaged.
        self._folder = tempfile.TemporaryDirectory(prefix="crawlcontract-", ignore_cleanup_errors=True)
        files = filter(None, (path, configuration.gate.baseline))
        copies = {Path(self._folder.name, str(number), file.name): file for number, file in enumerate(files)}
        try:
            for copy, file in copies.items():
                copy.parent.mkdir()
                shutil.copyfile(file, copy)
            first, *rest = copies
            earlier = history_of(path, history)
            self.snapshot = open_snapshot(first, rest[0] if rest else None, _DOWNLOAD_SECONDS, earlier)
            add_traffic_of_flag(self.snapshot, configuration)
            self.verdict = judge.check(self.snapshot, configuration)
        except OSError as error:
            raise SnapshotError(f"Cannot read the snapshot {error.filename}: {error.strerror}.") from None
        except SnapshotError as error:
            message = str(error)
            for copy, file in copies.items():
                message = message.replace(str(copy), str(file))
            raise SnapshotError(message) from None
        self.relations = relations(self.snapshot)
        self.context = shared_context(self.verdict, self.snapshot)
        [self.counts] = self.snapshot.query(
            "SELECT (SELECT count(*) FROM listed_urls) AS listed, (SELECT count(*) FROM "
            "rendering) AS rendered"
        )
        self._load_tables()

    def _load_tables(self) -> None:
        self.snapshot.execute(bundled_query("web", "tables"))
        with self.snapshot.loading("triage") as loader:
            for position, finding in enumerate(self.verdict.findings):
                first = finding.sources[0]
                loader.add(
                    "findings",
                    position=position,
                    fingerprint=finding.fingerprint,
                    rule=finding.rule.id,
                    title=finding.rule.header.title,
                    severity=finding.severity,
                    url=finding.url,
                    message=finding.message,
                    cause=finding.cause,
                    **self.context["part_of"](finding)._asdict(),
                    is_new=finding.new,
                    place=(first.edit or first).place,
                    places=finding.source_count,
                    words=search_words(finding),
                )
            changes = ((kind, *row) for kind, rows in self.context["changes"].items() for row in rows)
            for position, (kind, url, remark) in enumerate(changes):
                loader.add("changes", position=position, kind=kind, url=url, remark=remark)


class Watcher:
    """It judges as `check` would now, so it also follows the policy, the known file and the rules."""

    def __init__(
        self, path: Path, configure: Callable[[], Configuration], history: Path | None = None
    ) -> None:
        self._path, self._configure, self._history = path, configure, history
        self._lock = threading.Lock()
        self._configuration = configure()
        self._state = self._read_state()
        self._triage = Triage(path, self._configuration, history)
        self.trouble: str | None = None  # why the newest files are not shown

    def current(self) -> Triage:
        with self._lock:
            if (state := self._read_state()) != self._state:
                self._state, self.trouble = state, None
                try:
                    self._configuration = self._configure()
                    self._state = self._read_state()  # the policy may name other files now
                    self._triage = Triage(self._path, self._configuration, self._history)
                except CrawlContractError as error:
                    self.trouble = str(error)
            return self._triage

    def _read_state(self) -> object:
        configuration, gate = self._configuration, self._configuration.gate
        files = [self._path, gate.baseline, gate.known, configuration.policy_file or POLICY]
        for folder in (*gate.rules, *configuration.policy.scan.get("rules", ())):
            files += sorted(folder.glob("*"))
        # It does not follow --traffic, since a log grows with every request.
        with suppress(CrawlContractError):  # judging again says what is wrong with the folder
            files += history_of(self._path, self._history) or []
        return date.today(), [(file, _stamp(file)) for file in files if file]  # an exclusion may expire


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns
