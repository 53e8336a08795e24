"""One scan from start to end: open, crawl, derive, judge, publish."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from crawlcontract.api.resuming import keeping_answers
from crawlcontract.api.tracing import Tracing
from crawlcontract.api.weighing import require_usable, summed_for
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.secrets import Secrets
from crawlcontract.crawl.crawl import Progress
from crawlcontract.crawl.no_site import NoSite
from crawlcontract.crawl.opening import open_build, open_live
from crawlcontract.crawl.stages import Stages
from crawlcontract.crawl.target import Target
from crawlcontract.fetch.base import Server
from crawlcontract.fetch.browser.chromium import find_browsers
from crawlcontract.fetch.journal.journal import Journal
from crawlcontract.judge import judge
from crawlcontract.judge.comparison import require_comparable
from crawlcontract.judge.fail_closed import require_no_login_redirect, require_site_was_read
from crawlcontract.judge.recorded_gate import record_gate
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.errors import InputError
from crawlcontract.model.redaction import Redactor
from crawlcontract.model.repository import Repository, is_markdown
from crawlcontract.read.workers import Workers
from crawlcontract.snapshot.overwriting import is_same_file
from crawlcontract.snapshot.reader import Snapshot
lazy from crawlcontract.snapshot.draft import Draft, drafting
lazy from crawlcontract.sources.change import named_commit
lazy from crawlcontract.sources.markdown_files import matching_markdown
lazy from crawlcontract.traffic.files import read_sources


class Listeners(NamedTuple):
    progress: Progress = lambda done, waiting: None
    note: Callable[[str], object] = lambda text: None
    announce: Callable[[Verdict], object] = lambda verdict: None


@contextmanager
def scanned(
    source: str | Repository,
    configuration: Configuration,
    listeners: Listeners | None = None,
    server: Server | None = None,
) -> Iterator[tuple[Verdict, Snapshot]]:
    """The snapshot is published when the block ends without an error, and `announce` has too."""
    listeners, settings, path = listeners or Listeners(), configuration.crawl, configuration.output.snapshot
    folder = Path(source) if isinstance(source, str) and "://" not in source else None
    is_stored = isinstance(source, str) or "snapshot" in configuration.flags_given
    _check_paths(folder, configuration)
    configuration.require_comparison()
    repository = source if isinstance(source, Repository) else _markdown_beside_site(configuration)
    if repository:
        _refuse_overwriting(repository, configuration)
    browsers = find_browsers(settings.browser) if settings.renders else []
    traffic = read_sources(configuration.output.traffic) if configuration.output.traffic else []
    with ExitStack() as stack:
        workers = stack.enter_context(closing(Workers(settings.workers or 1)))
        journal = Journal(None, {}, {})
        if isinstance(source, Repository):
            target: Target = NoSite(configuration)
        elif folder:
            target = stack.enter_context(open_build(folder, configuration))
        else:
            with Redactor().in_errors():
                secrets = Secrets(source, settings)
            workers.start_if_cheap()  # the transport starts a thread
            journal = stack.enter_context(keeping_answers(path, secrets, settings, listeners.note))
            target = stack.enter_context(open_live(secrets, configuration, journal, server))
            if traffic:
                require_usable(traffic, target.site, configuration.gate)
        stages = Stages(target, configuration, workers, journal, listeners.progress, repository)
        journal.begin(may_replace=False)
        # DuckDB takes tenths of a second to load, in which the first pages are read.
        draft = stack.enter_context(drafting(path if is_stored else None, configuration.gate.baseline))
        if draft.baseline:
            require_comparable(draft.baseline, target.site.url, configuration)
        journal.begin(may_replace=True)
        stages.record_into(draft, browsers)
        workers.close()
        del stages  # its URLs would add to the peak of memory, which comes next

        snapshot = draft.derive()
        if traffic:
            with summed_for(snapshot, traffic) as sums:
                snapshot.notices += sums.notices
                draft.record("traffic", sums.rows)
        verdict = _judged(snapshot, draft, target, repository, configuration.redacted(target.redactor))
        yield verdict, snapshot
        draft.seal()
        listeners.announce(verdict)
        draft.publish()


def _markdown_beside_site(configuration: Configuration) -> Repository | None:
    if not configuration.crawl.markdown:
        return None
    return matching_markdown(configuration.project, configuration.crawl.markdown)


def _refuse_overwriting(repository: Repository, configuration: Configuration) -> None:
    output = configuration.output.output
    name = output and configuration.project.name_of(output)
    if name and name in repository.names and is_markdown(name):
        raise InputError(
            f"Writing {output} would overwrite a Markdown file of the repository. Choose another file."
        )


def _judged(
    snapshot: Snapshot,
    draft: Draft,
    target: Target,
    repository: Repository | None,
    configuration: Configuration,
) -> Verdict:
    # The session comes first, since any other stop keeps the answers as good.
    if target.has_cookie:
        require_no_login_redirect(snapshot)
    target.require_session()
    require_site_was_read(snapshot, configuration)
    tracing = Tracing(snapshot, draft, target, repository, configuration)
    found = judge.find(snapshot, configuration, trace=tracing.record_lines)
    tracing.record_rewrites()
    verdict = judge.conclude(snapshot, configuration, found)
    draft.store_findings()
    draft.record("gate", [{"content": target.redactor.json(record_gate(configuration, verdict))}])
    return verdict


def _check_paths(build: Path | None, configuration: Configuration) -> None:
    path, baseline = configuration.output.snapshot, configuration.gate.baseline
    for folder in configuration.output.sources:
        if not folder.is_dir():
            raise InputError(f"--sources {folder} is not a folder.")
    if configuration.output.since:
        named_commit(configuration.project, configuration.output.since)
    if path.suffix.lower() == ".json":
        raise InputError(
            f"--snapshot {path} would be a DuckDB file. For JSON, use --format json --output {path}."
        )
    if baseline and is_same_file(path, baseline):
        raise InputError(f"The new snapshot would replace the baseline, {path}. Choose another --snapshot.")
    if "mount" in configuration.flags_given and configuration.crawl.mount and not build:
        raise InputError("--mount is for a build directory. A server answers for its further builds itself.")
    for root in (build, configuration.crawl.local_root, *configuration.crawl.mounts.values()):
        if root and path.resolve().is_relative_to(root.resolve()):
            raise InputError(
                f"The snapshot {path} would lie inside {root}, and be published with the site. "
                f"Choose another place, such as --snapshot {root / '..' / path.name}."
            )
