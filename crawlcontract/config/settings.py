"""Every option, declared once. A field is a flag, a key of the policy's `[scan]` table and an API keyword."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, get_args

import msgspec
from msgspec import Meta

from crawlcontract.model import urls
from crawlcontract.model.errors import InputError
from crawlcontract.model.patterns import UrlPattern
from crawlcontract.model.site import as_folder, http_url, origin_of

HostName = Literal[
    "generic", "nginx", "github-pages", "netlify", "cloudflare-pages", "cloudflare-workers", "vercel"
]
Positive = Annotated[int, Meta(ge=1)]
Natural = Annotated[int, Meta(ge=0)]
Texts = tuple[str, ...]


def flag(help: str, metavar: str | None = None, alias: str | None = None) -> Meta:
    """How the command line offers a field. Without a `metavar`, the flag takes no value."""
    return Meta(description=help, extra={"metavar": metavar, "alias": alias})


class _Group(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class CrawlSettings(_Group, frozen=True):
    """What is read, and how."""

    public_origin: Annotated[
        str | None, flag("The site's public URL, with its base path if it has one.", "URL")
    ] = None
    host: Annotated[
        HostName, flag(f"Serve a directory as this host would: {', '.join(get_args(HostName))}.", "NAME")
    ] = "generic"
    entry: Annotated[str | None, flag("The page to start from.  [default: the home page]", "PATH")] = None
    sitemap: Annotated[Texts, flag("Read this sitemap too.", "URL")] = ()
    urls: Annotated[tuple[Path, ...], flag("A list or an export of URLs that must still work.", "FILE")] = ()
    redirect_map: Annotated[
        tuple[Path, ...], flag("A table of old URLs, and the URLs that they must redirect to.", "FILE")
    ] = ()
    path_prefix: Annotated[str | None, flag("Skip every URL outside this folder.", "/PATH/")] = None
    exclude: Annotated[Texts, flag("Never request a URL that matches, such as '/admin/**'.", "PATTERN")] = ()
    ignore_param: Annotated[Texts, flag("Drop this query parameter from each URL of the site.", "NAME")] = ()
    markdown: Annotated[
        Texts, flag("Check the tracked Markdown files that match too, such as '*.md'.", "PATTERN")
    ] = ()
    mount: Annotated[Texts, flag("Serve a further build under this path.", "PATH=DIR")] = ()
    external: Annotated[bool, flag("Also check links and assets on other sites.")] = False
    external_anchors: Annotated[bool, flag("As --external, and check the anchors of those pages too.")] = (
        False
    )
    external_allow: Annotated[Texts, flag("Check this origin even if its address is private.", "ORIGIN")] = ()
    external_max_age: Annotated[
        str | float, flag("Reuse a good external response for this long. 0 asks again.", "TIME")
    ] = "7d"
    render: Annotated[bool, flag("Run the JavaScript of the pages that need it, in a browser.")] = False
    render_all: Annotated[bool, flag("Run the JavaScript of every page.")] = False
    render_allow: Annotated[
        Texts, flag("Let pages load from this origin, such as a CDN or an API.", "ORIGIN")
    ] = ()
    browser: Annotated[
        Path | None, flag("The Chrome or Chromium to use.  [default: found on the PATH]", "PATH")
    ] = None
    no_assets: Annotated[bool, flag("Do not check images, scripts and style sheets.")] = False
    robots_agent: Annotated[str, flag("The crawler whose robots rules apply.", "NAME")] = "googlebot"
    robots_txt: Annotated[Path | None, flag("Use this file in place of the site's robots.txt.", "FILE")] = (
        None
    )
    workers: Annotated[Positive | None, flag("Parser processes.  [default: one for each core]", "N")] = None
    max_pages: Annotated[
        Positive | None, flag("The most pages to read.  [default: 10000 live, otherwise no limit]", "N")
    ] = None
    max_depth: Annotated[
        Natural | None, flag("Stop this many clicks from the entry. The scan is then incomplete.", "N")
    ] = None
    allow_partial: Annotated[
        bool, flag("Record what could not be read and go on, instead of exiting with 2.")
    ] = False
    resume: Annotated[
        bool, flag("Go on from where a live scan stopped, and ask only for what is unanswered.")
    ] = False
    concurrency: Annotated[Annotated[int, Meta(ge=1, le=512)], flag("Requests at a time.", "N")] = 8
    timeout: Annotated[str | float, flag("The time limit for one request.", "TIME")] = "15s"
    retries: Annotated[
        Natural, flag("Retries after no response, 429, 502, 503 or 504. 0 also drops the last try.", "N")
    ] = 2
    max_requests_per_second: Annotated[
        Annotated[float, Meta(ge=0)], flag("Limit the request rate.  [default: no limit]", "N")
    ] = 0
    allow_host: Annotated[Texts, flag("Crawl this origin too.", "ORIGIN")] = ()
    local_root: Annotated[Path | None, flag("Also request each HTML file of this build.", "DIR")] = None
    header: Annotated[Texts, flag("Send this header, to the scanned origin only.", "'NAME: VALUE'")] = ()
    headers_from_env: dict[str, str] = {}
    user_agent: Annotated[
        str | None, flag("The User-Agent header.  [default: crawlcontract/VERSION]", "TEXT")
    ] = None
    ignore_robots: Annotated[bool, flag("Request what robots.txt blocks, and ignore its Crawl-delay.")] = (
        False
    )
    ignore_preview_noindex: Annotated[
        bool, flag("Ignore the X-Robots-Tag: noindex header that preview hosts add.")
    ] = False
    ignore_sitewide_noindex: Annotated[
        bool, flag("Ignore a noindex or nofollow that every page has, as on a staging site.")
    ] = False

    @property
    def timeout_seconds(self) -> float:
        return seconds(self.timeout, "--timeout")

    @property
    def external_max_age_seconds(self) -> float:
        return seconds(self.external_max_age, "--external-max-age", may_be_zero=True)

    @property
    def checks_external(self) -> bool:
        return self.external or self.external_anchors

    @property
    def mounts(self) -> dict[str, Path]:
        """Each further build by its URL path, which ends in a slash. Outer ones come first."""
        mounts = {}
        for typed in self.mount:
            path, _, folder = typed.partition("=")
            if not re.fullmatch(r"(/(?!\.\.?(/|$))[^/?#*]+)*/?", path) or not path or not folder:
                raise InputError(
                    f"--mount needs a path and a folder, such as /play/=playground, not `{typed}`."
                )
            if (path := as_folder(urls.encode_pattern(path))) in mounts:
                raise InputError(f"--mount names {path} twice.")
            mounts[path] = Path(folder)
        return dict(sorted(mounts.items()))

    @property
    def external_origins(self) -> list[str]:
        return [origin_of(typed, "--external-allow") for typed in self.external_allow]

    @property
    def render_origins(self) -> list[str]:
        return [origin_of(typed, "--render-allow") for typed in self.render_allow]

    @property
    def renders(self) -> bool:
        return self.render or self.render_all

    def check(self) -> None:
        """Finds a malformed value before the crawl, and not after it."""
        _ = self.timeout_seconds, self.external_max_age_seconds, self.external_origins, self.render_origins
        _ = self.mounts
        for pattern in self.exclude:
            try:
                UrlPattern(pattern)
            except ValueError as error:
                raise InputError(f"--exclude has the malformed pattern `{pattern}`: {error}.") from None

    @property
    def agent(self) -> str:
        return self.robots_agent.partition("/")[0].strip().lower()


class GateSettings(_Group, frozen=True):
    """What fails."""

    fail_on: Annotated[Texts | None, flag("error, warning, info or never.  [default: error]", "SEVERITY")] = (
        None
    )
    known: Annotated[Path | None, flag("Fail only on findings that are not in this file.", "FILE")] = None
    rules: Annotated[tuple[Path, ...], flag("A folder of your own SQL rules.", "DIR")] = ()
    baseline: Annotated[Path | None, flag("The last release's snapshot, to compare with.", "SNAPSHOT")] = None
    moved_from: Annotated[
        str | None, flag("The site's earlier origin, which the baseline or a list uses.", "ORIGIN")
    ] = None
    fail_on_new: Annotated[bool, flag("Fail only on findings that the baseline does not have.")] = False
    fail_on_dead: Annotated[
        bool, flag("Also fail on a link that is gone: 404, 410, no response, or a missing anchor.")
    ] = False
    fail_on_non_200: Annotated[bool, flag("Also fail on a link that ends at any status but 200.")] = False

    def earlier_origin(self, site: str) -> str | None:
        if not self.moved_from:
            return None
        origin, folder = urls.split_origin(as_folder(http_url(self.moved_from, "--moved-from")))
        if folder not in ("/", urls.split_origin(site)[1]):
            raise InputError(
                f"--moved-from cannot move {folder} to {site}: an old URL is looked up by its whole path. "
                f"Pass {origin}, and redirect the old paths."
            )
        return origin


class OutputSettings(_Group, frozen=True):
    """What is written."""

    snapshot: Annotated[Path, flag("Where to store the scan.", "FILE")] = Path("crawlcontract.duckdb")
    format: Annotated[
        Texts,
        flag(
            "terminal, and at most one of json, markdown, sarif, junit, github, gitlab, csv, html and links.",
            "F[,F]",
        ),
    ] = ()
    output: Annotated[Path | None, flag("Write here. The extension picks the format.", "FILE", "--out")] = (
        None
    )
    sources: Annotated[
        tuple[Path, ...],
        flag("Look for the lines to edit in this folder.  [default: the files that git tracks]", "DIR"),
    ] = ()
    since: Annotated[
        str | None,
        flag(
            "Compare the sources with this commit.  [default: the merge base with the default branch]", "REF"
        ),
    ] = None
    traffic: Annotated[
        tuple[Path, ...],
        flag("Rank findings by a Search Console or Analytics export, or by an access log.", "FILE"),
    ] = ()
    no_sources: Annotated[bool, flag("Report places in the build, and read no source files.")] = False
    show_all: Annotated[bool, flag("List every finding and every place in the terminal.")] = False


GROUPS = CrawlSettings, GateSettings, OutputSettings


class Option(NamedTuple):
    """One field of a group, as its declaration describes it."""

    name: str
    group: type
    default: Any
    value_type: type  # Path, int, float or str
    is_repeatable: bool
    help: str | None  # None for a key that has no flag
    metavar: str | None
    alias: str | None


def _types_in(annotation: Any) -> list[Any]:
    return [annotation, *(kind for inner in get_args(annotation) for kind in _types_in(inner))]


def _option(group: type, field: msgspec.structs.FieldInfo) -> Option:
    kinds = _types_in(field.type)
    offer = next((kind for kind in kinds if isinstance(kind, Meta) and kind.extra), Meta())
    extra = offer.extra or {}
    return Option(
        name=field.name,
        group=group,
        default=field.default,
        value_type=next((kind for kind in (Path, str, int, float) if kind in kinds), str),
        is_repeatable=Ellipsis in kinds,
        help=offer.description,
        metavar=extra.get("metavar"),
        alias=extra.get("alias"),
    )


OPTIONS = {field.name: _option(group, field) for group in GROUPS for field in msgspec.structs.fields(group)}


# What a policy's `[scan]` table sets for the `markdown` command too. The rest is about the site.
SHARED_WITH_MARKDOWN = (
    *("exclude", "external", "external_anchors", "external_allow", "external_max_age", "timeout", "retries"),
    *("user_agent", "workers", "fail_on", "known", "rules", "fail_on_dead", "fail_on_non_200", "since"),
)
ONLY_FLAGS_OF_MARKDOWN = "baseline", "fail_on_new", "snapshot", "format", "output", "show_all"


def settings_of(group: type, settings: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if OPTIONS[name].group is group}


def seconds(duration: str | float, flag: str, may_be_zero: bool = False) -> float:
    match = re.fullmatch(r"(\d+(?:\.\d+)?|\.\d+) ?(ms|s|m|h|d|)", str(duration).strip())
    if not match or not (float(match[1]) or may_be_zero):
        kind = "such as 7d or 12h" if may_be_zero else "above zero, such as 15s, 500ms or 2m"
        raise InputError(f"{flag} needs a duration {kind}, not `{duration}`.")
    return float(match[1]) * {"ms": 0.001, "s": 1, "": 1, "m": 60, "h": 3_600, "d": 86_400}[match[2]]
