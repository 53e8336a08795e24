"""Records what is known only when the crawl has ended: each URL's fate, robots.txt and the scan itself."""

from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from crawlcontract import __version__
from crawlcontract.collect.crawl import Crawl
from crawlcontract.collect.reading import Job, Reading
from crawlcontract.collect.robots_facts import record_robots
from crawlcontract.collect.target import Target
from crawlcontract.config.locations import project_path
from crawlcontract.model import urls
from crawlcontract.model.exchange import Response, is_html, media_type
from crawlcontract.model.patterns import any_of
from crawlcontract.snapshot.loader import Loader
from crawlcontract.transport.files import is_html_file, shown
from crawlcontract.transport.hosts.host import Host


def record_closing_facts(target: Target, crawl: Crawl, loader: Loader) -> None:
    for url, file in target.unserved:
        loader.add("unserved", url_id=crawl.recorder.ids[url], file=file)
    _record_probe(target, crawl, loader)
    _record_urls(target, crawl, loader)
    record_robots(target, crawl.recorder.ids, loader)
    for subject, reason in target.gaps:
        loader.add("gaps", subject=subject, reason=reason)
    if target.host:
        _record_host(target.host, loader)
    _record_inputs(target, loader)
    loader.flush()
    _record_scan(target, crawl, loader)


def _record_inputs(target: Target, loader: Loader) -> None:
    settings = target.settings
    typed = filter(None, (*settings.urls, *settings.redirect_map, settings.robots_txt))
    inputs = {shown(path.as_posix()): path for path in typed}
    if target.host:
        inputs |= {file.name: file.path for file in target.host.project.used if not file.is_in_build}
    for name, path in inputs.items():
        loader.add("inputs", file=name, path=_shown_path(path))


def _shown_path(path: Path) -> str | None:
    name = project_path(path)
    return name and shown(name)


def _record_host(host: Host, loader: Loader) -> None:
    for file in host.files:
        if not is_html_file(file):
            loader.add("files", file=shown(file))
    for flaw in host.flaws:
        loader.add("host_flaws", **flaw._asdict())
    # A rule on the query is left out: the pages that a diff asks about have none.
    for position, rule in enumerate(
        rule for rule in (*host.rules.all, *host.functions.all) if not rule.query
    ):
        loader.add(
            "redirect_patterns",
            position=position,
            prefix=rule.prefix,
            regex=rule.regex,
            target=rule.target,
            status=rule.status,
        )


def _record_probe(target: Target, crawl: Crawl, loader: Loader) -> None:
    if not (probe := crawl.probe):
        return

    def document(key: str, response: Response | None) -> int | None:
        if not response or not response.body or not is_html(media_type(response.content_type)):
            return None
        reading = target.reader.read(Job.of(response))
        return crawl.recorder.summary(key, reading.summary) if isinstance(reading, Reading) else None

    loader.add(
        "probe",
        status=probe.status,
        location=probe.location,
        document_id=document("probe", probe),
        file=probe.file,
        line=probe.line,
        landing_id=document("landing", target.probe_landing),
        is_like_entry=target.probe_is_like_entry,
    )


def _record_urls(target: Target, crawl: Crawl, loader: Loader) -> None:
    ids, frontier = crawl.recorder.ids, crawl.frontier
    for number, (url, scope) in enumerate(zip(ids.urls, ids.scopes, strict=True)):
        robots = target.robots(url) if scope == "site" else None
        rule = robots.modelled.blocking(urls.split_origin(url)[1]) if robots else None
        loader.add(
            "urls",
            id=number,
            url=url,
            scope=scope,
            counterpart_id=ids.get(target.site.counterpart(url, scope)),
            robots_file=robots.file if robots and rule else None,
            robots_line=rule.line if rule else None,
            robots_rule=rule.text if rule else None,
            unrequested=frontier.unrequested.get(number),
            guessed=number in frontier.guessed,
        )


def _record_scan(target: Target, crawl: Crawl, loader: Loader) -> None:
    settings, site = target.settings, target.site
    probe = crawl.probe if crawl.probe and crawl.probe.status and not crawl.probe.failure else None
    redact = target.redactor.text
    scope_words = _chosen_scope(target) + _obeyed_rules(target, crawl)
    loader.insert_one(
        "scan",
        tool_version=__version__,
        scanned_at=datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        site=site.url,
        site_from=target.site_from,
        mode=target.mode,
        directory=target.root and _shown_path(target.root),
        host=None if target.is_remote else settings.host,
        entry_id=crawl.recorder.ids[target.entry],
        allowed_origins=list(site.allowed_origins),
        admitted_origins=[
            urls.split_origin(site.to_preview(site.url))[0],
            *settings.external_origins,
            *settings.render_origins,
        ],
        external=settings.external,
        rendered=settings.renders,
        excluded=any_of(map(redact, site.excluded)),
        scope=[quote(redact(word), safe="/*?=&:%$") for word in scope_words],
        host_configuration=target.host and sorted(file.name for file in target.host.project.used),
        unread_configuration=target.host.unread_configuration if target.host else [],
        path_prefix=site.path_prefix,
        robots_agent=settings.agent,
        assets=not settings.no_assets,
        ignore_preview_noindex=settings.ignore_preview_noindex,
        extracts=[redact(selector.name) for selector in target.selectors],
        probe_url=probe and probe.url,
        catch_all=bool(probe and probe.is_success),
        max_pages=crawl.budget.limit,
        timeout_seconds=settings.timeout_seconds,
        concurrency=settings.concurrency,
        max_requests_per_second=settings.max_requests_per_second,
    )


def _obeyed_rules(target: Target, crawl: Crawl) -> list[str]:
    """The robots.txt rules that kept a URL unread. Like --exclude, they also hide what it links to."""
    frontier = crawl.frontier
    blocked = (
        crawl.recorder.ids.urls[number]
        for number, reason in frontier.unrequested.items()
        if reason == "robots" and number not in frontier.guessed
    )
    rules = (target.robots(url).modelled.blocking(urls.split_origin(url)[1]) for url in blocked)
    return sorted({"Disallow:" + "*".join(rule.pieces) + "$" * rule.anchored for rule in rules if rule})


def _chosen_scope(target: Target) -> list[str]:
    settings = target.settings
    values = {
        "host": [] if target.is_remote else [settings.host],
        "exclude": settings.exclude,
        "path-prefix": [target.site.path_prefix],
        "entry": [settings.entry],
        "sitemap": settings.sitemap,
        "allow-host": target.site.allowed_origins,
        "urls": [shown(path.name) for path in (*settings.urls, *settings.redirect_map)],
    }
    switches = {
        "--render": settings.renders,
        "--render-all": settings.render_all,
        "--local-root": settings.local_root,
        "--ignore-robots": settings.ignore_robots,
        "session": target.has_session,
    }
    flags = [f"--{name}={value}" for name, given in values.items() for value in given if value]
    return [target.mode, *flags, *(name for name, is_on in switches.items() if is_on)]
