"""Follows the typed URL to a page. That settles what a live site is, and where its crawl starts."""

from collections.abc import Callable

from crawlcontract.config.secrets import Secrets
from crawlcontract.config.settings import CrawlSettings
from crawlcontract.crawl.login import looks_like_login
from crawlcontract.crawl.robots import RobotsFiles
from crawlcontract.crawl.target import NOT_FOUND, made_up_url, site_at
from crawlcontract.fetch.preview import PreviewTransport
from crawlcontract.model import limits, urls
from crawlcontract.model.errors import ScanError
from crawlcontract.model.exchange import Request, Response, is_html
from crawlcontract.model.site import Site, as_folder, http_url


class Entry:
    def __init__(
        self,
        secrets: Secrets,
        settings: CrawlSettings,
        preview: PreviewTransport,
        robots: RobotsFiles,
        fetch: Callable[[Request], Response],
    ) -> None:
        """`preview` and `robots` are moved to the site that it finds."""
        self._typed, self._has_headers, self._settings = secrets.url, bool(secrets.headers), settings
        self._preview, self._robots, self._fetch, self.site = preview, robots, fetch, preview.site
        start, responses = self._follow()
        self.response = responses[-1]
        served_at = [self.site.to_preview(one.url) for one in responses]
        was_redirected = self.response.url != self.site.to_public(start)
        self._move_to(site_for(start, settings, served_at[-1]))
        chain = list(map(self.site.to_public, served_at))
        self.page = chain[-1]
        if was_redirected and looks_like_login(self.response):
            self._refuse_wall(self.page, "Pass valid credentials with --header, or scan that address.")
        self.url = self._url_among(start, served_at[-1])
        self.hops = chain[chain.index(self.url) + 1 :] if self.url in chain else []

    @property
    def local_base(self) -> str:
        """The URL of the folder that --local-root holds."""
        return _served_folder(self.site.to_public(self._typed) if self.site.preview else self.url)

    def require_page(self, url: str, response: Response) -> None:
        if not response.is_html:
            hint = "It must be a page."
            if response.status in (401, 403) or (response.location and self._has_headers):
                hint = (
                    "Check its credentials." if self._has_headers else "Pass its credentials with --header."
                )
            raise ScanError(f"The entry URL {url} {response.describe()}. {hint}")

    def _follow(self) -> tuple[str, list[Response]]:
        """The first URL on the site's origin, and each response from the typed URL to the page."""
        start, hops = self._typed, []
        url = self.site.to_public(start)
        for _ in range(limits.REDIRECT_HOPS):
            hops.append(response := self._read(url))
            if not response.location:
                break
            url = response.location
            if not url.startswith(self.site.origin + "/"):
                if self._settings.public_origin or self._has_headers or not urls.is_http(url):
                    raise ScanError(
                        f"{start} redirects to another origin, {url.partition('?')[0]}. If that is a login "
                        "page, pass the preview's secret with --header; if it is the site, scan that address."
                    )
                if not self.site.is_twin(url):
                    self._refuse_wall(
                        url, "Pass the credentials with --header. If that is the site, scan its address."
                    )
                start = url
                self._move_to(site_for(url, self._settings))
        self.require_page(self.site.to_preview(url), response)
        return start, hops

    def _read(self, url: str) -> Response:
        if self.site.excludes(url):
            raise ScanError(f"--exclude matches the entry URL {self.site.to_preview(url)}.")
        if self._robots.denial(url):
            raise ScanError(
                f"robots.txt blocks the entry URL {self.site.to_preview(url)} for crawlcontract. Pass "
                "--ignore-robots if the site is yours, or the production file with --robots-txt."
            )
        return self._fetch(Request(url, is_html))

    def _refuse_wall(self, landing: str, way_out: str) -> None:
        """`landing` is where the entry redirects. It is a wall if a made-up URL leads there too."""
        page, url = landing.partition("?")[0], made_up_url(self.site)
        for _ in range(limits.CRAWLER_HOPS):
            if (
                not url.startswith(self.site.origin + "/")
                or self.site.excludes(url)
                or self._robots.denial(url)
            ):
                return
            url = self._fetch(Request(url, error_bodies=NOT_FOUND)).location or ""
            if url.partition("?")[0] == page:
                raise ScanError(
                    f"Every path of {self._typed} redirects to {self.site.to_preview(page)}, "
                    f"which looks like a login page. {way_out}"
                )

    def _move_to(self, site: Site) -> None:
        self.site = self._preview.site = self._robots.site = site

    def _url_among(self, start: str, final: str) -> str:
        site, named = self.site, self._settings.entry
        for url in (site.entry(named) if named else site.to_public(start), site.to_public(final), site.start):
            if site.scope(url) == "site":
                return url
        raise ScanError(f"--path-prefix {self._settings.path_prefix} is outside {site.url}.")


def site_for(start: str, settings: CrawlSettings, final: str | None = None) -> Site:
    origin = urls.split_origin(start)[0] + "/"
    if not settings.public_origin:
        return site_at(origin, settings)
    public = as_folder(http_url(settings.public_origin, "--public-origin"))
    public_origin, base = urls.split_origin(public)
    if as_folder(final or start).startswith(origin + base[1:]):
        return site_at(public, settings, (origin, public_origin + "/"))
    return site_at(public, settings, (_served_folder(start), public))


def _served_folder(url: str) -> str:
    """The folder that an entry URL stands for, whether it names the folder or a page in it."""
    return (
        urls.folder_of(url) if url.partition("?")[0].endswith((".html", ".htm", ".php")) else as_folder(url)
    )
