"""The Python API. Keyword settings are the command's flags, with underscores for dashes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from crawlcontract.config.configuration import Configuration, read_configuration
from crawlcontract.judge import judge
from crawlcontract.judge.choosing import findings_of_rules
from crawlcontract.judge.verdict import Verdict
from crawlcontract.model.bundled import bundled_query
from crawlcontract.model.errors import CrawlContractError, InputError
from crawlcontract.snapshot.reader import Parameters, Row, Snapshot
lazy from crawlcontract.api.scanning import Listeners, scanned
lazy from crawlcontract.api.weighing import add_traffic, add_traffic_of_flag
lazy from crawlcontract.fixes import fixing
lazy from crawlcontract.fixes.fixing import Fixing
lazy from crawlcontract.judge.lint import lint
lazy from crawlcontract.snapshot.history import history_of, snapshots_in
lazy from crawlcontract.snapshot.opening import open_snapshot
lazy from crawlcontract.snapshot.timeline import timeline
lazy from crawlcontract.sources.markdown_files import named_markdown

__all__ = [
    "CrawlContractError",
    "Snapshot",
    "Verdict",
    "check",
    "diff",
    "fix",
    "history",
    "markdown",
    "open",
    "query",
    "scan",
]

AnyPath = str | Path
AnyPaths = AnyPath | Sequence[AnyPath]
Use = Callable[[Verdict, Snapshot], object]


def configure(
    policy: AnyPath | Configuration | None = None, *, is_whole: bool = True, **settings: object
) -> Configuration:
    """Reads the policy and the rules, and finds their mistakes before any work starts.

    It is not whole where a snapshot may supply further rules.
    """
    if isinstance(policy, Configuration):
        if settings:
            raise InputError(
                f"A Configuration holds its settings already. Pass `{min(settings)}` to configure()."
            )
        return policy
    configuration = read_configuration(policy, **settings)
    if is_whole:
        configuration.require_known_rules()
    if configuration.own_rules:
        lint(configuration.own_rules)
    return configuration


def scan(
    source: AnyPath,
    policy: AnyPath | Configuration | None = None,
    *,
    progress: Callable[[int, int], None] = lambda done, waiting: None,
    note: Callable[[str], object] = lambda text: None,
    use: Use = lambda verdict, snapshot: None,
    announce: Callable[[Verdict], object] = lambda verdict: None,
    **settings: object,
) -> Verdict:
    """Reads a build directory or crawls a URL, writes the snapshot, and judges it.

    `note` is told what `resume` found. `use` sees the verdict while the snapshot is open, and `announce`
    just before it is put in place. If either raises, nothing is written.
    """
    configuration = configure(policy, is_whole=True, **settings)
    with scanned(str(source), configuration, Listeners(progress, note, announce)) as (verdict, snapshot):
        use(verdict, snapshot)
    return verdict


def markdown(
    files: AnyPaths = (),
    policy: AnyPath | Configuration | None = None,
    *,
    progress: Callable[[int, int], None] = lambda done, waiting: None,
    note: Callable[[str], object] = lambda text: None,
    use: Use = lambda verdict, snapshot: None,
    announce: Callable[[Verdict], object] = lambda verdict: None,
    **settings: object,
) -> Verdict:
    """Checks the Markdown files of the working directory's repository, or the named ones.

    It writes a snapshot only if `snapshot` names one. The callbacks are those of `scan`.
    """
    configuration = configure(policy, is_whole=True, **settings).for_markdown()
    repository = named_markdown(configuration.project, _paths(files), note)
    with scanned(repository, configuration, Listeners(progress, note, announce)) as (verdict, snapshot):
        use(verdict, snapshot)
    return verdict


def open(
    snapshot: AnyPath,
    baseline: AnyPath | None = None,
    *,
    traffic: AnyPaths = (),
    history: AnyPath | None = None,
) -> Snapshot:
    """Opens a snapshot read-only, for queries. Close it, or use it in a `with`."""
    path = Path(snapshot)
    earlier = history_of(path, Path(history) if history else None)
    opened = open_snapshot(path, Path(baseline) if baseline else None, history=earlier)
    try:
        add_traffic(opened, _paths(traffic))
    except BaseException:
        opened.close()
        raise
    return opened


def _paths(typed: AnyPaths) -> list[Path]:
    return [Path(typed)] if isinstance(typed, str | Path) else list(map(Path, typed))


def check(
    snapshot: AnyPath,
    policy: AnyPath | Configuration | None = None,
    *,
    history: AnyPath | None = None,
    use: Use = lambda verdict, snapshot: None,
    **settings: object,
) -> Verdict:
    """Judges a stored snapshot by today's rules, starting from the gate that its scan recorded."""
    configuration = configure(policy, is_whole=False, **settings)
    with open(snapshot, configuration.gate.baseline, history=history) as opened:
        add_traffic_of_flag(opened, configuration)
        verdict = judge.check(opened, configuration)
        use(verdict, opened)
    return verdict


def diff(
    baseline: AnyPath,
    candidate: AnyPath,
    policy: AnyPath | Configuration | None = None,
    *,
    use: Use = lambda verdict, snapshot: None,
    **settings: object,
) -> Verdict:
    """Compares two releases by the diff rules."""
    configuration = configure(policy, is_whole=True, **settings)
    with open(candidate, baseline) as opened:
        add_traffic_of_flag(opened, configuration)
        verdict = judge.diff(opened, configuration)
        use(verdict, opened)
    return verdict


def coverage(
    snapshot: AnyPath,
    policy: AnyPath | Configuration | None = None,
    *,
    use: Use = lambda verdict, snapshot: None,
    **settings: object,
) -> Verdict:
    """Compares a snapshot's sitemaps with what its crawl reached."""
    configuration = configure(policy, is_whole=True, **settings)
    with open(snapshot) as opened:
        verdict = judge.coverage(opened, configuration)
        use(verdict, opened)
    return verdict


def fix(
    snapshot: AnyPath,
    policy: AnyPath | Configuration | None = None,
    *,
    write: bool = False,
    unsafe: bool = False,
    rule: str | Sequence[str] = (),
    **settings: object,
) -> Fixing:
    """The edits that correct the sources in the working directory's checkout. `write` makes them."""
    configuration = configure(policy, is_whole=False, **settings).with_settings(
        known=None, baseline=None, fail_on_new=False
    )
    with open(snapshot) as opened:
        verdict = judge.check(opened, configuration, with_excuses=False)
    chosen = findings_of_rules(verdict, [rule] if isinstance(rule, str) else rule)
    result = fixing.fixing(configuration.project, verdict.findings, chosen, unsafe)
    if write:
        fixing.write(configuration.project, result)
    return result


def query(
    snapshot: AnyPath,
    sql: str,
    parameters: Parameters = None,
    baseline: AnyPath | None = None,
    *,
    traffic: AnyPaths = (),
    history: AnyPath | None = None,
) -> list[Row]:
    """The rows of one read-only SELECT, each as a dict."""
    with open(snapshot, baseline, traffic=traffic, history=history) as opened:
        return opened.query(sql, parameters)


def history(paths: AnyPaths, url: str | None = None) -> list[Row]:
    """The trend of these snapshots or folders, by scan and segment. With `url`, what changed about that."""
    if not (snapshots := snapshots_in(_paths(paths))):
        raise InputError(f"There is no snapshot in {', '.join(map(str, _paths(paths)))}.")
    with open_snapshot(snapshots[-1], history=snapshots[:-1], is_last=False) as opened:
        return opened.query(bundled_query("history", "trend")) if url is None else [*timeline(opened, url)]
