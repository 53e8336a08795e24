"""Records the scan itself: what it was given, and how much of the site it could see."""

from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from crawlcontract import __version__
from crawlcontract.config.configuration import Configuration
from crawlcontract.config.locations import Project
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.budget import Budget
from crawlcontract.crawl.recorder import Recorder
from crawlcontract.crawl.target import Probe, Target
from crawlcontract.hosts.files import shown
from crawlcontract.model import urls
from crawlcontract.model.exchange import Response, is_html, media_type
from crawlcontract.model.patterns import any_of
from crawlcontract.model.scope import MARKDOWN
from crawlcontract.read.reader import Job, Reader, Reading


def record_input(recorder: Recorder, name: str, path: Path, project: Project) -> None:
    recorder.add("inputs", file=name, path=_shown_path(path, project))


def _shown_path(path: Path, project: Project) -> str | None:
    name = project.name_of(path)
    return name and shown(name)


def record_probe(recorder: Recorder, reader: Reader, probe: Probe, is_rendered: bool = False) -> None:
    def document(name: str, response: Response | None) -> int | None:
        if not response or not response.body or not is_html(media_type(response.content_type)):
            return None
        reading = reader.read(Job.of(response))
        return (
            recorder.summary((name, is_rendered), reading.summary) if isinstance(reading, Reading) else None
        )

    recorder.add(
        "probe",
        status=probe.response.status,
        location=probe.response.location,
        document_id=document("probe", probe.response),
        file=probe.response.file,
        line=probe.response.line,
        landing_id=document("landing", probe.landing),
        is_like_entry=probe.is_like_entry,
        is_rendered=is_rendered,
    )


def record_scan(
    recorder: Recorder,
    target: Target,
    configuration: Configuration,
    probe: Probe | None,
    narrowed_by: Iterable[str],
) -> None:
    """`narrowed_by` holds what else hid a part from the scan, such as a rule of robots.txt that it obeyed."""
    settings, site, redact = configuration.crawl, target.site, target.redactor.text
    typed = filter(None, (*settings.urls, *settings.redirect_map, settings.robots_txt))
    for name, path in {shown(path.as_posix()): path for path in typed}.items():
        record_input(recorder, name, path, configuration.project)
    for segment in configuration.policy.redacted(target.redactor).segment_rows():
        recorder.add("segments", **segment)
    own_columns = target.record(recorder)
    made_up = probe.response if probe and probe.response.status and not probe.response.failure else None
    scope = [*_chosen_scope(target, settings), *sorted(narrowed_by)]
    scope = [target.mode, *(f"{MARKDOWN}:{word}" if target.mode == MARKDOWN else word for word in scope)]
    recorder.scan(
        tool_version=__version__,
        scanned_at=datetime.now(UTC).replace(tzinfo=None, microsecond=0),
        site=site.url,
        site_from=target.site_from,
        mode=target.mode,
        directory=target.folder and _shown_path(target.folder, configuration.project),
        entry_id=recorder.ids[target.entry],
        allowed_origins=list(site.allowed_origins),
        admitted_origins=[
            urls.split_origin(site.to_preview(site.url))[0],
            *settings.external_origins,
            *settings.render_origins,
        ],
        external=settings.checks_external,
        external_anchors=settings.external_anchors,
        mounts=[site.origin + path for path in site.mounts],
        moved_from=configuration.gate.earlier_origin(site.url),
        rendered=settings.renders,
        excluded=any_of(map(redact, site.excluded)),
        scope=[quote(redact(word), safe="/*?=&:%$") for word in scope],
        path_prefix=site.path_prefix,
        robots_agent=settings.agent,
        assets=not settings.no_assets,
        ignore_preview_noindex=settings.ignore_preview_noindex,
        ignore_sitewide_noindex=settings.ignore_sitewide_noindex,
        extracts=[redact(name) for name in configuration.policy.extract],
        probe_url=made_up and made_up.url,
        catch_all=bool(made_up and made_up.is_success),
        max_pages=Budget(settings, target.is_remote).limit,
        timeout_seconds=settings.timeout_seconds,
        concurrency=settings.concurrency,
        max_requests_per_second=settings.max_requests_per_second,
        **own_columns,
    )


def _chosen_scope(target: Target, settings: CrawlSettings) -> list[str]:
    values = {
        "host": [settings.host] if target.folder else [],
        "markdown": settings.markdown,
        "mount": target.site.mounts,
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
    return [*flags, *(name for name, is_on in switches.items() if is_on)]
