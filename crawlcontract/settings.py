"""What a scan can be told, by flag, by the policy's `[scan]` table or by a caller."""

import re
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from crawlcontract import urls
from crawlcontract.errors import InputError
from crawlcontract.site import Site, as_folder, http_url

HostName = Literal["generic", "nginx", "github-pages", "netlify", "cloudflare-pages", "vercel"]
Positive = Annotated[int, msgspec.Meta(ge=1)]
Natural = Annotated[int, msgspec.Meta(ge=0)]


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Each field is the flag of the same name."""

    public_origin: str | None = None
    entry: str | None = None
    sitemap: tuple[str, ...] = ()
    path_prefix: str | None = None
    no_assets: bool = False
    robots_agent: str = "googlebot"
    robots_txt: Path | None = None
    host: HostName = "generic"
    allow_partial: bool = False
    ignore_preview_noindex: bool = False
    workers: Positive | None = None

    max_pages: Positive | None = None
    max_depth: Natural | None = None
    concurrency: Annotated[int, msgspec.Meta(ge=1, le=512)] = 8
    timeout: str | float = "15s"
    retries: Natural = 2
    max_requests_per_second: Annotated[float, msgspec.Meta(ge=0)] = 0
    allow_host: tuple[str, ...] = ()
    local_root: Path | None = None
    user_agent: str | None = None
    header: tuple[str, ...] = ()
    headers_from_env: dict[str, str] = {}
    ignore_robots: bool = False

    rules: tuple[Path, ...] = ()
    baseline: Path | None = None
    known: Path | None = None
    fail_on: tuple[str, ...] | None = None
    fail_on_new: bool = False
    fail_on_dead: bool = False
    fail_on_non_200: bool = False

    snapshot: Path = Path("crawlcontract.duckdb")
    format: tuple[str, ...] = ()
    output: Path | None = None
    show_all: bool = False

    @property
    def timeout_seconds(self) -> float:
        return seconds(self.timeout, "--timeout")

    @property
    def agent(self) -> str:
        return self.robots_agent.partition("/")[0].strip().lower()

    def site(self, url: str, preview: tuple[str, str] | None = None) -> Site:
        """The site that is published at `url`, in the scope that these settings give it."""
        origins = (urls.split_origin(http_url(typed, "--allow-host"))[0] for typed in self.allow_host)
        prefix = self.path_prefix
        if prefix is not None and not prefix.startswith("/"):
            raise InputError(f"--path-prefix must start with a slash, as `/{prefix}` does.")
        prefix = prefix and as_folder(urls.encode_pattern(prefix))
        return Site(as_folder(url), tuple(sorted(set(origins))), prefix, preview)


def seconds(duration: str | float, flag: str) -> float:
    match = re.fullmatch(r"(\d+(?:\.\d+)?|\.\d+) ?(ms|s|m|)", str(duration).strip())
    if not match or not float(match[1]):
        raise InputError(f"{flag} needs a duration above zero, such as 15s, 500ms or 2m, not `{duration}`.")
    return float(match[1]) * {"ms": 0.001, "s": 1, "": 1, "m": 60}[match[2]]
